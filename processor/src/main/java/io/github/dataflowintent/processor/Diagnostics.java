package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.model.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Holds findings until the last round. After an earlier error javac would stop generating, and list
 * every use of a builder as "cannot find symbol".
 */
final class Diagnostics {
  private record Placed(Finding finding, @Nullable SourceLocation at) {}

  private final ProcessingEnvironment environment;
  private final List<Placed> pending = new ArrayList<>();
  private final Set<Finding> unplaced = new HashSet<>();

  Diagnostics(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  void add(Finding finding, @Nullable SourceLocation at) {
    pending.add(new Placed(finding, at));
  }

  /** Adds a finding that is about no class, and that each class draws again. */
  void addOnce(Finding finding) {
    if (unplaced.add(finding)) {
      add(finding, null);
    }
  }

  void print() {
    for (Placed placed : pending) {
      print(placed.finding(), placed.at());
    }
  }

  private void print(Finding finding, @Nullable SourceLocation at) {
    Diagnostic.Kind kind =
        switch (finding.severity()) {
          case ERROR -> Diagnostic.Kind.ERROR;
          case WARNING -> Diagnostic.Kind.WARNING;
          case NOTE -> Diagnostic.Kind.NOTE;
        };
    TypeElement type =
        at == null ? null : environment.getElementUtils().getTypeElement(at.className());
    Location location = at == null ? null : at.location();
    // An inherited annotation is not in this class's source, so its finding sits on the class.
    AnnotationMirror annotation =
        type == null || location == null
            ? null
            : Mirrors.find(type.getAnnotationMirrors(), location.intent().annotation().getName());
    AnnotationValue value =
        annotation == null || location == null ? null : valueAt(location, annotation);
    environment.getMessager().printMessage(kind, finding.toString(), type, annotation, value);
  }

  private static @Nullable AnnotationValue valueAt(Location location, AnnotationMirror annotation) {
    AnnotationValue value =
        location.attribute() == null ? null : Mirrors.attribute(annotation, location.attribute());
    return value != null && location.index() >= 0 && value.getValue() instanceof List<?> elements
        ? (AnnotationValue) elements.get(location.index())
        : value;
  }
}
