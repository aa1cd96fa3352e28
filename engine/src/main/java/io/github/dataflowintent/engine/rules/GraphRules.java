package io.github.dataflowintent.engine.rules;

import static io.github.dataflowintent.engine.rules.StepNames.quoted;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;

/** What only the graph can tell: its real mode, and shapes that limit a job. */
final class GraphRules {
  static final RuleSet RULES = new RuleSet("The graph");

  private static final Rule BATCH_UNBOUNDED =
      RULES.invalid("batch-unbounded-source", Docs.BEAM_RUNNER);
  private static final Rule AUTO_SHARDING = RULES.error("auto-sharding-engine", Docs.BEAM_RUNNER);
  private static final Rule FLAG_OVERRIDDEN =
      RULES.warning("streaming-flag-overridden", Docs.BEAM_RUNNER);
  private static final Rule COMPRESSED = RULES.warning("compressed-input", Docs.GRAPH);
  private static final Rule GROUP_THEN_COMBINE = RULES.warning("group-then-combine", Docs.GRAPH);
  private static final Rule AGGREGATION =
      RULES.warning("at-least-once-aggregation", Docs.STREAMING_MODES);
  private static final Rule FUSED = RULES.warning("hinted-step-fused", Docs.RIGHT_FITTING);
  private static final Rule UNNAMED = RULES.note("step-unnamed", Docs.UPDATES);

  private GraphRules() {}

  static void check(ResolvedJob job, Reporter out) {
    for (GraphFact fact : job.inputs().graph().all()) {
      check(job, fact, out);
    }
    List<String> unnamed =
        job.inputs().facts(GraphFact.Kind.UNNAMED_STEP).stream().map(GraphFact::step).toList();
    if (job.streaming() != null && !unnamed.isEmpty()) {
      out.report(UNNAMED, job.streaming())
          .problem(
              "These steps of a streaming job have default names: %s. --update matches steps by"
                  + " name, and a default changes with a class's name or a step's position.",
              quoted(unnamed))
          .fix("Name each, as in apply(\"Parse\", ...).");
    }
  }

  private static void check(ResolvedJob job, GraphFact fact, Reporter out) {
    String step = quoted(fact.step());
    switch (fact.kind()) {
      case UNBOUNDED_SOURCE -> checkUnbounded(job, fact, step, out);
      case COMPRESSED_READ ->
          out.report(COMPRESSED, fact)
              .problem(
                  "%s reads compressed files (%s). Such a file cannot be split, so one worker reads"
                      + " it and runs the steps fused to the read.",
                  step, Text.list(fact.details()))
              .fix(
                  "Use many small files or a splittable format such as Avro or Parquet, or name the"
                      + " step in @HighFanOut(after = ...).");
      case GROUP_THEN_COMBINE ->
          out.report(GROUP_THEN_COMBINE, fact)
              .problem(
                  "%s combines the output of a GroupByKey, so every value crosses the shuffle.",
                  step)
              .fix("Replace both steps with Combine.perKey, which combines before the shuffle.");
      case HINTED_STEP_FUSED ->
          out.report(FUSED, fact)
              .problem(
                  "%s has resource hints and is fused to %s. Fused steps share their hints, so"
                      + " those also run on the costly workers.",
                  step, quoted(fact.details()))
              .fix(
                  "Write .apply(Redistribute.arbitrarily()) before and after it, unless its"
                      + " neighbours are too cheap to matter.");
      case AGGREGATION -> {
        Setting atLeastOnce = job.atLeastOnce();
        if (atLeastOnce != null) {
          out.report(AGGREGATION, fact)
              .problem(
                  "%s aggregates, and %s lets records repeat. Duplicates skew counts and sums.",
                  step, atLeastOnce)
              .fix("Run exactly-once, unless duplicates cannot change this result.");
        }
      }
      case AUTO_SHARDING -> {
        if (job.streaming() != null && !job.beamSeesStreamingEngine()) {
          out.report(AUTO_SHARDING, fact)
              .problem(
                  "%s shards automatically, which Beam refuses without Streaming Engine. %s.",
                  step, StreamingRules.whyNoEngine(job))
              .fix(
                  "%s, or give the step a fixed number of shards or streams.",
                  StreamingRules.turnEngineOn(job));
        }
      }

      default -> {}
    }
  }

  private static void checkUnbounded(ResolvedJob job, GraphFact fact, String step, Reporter out) {
    if (job.on(Keys.UNBOUNDED_IN_BATCH) != null) {
      return;
    }
    Origin batch = job.batch();
    Setting flag = job.off(Keys.STREAMING);
    if (batch != null) {
      out.report(BATCH_UNBOUNDED, fact)
          .problem(
              "%s is an unbounded source, but %s makes this a batch job. Beam would run it as a"
                  + " streaming job that never ends.",
              step, batch)
          .fix(
              "Bound the source, or declare %s.",
              batch.wording("@Streaming", "DataflowJob.streaming()", ""));
    } else if (flag != null) {
      out.report(FLAG_OVERRIDDEN, fact)
          .problem("%s is ignored, because %s is an unbounded source.", flag, step)
          .fix("Write %s, or bound the source.", flag.rewrite(true));
    }
  }
}
