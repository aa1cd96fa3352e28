package io.github.dataflowintent.engine.finding;

import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding with its place.
 *
 * @param classes the annotated classes whose {@code @Allow} covers it
 * @param aboutIntent whether it names declared intent, and not only flags and setters
 */
public record Violation(
    Rule rule, Finding finding, HasOrigin at, List<String> classes, boolean aboutIntent) {
  public boolean isError() {
    return finding.isError();
  }

  public Violation about(@Nullable Step step) {
    return step == null
        ? this
        : new Violation(rule, finding.about(step.name()), at, classes, aboutIntent);
  }

  /** Returns this as an error, with a sentence that says why it is one. */
  public Violation raised(String why) {
    return graded(Severity.ERROR, finding.message() + " " + Text.visible(why));
  }

  /** Returns this as a warning, for an error that need not stop this launch. */
  public Violation softened() {
    return isError() ? graded(Severity.WARNING, finding.message()) : this;
  }

  private Violation graded(Severity severity, String message) {
    Finding graded =
        new Finding(
            finding.rule(), severity, message, finding.fix(), finding.link(), finding.step());
    return new Violation(rule, graded, at, classes, aboutIntent);
  }
}
