package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.model.Site;
import java.util.ArrayList;
import java.util.List;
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
  private record Placed(Finding finding, @Nullable Place place) {}

  private final ProcessingEnvironment environment;
  private final List<Placed> pending = new ArrayList<>();

  Diagnostics(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  void add(Finding finding, @Nullable Place place) {
    pending.add(new Placed(finding, place));
  }

  void print() {
    for (Placed placed : pending) {
      print(placed.finding(), placed.place());
    }
  }

  private void print(Finding finding, @Nullable Place place) {
    Diagnostic.Kind kind =
        switch (finding.severity()) {
          case ERROR -> Diagnostic.Kind.ERROR;
          case WARNING -> Diagnostic.Kind.WARNING;
          case NOTE -> Diagnostic.Kind.NOTE;
        };
    TypeElement type =
        place == null ? null : environment.getElementUtils().getTypeElement(place.className());
    Site site = place == null ? null : place.site();
    // An inherited annotation is not in this class's source, so its finding sits on the class.
    AnnotationMirror annotation =
        type == null || site == null
            ? null
            : Mirrors.find(type.getAnnotationMirrors(), site.intent().annotation().getName());
    AnnotationValue value = annotation == null || site == null ? null : valueAt(site, annotation);
    environment.getMessager().printMessage(kind, finding.toString(), type, annotation, value);
  }

  private static @Nullable AnnotationValue valueAt(Site site, AnnotationMirror annotation) {
    AnnotationValue value =
        site.attribute() == null ? null : Mirrors.attribute(annotation, site.attribute());
    return value != null && site.index() >= 0 && value.getValue() instanceof List<?> elements
        ? (AnnotationValue) elements.get(site.index())
        : value;
  }
}
