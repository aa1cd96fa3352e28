package io.github.dataflowintent.engine.rules;

import static io.github.dataflowintent.engine.rules.StepNames.quoted;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;

/**
 * Intent on steps that cannot be wired, or not without changing results. A waiver leaves it out.
 */
public final class WiringRules {
  static final RuleSet RULES = new RuleSet("Wiring");

  private static final Rule NO_SUCH_STEP = RULES.error("step-unknown", Docs.GRAPH);
  private static final Rule NOTHING_FANS_OUT = RULES.error("fan-out-no-step", Docs.GRAPH);
  public static final Rule UNWIRABLE = RULES.error("step-unwirable", Docs.GRAPH);
  private static final Rule REORDERS = RULES.error("fan-out-before-state", Docs.GRAPH);
  private static final Rule NO_COMBINER = RULES.error("hot-keys-no-combiner", Docs.GRAPH);
  private static final Rule CHANGES_PANES = RULES.error("hot-keys-change-panes", Docs.GRAPH);
  private static final Rule BY_HAND = RULES.error("hot-keys-by-hand", Docs.GRAPH);
  private static final Rule NEEDS_V2 = RULES.badValue("wiring-needs-runner-v2", Docs.GRAPH);
  private static final Rule HINTS_LATE = RULES.error("hints-too-late", Docs.GRAPH);
  private static final Rule NOT_APPLIED = RULES.warning("step-not-applied", Docs.GRAPH);
  private static final Rule NOT_INHERITED = RULES.note("inherited-step-absent", Docs.ANNOTATIONS);

  private WiringRules() {}

  static void check(ResolvedJob job, Reporter out) {
    for (GraphFact fact : job.inputs().graph().all()) {
      checkTarget(fact, out);
      checkHotKeys(fact, out);
      checkRunner(job, fact, out);
    }
  }

  private static void checkTarget(GraphFact fact, Reporter out) {
    Origin cause = fact.cause();
    boolean absent =
        fact.kind() == GraphFact.Kind.NO_SUCH_STEP
            || fact.kind() == GraphFact.Kind.NOTHING_FANS_OUT;
    if (absent && cause.isInherited()) {
      out.report(NOT_INHERITED, fact)
          .problem("%s is for a step that this pipeline does not have, so it wires nothing.", cause)
          .fix(
              "Nothing, unless the step has another name here. Then repeat the annotation with that"
                  + " name.");
      return;
    }
    switch (fact.kind()) {
      case NO_SUCH_STEP -> {
        String nearest = Text.nearest(fact.step(), fact.details());
        out.report(NO_SUCH_STEP, fact)
            .problem(
                "%s names %s, which is not a step of this pipeline.", cause, quoted(fact.step()))
            .fix(
                "Use %s.",
                nearest != null ? "\"" + nearest + "\"" : "one of " + quoted(fact.details()));
      }
      case NOTHING_FANS_OUT ->
          out.report(NOTHING_FANS_OUT, fact)
              .problem(
                  "%s finds no FlatMapElements, no Flatten.iterables and no step class that is"
                      + " marked.",
                  cause)
              .fix(
                  "Put @HighFanOut on the step's class, or name the step in %s. The steps are %s.",
                  cause.wording("@HighFanOut(after = \"...\")", ".highFanOut(\"...\")", ""),
                  quoted(fact.details()));
      case NO_OUTPUT_TO_REDISTRIBUTE ->
          out.report(UNWIRABLE, fact)
              .problem(
                  "%s cannot be applied: %s makes no collection of its own that a Redistribute"
                      + " could follow.",
                  cause, quoted(fact.step()))
              .fix(
                  "Mark the step inside it that fans out, or write"
                      + " .apply(Redistribute.arbitrarily()) after that step.");
      case FAN_OUT_BEFORE_STATE ->
          out.report(REORDERS, fact)
              .problem(
                  "%s cannot be applied: a Redistribute after %s would change the order in which"
                      + " the stateful step %s gets a key's elements.",
                  cause, quoted(fact.step()), quoted(fact.details()))
              .fix(
                  "Remove the declaration. Write .apply(Redistribute.arbitrarily()) before each"
                      + " step that needs it and does not depend on order.");
      case HINTS_CHANGED ->
          out.report(HINTS_LATE, fact)
              .problem(
                  "The resource hints in the options changed after the pipeline was created. Beam"
                      + " reads them only at creation.")
              .fix("Set the hints before IntentPipeline.create.");
      case STEP_NOT_APPLIED ->
          out.report(NOT_APPLIED, fact)
              .problem(
                  "%s is not wired, because no step of this pipeline is built from %s.",
                  cause, fact.step())
              .fix(
                  "Apply the class directly rather than calling it from other code, or mark the"
                      + " step that calls it.");
      default -> {}
    }
  }

