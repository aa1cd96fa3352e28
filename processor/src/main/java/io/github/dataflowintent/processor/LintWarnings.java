package io.github.dataflowintent.processor;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Collects the warnings that generated code must suppress because of the types that it names. */
final class LintWarnings {
  private final Elements elements;
  private final Consumer<TypeMirror> onUnresolved;
  private final Set<String> names = new TreeSet<>();

  LintWarnings(Elements elements, Consumer<TypeMirror> onUnresolved) {
    this.elements = elements;
    this.onUnresolved = onUnresolved;
  }

  Set<String> names() {
    return names;
  }

  void visit(@Nullable TypeMirror type) {
    if (type == null) {
      return;
    }
    switch (type.getKind()) {
      case ERROR -> onUnresolved.accept(type);
      case ARRAY -> visit(((ArrayType) type).getComponentType());
      case WILDCARD -> {
        visit(((WildcardType) type).getExtendsBound());
        visit(((WildcardType) type).getSuperBound());
      }
      case DECLARED -> {
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        if (arguments.size() < Mirrors.element(type).getTypeParameters().size()) {
          names.add("rawtypes");
        }
        arguments.forEach(this::visit);
        names.addAll(ofNaming(Mirrors.element(type), elements));
      }
      default -> {}
    }
  }

  /** Returns the warnings for writing the class's name, which includes those that enclose it. */
  static List<String> ofNaming(TypeElement type, Elements elements) {
    for (Element named = type; named instanceof TypeElement; named = named.getEnclosingElement()) {
      if (elements.isDeprecated(named)) {
        return List.of("deprecation", "removal");
      }
    }
    return List.of();
  }
}
