package io.github.dataflowintent.processor;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Looks annotations up by name, since neither Beam nor Jakarta is on the processor's path. */
final class Mirrors {
  private Mirrors() {}

  static TypeElement element(TypeMirror declaredType) {
    return (TypeElement) ((DeclaredType) declaredType).asElement();
  }

  /** Returns the canonical name of a class or interface type, without type arguments. */
  static String name(TypeMirror declaredType) {
    return element(declaredType).getQualifiedName().toString();
  }

  static @Nullable AnnotationMirror find(
      List<? extends AnnotationMirror> annotations, String name) {
    for (AnnotationMirror annotation : annotations) {
      if (name(annotation.getAnnotationType()).equals(name)) {
        return annotation;
      }
    }
    return null;
  }

  /** Returns the attribute's value if it was written. */
  static @Nullable AnnotationValue attribute(AnnotationMirror annotation, String name) {
    for (Map.Entry<? extends ExecutableElement, ? extends AnnotationValue> attribute :
        annotation.getElementValues().entrySet()) {
      if (attribute.getKey().getSimpleName().contentEquals(name)) {
        return attribute.getValue();
      }
    }
    return null;
  }

  /** Returns whether the value names a constant or a class that the compiler has not found. */
  static boolean isUnresolved(AnnotationValue value) {
    // The same text written as a literal prints with quotes.
    return value.getValue() == null
        || (value.getValue().equals("<error>") && !value.toString().startsWith("\""));
  }

  /** Returns the names of an enum's constants. */
  static List<String> constantsOf(TypeElement type) {
    return type.getEnclosedElements().stream()
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
        .map(member -> member.getSimpleName().toString())
        .toList();
  }

  /** Returns the type and everything that it extends or implements, each once. */
  static Set<TypeElement> withSupertypes(TypeElement type, Consumer<TypeMirror> onUnresolved) {
    Set<TypeElement> found = new LinkedHashSet<>();
    addSupertypes(type, found, onUnresolved);
    return found;
  }

  private static void addSupertypes(
      TypeElement type, Set<TypeElement> found, Consumer<TypeMirror> onUnresolved) {
    if (!found.add(type)) {
      return;
    }
    List<TypeMirror> direct = new ArrayList<>(type.getInterfaces());
    direct.add(0, type.getSuperclass());
    for (TypeMirror supertype : direct) {
      if (supertype.getKind() == TypeKind.ERROR) {
        onUnresolved.accept(supertype);
      } else if (supertype.getKind() == TypeKind.DECLARED) {
        addSupertypes(element(supertype), found, onUnresolved);
      }
    }
  }
}