  private static void checkHotKeys(GraphFact fact, Reporter out) {
    Origin cause = fact.cause();
    String step = fact.step();
    switch (fact.kind()) {
      case HOT_KEYS_ON_GROUP_BY_KEY ->
          out.report(NO_COMBINER, fact)
              .problem(
                  "%s cannot be applied: %s works on a plain GroupByKey, which brings all of a"
                      + " key's values to one worker.",
                  cause, quoted(step))
              .fix(
                  "Replace the grouping and what follows it with"
                      + " Combine.perKey(combineFn).withHotKeyFanout(16)%s.",
                  fact.details().isEmpty()
                      ? ""
                      : ", or name only the step that combines: " + quoted(fact.details()));
      case HOT_KEYS_ON_JOIN ->
          out.report(NO_COMBINER, fact)
              .problem(
                  "%s cannot be applied: %s joins, which needs all of a key's values on one"
                      + " worker.",
                  cause, quoted(step))
              .fix(
                  "Remove the declaration. Pass the smaller side as a side input with"
                      + " View.asMultimap(), or join the hot keys apart from the rest.");
      case HOT_KEYS_WITHOUT_COMBINE ->
          out.report(NO_COMBINER, fact)
              .problem("%s cannot be applied: %s holds no Combine.perKey.", cause, quoted(step))
              .fix(
                  "Mark a step that combines per key, or write"
                      + " Combine.perKey(combineFn).withHotKeyFanout(16).");
      case HOT_KEYS_IN_MERGING_WINDOWS ->
          out.report(UNWIRABLE, fact)
              .problem(
                  "%s cannot be applied: %s combines in windows that merge, such as sessions."
                      + " Splitting a key would split its windows, and change the result.",
                  cause, quoted(step))
              .fix("Remove the declaration, or combine in fixed windows first.");
      case HOT_KEYS_NULL_ACCUMULATOR ->
          out.report(UNWIRABLE, fact)
              .problem(
                  "%s cannot be applied: the accumulator of %s can be null, which a fan-out's"
                      + " second stage would add as an input.",
                  cause, quoted(step))
              .fix("Remove the declaration, or have createAccumulator() return a value.");
      case HOT_KEYS_CHANGE_PANES ->
          out.report(CHANGES_PANES, fact)
              .problem(
                  "%s cannot be applied: %s has %s. Each of a fan-out's two stages would fire by"
                      + " itself, so panes could change or never come.",
                  cause, quoted(step), fact.details().get(0))
              .fix(
                  "Remove the declaration. If other panes will do, write .withHotKeyFanout(n) on"
                      + " the Combine.perKey.");
      case HOT_KEYS_SET_BY_HAND ->
          out.report(BY_HAND, fact)
              .problem(
                  "%s cannot be applied: %s already has %s.",
                  cause, quoted(step), fact.details().get(0))
              .fix("Remove the declaration, or the fan-out that is written by hand.");
      default -> {}
    }
  }

  private static void checkRunner(ResolvedJob job, GraphFact fact, Reporter out) {
    boolean rebuilt =
        fact.kind()
            == (job.streaming() == null
                ? GraphFact.Kind.REBUILT_IN_BATCH_ON_V1
                : GraphFact.Kind.REBUILT_IN_STREAMING_ON_V1);
    if (rebuilt && job.runnerV2On() == null) {
      out.report(NEEDS_V2, fact)
          .problem(
              "%s would be lost: without Runner v2, Beam builds %s afresh.",
              fact.cause(), quoted(fact.step()))
          .fix(
              "Add %s, or write the wiring by hand, as in"
                  + " Combine.globally(combineFn).withFanout(n).",
              Keys.RUNNER_V2.flag(""));
    } else if (fact.kind() == GraphFact.Kind.HINTS_DROPPED_ON_V1 && job.runnerV2Off() != null) {
      out.report(NEEDS_V2, fact)
          .problem(
              "%s would be lost: %s turns Runner v2 off, and Beam then drops the hints of a step"
                  + " such as %s.",
              fact.cause(), job.runnerV2Off(), quoted(fact.step()))
          .fix(
              "Move the annotation to a PTransform around the step, whose hints do arrive, or"
                  + " remove %s.",
              job.runnerV2Off());
    }
  }
}
