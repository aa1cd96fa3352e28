package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.model.Intent;
import io.github.dataflowintent.engine.model.Site;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Where a diagnostic goes, by name.
 *
 * @param className the canonical name
 * @param site the annotation and attribute, or null for the class itself
 */
record Place(String className, @Nullable Site site) {
  static Place of(TypeElement type) {
    return new Place(type.getQualifiedName().toString(), null);
  }

  static Place of(TypeElement type, Intent intent, String attribute) {
    String name = type.getQualifiedName().toString();
    return new Place(name, new Site(name, intent, attribute, -1, false));
  }
}
