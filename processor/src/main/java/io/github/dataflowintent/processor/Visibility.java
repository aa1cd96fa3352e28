package io.github.dataflowintent.processor;

import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Who can name a class, counting the classes that enclose it. */
final class Visibility {
  private Visibility() {}

  static boolean isPrivate(@Nullable Element type) {
    return type instanceof TypeElement
        && (type.getModifiers().contains(Modifier.PRIVATE)
            || isPrivate(type.getEnclosingElement()));
  }

  static boolean isPublic(@Nullable Element type) {
    return !(type instanceof TypeElement)
        || (type.getModifiers().contains(Modifier.PUBLIC) && isPublic(type.getEnclosingElement()));
  }
}
