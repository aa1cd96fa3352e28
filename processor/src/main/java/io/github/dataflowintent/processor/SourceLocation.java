package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Location;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Where a diagnostic goes, by name.
 *
 * @param className the canonical name
 * @param location the annotation and attribute, or null for the class itself
 */
record SourceLocation(String className, @Nullable Location location) {
  static SourceLocation of(TypeElement type) {
    return new SourceLocation(type.getQualifiedName().toString(), null);
  }

  static SourceLocation of(TypeElement type, IntentKind intent, String attribute) {
    String name = type.getQualifiedName().toString();
    return new SourceLocation(name, new Location(name, intent, attribute, -1, false));
  }
}
