package io.github.dataflowintent.engine.rules;

import static io.github.dataflowintent.engine.graph.StepNames.quoted;
import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Detail;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.LambdaNames;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.wiring.Rewrite;
import io.github.dataflowintent.engine.wiring.Stage;
import io.github.dataflowintent.engine.wiring.Stages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
  private static final Rule KEY_PER_ELEMENT =
      RULES.note("shuffle-key-per-element", Docs.KEY_COUNTS);
  private static final Rule UNNAMED = RULES.note("step-unnamed", Docs.UPDATES);

  private GraphRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Graph graph = job.graph();
    graph.unboundedSources().forEach(source -> checkUnbounded(job, source, out));
    if (!graph.isLive()) {
      return;
    }
    checkAutoSharding(job, out);
    List<Step> applied = graph.appliedByUser();
    Setting atLeastOnce = job.atLeastOnce();
    for (Step step : applied) {
      checkCompressed(job, step, out);
      checkGroupThenCombine(graph, step, out);
      if (step.detail() instanceof Detail.KeyPerElement && Graph.anyUnbounded(step.inputs())) {
        out.report(KEY_PER_ELEMENT, step)
            .problem(
                "%s gives each element of a stream a key of its own, which makes bundles tiny and"
                    + " lowers throughput.",
                step)
            .fix("Call withNumBuckets(%d) on it.", Rewrite.Spread.STREAM_BUCKETS);
      }
      if (atLeastOnce != null && step.operation().aggregates()) {
        out.report(AGGREGATION, step)
            .problem(
                "%s aggregates, and %s lets records repeat. Duplicates skew counts and sums.",
                step, atLeastOnce)
            .fix("Run exactly-once, unless duplicates cannot change this result.");
      }
    }
    checkFusedHints(job, out);
    checkNames(job, applied, out);
  }

  private static void checkUnbounded(ResolvedJob job, Step source, Reporter out) {
    if (job.on(Keys.UNBOUNDED_IN_BATCH) != null) {
      return;
    }
    Origin batch = job.batch();
    Setting flag = job.off(Keys.STREAMING);
    if (batch != null) {
      out.report(BATCH_UNBOUNDED, source)
          .problem(
              "%s is an unbounded source, but %s makes this a batch job. Beam would run it as a"
                  + " streaming job that never ends.",
              source, batch)
          .fix(
              "Bound the source, or declare %s.",
              batch.wording("@Streaming", "DataflowJob.streaming()", ""));
    } else if (flag != null) {
      out.report(FLAG_OVERRIDDEN, source)
          .problem("%s is ignored, because %s is an unbounded source.", flag, source)
          .fix("Write %s, or bound the source.", flag.rewrite(true));
    }
  }

  private static void checkAutoSharding(ResolvedJob job, Reporter out) {
    if (job.streaming() == null || job.beamSeesStreamingEngine()) {
      return;
    }
    for (Step part : job.graph().steps(Operation.BATCH_WITH_SHARDED_KEY)) {
      out.report(AUTO_SHARDING, part.visible())
          .problem(
              "%s shards automatically, which Beam refuses without Streaming Engine. %s.",
              part.visible(), StreamingRules.whyNoEngine(job))
          .fix(
              "%s, or give the step a fixed number of shards or streams.",
              StreamingRules.turnEngineOn(job));
    }
  }

  private static void checkCompressed(ResolvedJob job, Step step, Reporter out) {
    if (step.detail() instanceof Detail.CompressedInput input
        && !onlyLists(step, job.graph())
        && !spreadsAfterReading(step, job)) {
      out.report(COMPRESSED, step)
          .problem(
              "%s reads compressed files (%s). Such a file cannot be split, so one worker reads it"
                  + " and runs the steps fused to the read.",
              step, input.compression())
          .fix(
              "Use many small files or a splittable format such as Avro or Parquet, or name the"
                  + " step in @HighFanOut(after = ...).");
    }
  }

  private static boolean onlyLists(Step step, Graph graph) {
    return step.is(Operation.MATCH_FILES)
        && graph.consumers(step).stream()
            .noneMatch(next -> next.visible().is(Operation.OPEN_MATCHES));
  }

  /**
   * Follows a chain such as match, readMatches, readFiles to its end, and looks for a fusion break
   * there.
   */
  private static boolean spreadsAfterReading(Step read, ResolvedJob job) {
    return read.outputs().stream()
        .allMatch(
            output ->
                job.wiring().endsFusion(output)
                    || job.graph().consumers(output).stream()
                        .map(Step::visible)
                        .allMatch(
                            next ->
                                (next.is(Operation.OPEN_MATCHES)
                                        || next.is(Operation.READ_OPENED_FILES))
                                    && spreadsAfterReading(next, job)));
  }

  private static void checkGroupThenCombine(Graph graph, Step step, Reporter out) {
    Step producer =
        step.is(Operation.COMBINE_GROUPED_VALUES) ? graph.producer(step.inputs().get(0)) : null;
    if (producer != null
        && producer.is(Operation.GROUP_BY_KEY)
        && producer.isAppliedByUser()
        && graph.consumers(producer).size() == 1) {
      out.report(GROUP_THEN_COMBINE, step)
          .problem(
              "%s combines the output of a GroupByKey, so every value crosses the shuffle.", step)
          .fix("Replace both steps with Combine.perKey, which combines before the shuffle.");
    }
  }

  /**
   * Reports each cause of hints once: an annotated class, or else a stage in which code set them.
   */
  private static void checkFusedHints(ResolvedJob job, Reporter out) {
    Stages stages = job.wiring().stages();
    Map<Object, Step> firstOfCause = new LinkedHashMap<>();
    Map<Object, Set<String>> neighbours = new HashMap<>();
    for (Stage stage : stages.all()) {
      Map<Object, Step> causes = new LinkedHashMap<>();
      List<Step> cheap = new ArrayList<>();
      for (Step leaf : stage.leaves()) {
        Step hinted = stages.outermostHinted(leaf);
        if (hinted != null) {
          causes.putIfAbsent(
              hinted.marks().isEmpty() ? stage.number() : hinted.marks().get(0).owner().name(),
              hinted);
        } else if (leaf.is(Operation.DO_FN) && !leaf.isInShuffle() && !leaf.isInView()) {
          cheap.add(leaf);
        }
      }
      if (!causes.isEmpty() && !cheap.isEmpty()) {
        List<String> names = StepNames.visible(cheap);
        causes.forEach(firstOfCause::putIfAbsent);
        causes
            .keySet()
            .forEach(
                cause ->
                    neighbours
                        .computeIfAbsent(cause, unused -> new LinkedHashSet<>())
                        .addAll(names));
      }
    }
    firstOfCause.forEach(
        (cause, step) ->
            out.report(FUSED, step.visible())
                .problem(
                    "%s has resource hints and is fused to %s. Fused steps share their hints, so"
                        + " those also run on the costly workers%s.",
                    step.visible(),
                    quoted(List.copyOf(requireNonNull(neighbours.get(cause)))),
                    Amounts.ofHintedWorker(job, stages.hintsOf(step).asSettingsOf(step)))
                .fix(
                    "Write .apply(Redistribute.arbitrarily()) before and after it, unless its"
                        + " neighbours are too cheap to matter."));
  }

  private static void checkNames(ResolvedJob job, List<Step> applied, Reporter out) {
    List<Step> unnamed =
        applied.stream()
            .filter(
                step ->
                    step.has(Step.Trait.DEFAULT_NAME)
                        && !step.isNamedByWiring()
                        && !LambdaNames.hasAddress(step.name()))
            .toList();
    if (job.streaming() != null && !unnamed.isEmpty()) {
      out.report(UNNAMED, job.streaming())
          .about(unnamed.get(0))
          .problem(
              "These steps of a streaming job have default names: %s. --update matches steps by"
                  + " name, and a default changes with a class's name or a step's position.",
              quoted(StepNames.visible(unnamed)))
          .fix("Name each, as in apply(\"Parse\", ...).");
    }
  }
}
