package io.github.dataflowintent.processor;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.read.ClassView;
import io.github.dataflowintent.engine.read.IntentWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** A class as the compiler shows it. A supertype that does not exist yet is left out. */
record MirroredClass(TypeElement type, Elements elements) implements ClassView {
  @Override
  public String name() {
    return elements.getBinaryName(type).toString();
  }

  @Override
  public String simpleName() {
    return type.getSimpleName().toString();
  }

  @Override
  public boolean isInterface() {
    return type.getKind().isInterface();
  }

  @Override
  public boolean isAbstract() {
    return type.getModifiers().contains(Modifier.ABSTRACT);
  }

  @Override
  public @Nullable ClassView superclass() {
    TypeMirror superclass = type.getSuperclass();
    return superclass.getKind() == TypeKind.DECLARED ? view(superclass) : null;
  }

  @Override
  public List<ClassView> interfaces() {
    List<ClassView> interfaces = new ArrayList<>();
    for (TypeMirror implemented : type.getInterfaces()) {
      if (implemented.getKind() == TypeKind.DECLARED) {
        interfaces.add(view(implemented));
      }
    }
    return interfaces;
  }

  @Override
  public List<ClassView> nested() {
    List<ClassView> nested = new ArrayList<>();
    for (TypeElement member : ElementFilter.typesIn(type.getEnclosedElements())) {
      nested.add(new MirroredClass(member, elements));
    }
    return nested;
  }

  @Override
  public List<IntentKind> intents() {
    List<IntentKind> intents = new ArrayList<>();
    for (AnnotationMirror annotation : type.getAnnotationMirrors()) {
      IntentKind intent = IntentKind.named(Mirrors.name(annotation.getAnnotationType()));
      if (intent != null) {
        intents.add(intent);
      }
    }
    return intents;
  }

  @Override
  public Map<String, Object> attributes(IntentKind intent) {
    requireSupertypes();
    return AttributeReader.written(
        type,
        intent,
        requireNonNull(Mirrors.find(type.getAnnotationMirrors(), intent.annotation().getName())));
  }

  @Override
  public List<ClassView> otherAnnotations() {
    List<ClassView> others = new ArrayList<>();
    for (AnnotationMirror annotation : elements.getAllAnnotationMirrors(type)) {
      if (IntentKind.named(Mirrors.name(annotation.getAnnotationType())) == null) {
        others.add(view(annotation.getAnnotationType()));
      }
    }
    return others;
  }

  /**
   * Reads the intent of a class that is being compiled.
   *
   * @throws UnresolvedException on this class, even for what it only inherits
   */
  ClassIntent intent() {
    requireSupertypes();
    try {
      return IntentWalk.of(this);
    } catch (UnresolvedException e) {
      throw e.on(type);
    }
  }

  /** Defers a class with intent until all its supertypes exist, since they decide what it is. */
  private void requireSupertypes() {
    Mirrors.withSupertypes(
        type,
        supertype -> {
          throw new UnresolvedException("The supertype " + supertype, SourceLocation.of(type));
        });
  }

  private ClassView view(TypeMirror declared) {
    return new MirroredClass(Mirrors.element(declared), elements);
  }
}
