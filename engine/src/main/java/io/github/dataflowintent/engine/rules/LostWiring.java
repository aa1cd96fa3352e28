package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.RunnerV1;
import io.github.dataflowintent.engine.wiring.Rewrite;
import io.github.dataflowintent.engine.wiring.WiringRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Intent on steps that would not reach the job: refused, dropped by the runner, or too late. */
final class LostWiring {
  private LostWiring() {}

  static void check(ResolvedJob job, Reporter out) {
    if (!job.graph().isLive()) {
      return;
    }
    out.addAll(job.wiring().refusals());
    checkRewrites(job, out);
    checkHints(job, out);
    checkClasses(job, out);
    if (job.inputs().launch().changes().hintsTooLate()) {
      out.report(WiringRules.HINTS_LATE, Origin.of(Channel.CODE, "setResourceHints"))
          .problem(
              "The resource hints in the options changed after the pipeline was created. Beam reads"
                  + " them only at creation.")
          .fix("Set the hints before IntentPipeline.create.");
    }
  }

  private static void checkRewrites(ResolvedJob job, Reporter out) {
    for (Rewrite rewrite : job.wiring().rewrites()) {
      Step rebuilt = RunnerV1.rebuiltAround(rewrite, job);
      if (rebuilt != null) {
        out.report(WiringRules.NEEDS_V2, rebuilt, rewrite.cause())
            .problem(
                "%s would be lost: without Runner v2, Beam builds %s afresh.",
                rewrite.cause(), rebuilt)
            .fix(
                "Add %s, or write the wiring by hand, as in"
                    + " Combine.globally(combineFn).withFanout(n).",
                Keys.RUNNER_V2.flag(""));
      }
    }
  }

  private static void checkHints(ResolvedJob job, Reporter out) {
    Setting off = job.runnerV2Off();
    if (off == null) {
      return;
    }
    Set<String> judged = new HashSet<>();
    for (Step step : job.graph().steps()) {
      for (ClassIntent mark : step.marks()) {
        List<Setting> hints =
            RunnerV1.losesHints(step, job) && judged.add(mark.owner().name())
                ? DeclaredHints.of(mark.declared())
                : List.of();
        if (!hints.isEmpty()) {
          out.report(WiringRules.NEEDS_V2, step, hints.get(0))
              .problem(
                  "%s would be lost: %s turns Runner v2 off, and Beam then drops the hints of a"
                      + " step such as %s.",
                  hints.get(0), off, step)
              .fix(
                  "Move the annotation to a PTransform around the step, whose hints do arrive, or"
                      + " remove %s.",
                  off);
        }
      }
    }
  }

  private static void checkClasses(ResolvedJob job, Reporter out) {
    List<ClassIntent> known = new ArrayList<>(job.inputs().steps());
    known.addAll(job.graph().heldClasses());
    for (ClassIntent type : known) {
      // A lambda may capture the pipeline class itself.
      if (type.needsGraph()
          && !job.graph().applies(type)
          && !type.equals(job.inputs().pipeline())) {
        Origin cause = type.declared().all().get(0).origin();
        out.report(WiringRules.NOT_APPLIED, cause)
            .problem(
                "%s is not wired, because no step of this pipeline is built from %s.",
                cause, type.owner().simpleName())
            .fix(
                "Apply the class directly rather than calling it from other code, or mark the step"
                    + " that calls it.");
      }
    }
  }
}
