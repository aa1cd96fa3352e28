package io.github.dataflowintent.engine.plan;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Severity;
import io.github.dataflowintent.engine.graph.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The places in the picture that findings link to. */
final class Anchors {
  private final Map<Step, String> ids = new HashMap<>();
  private final Map<String, Step> shownFor = new HashMap<>();
  private final Map<Step, Severity> worst = new HashMap<>();

  Anchors(GraphPlan plan, List<Finding> findings) {
    for (ShownStage stage : plan.stages()) {
      for (Step step : stage.steps()) {
        ids.putIfAbsent(step, "step-" + (ids.size() + 1));
        // A composite of the user's is found at its first part.
        for (Step outer = step; outer != null; outer = outer.parent()) {
          shownFor.putIfAbsent(outer.name(), step);
        }
      }
    }
    for (Finding finding : findings) {
      Step step = finding.step() == null ? null : plan.graph().named(finding.step());
      Step shown = step == null ? null : shownFor.get(step.visible().name());
      if (step != null && shown != null) {
        shownFor.put(step.name(), shown);
        worst.putIfAbsent(shown, finding.severity());
      }
    }
  }

  String idOf(Step shown) {
    return requireNonNull(ids.get(shown));
  }

  /** Returns the id of the line that stands for the finding's step, if it has one. */
  @Nullable String idFor(Finding finding) {
    return ids.get(shownFor.get(finding.step()));
  }

  /** Returns the severity of the step's first finding, which is its worst. */
  @Nullable Severity severityOf(Step shown) {
    return worst.get(shown);
  }
}
