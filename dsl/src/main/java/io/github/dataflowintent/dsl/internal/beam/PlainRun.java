package io.github.dataflowintent.dsl.internal.beam;

import static java.util.stream.Collectors.toCollection;

import io.github.dataflowintent.dsl.internal.graph.StagedGraph;
import io.github.dataflowintent.dsl.internal.graph.WiringRunner;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.input.CodeChanges;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.BuildRules;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.beam.runners.dataflow.DataflowRunner;
import org.apache.beam.runners.dataflow.util.Stager;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Judges a builder's options when a plain {@code Pipeline}, which wires nothing, runs with them.
 */
public final class PlainRun {
  /** A stager that judges the run itself, with its graph. */
  public interface Judging extends Stager {}

  private PlainRun() {}

  private static boolean anyFrame(Predicate<StackWalker.StackFrame> test) {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.anyMatch(test));
  }

  static boolean isInAnyRun() {
    return anyFrame(
        frame ->
            frame.getMethodName().equals("run")
                && (Pipeline.class.isAssignableFrom(frame.getDeclaringClass())
                    || PipelineRunner.class.isAssignableFrom(frame.getDeclaringClass())));
  }

  /** Returns whether this thread is running a plain pipeline, and is not judging it already. */
  public static boolean isUnderWay() {
    return !WiringRunner.isInstalled()
        && isInAnyRun()
        && !anyFrame(
            frame ->
                frame.getDeclaringClass() == Launching.class
                    || (frame.getDeclaringClass() == PlainRun.class
                        && frame.getMethodName().equals("judge")));
  }

  static boolean isInDataflowRunner() {
    return anyFrame(frame -> frame.getDeclaringClass() == DataflowRunner.class);
  }

  /**
   * Throws if the run would lose intent, or has errors.
   *
   * @param proto the graph as the Dataflow runner staged it, if it is known
   */
  public static void judge(PipelineOptions options, byte @Nullable [] proto) {
    Rehearsal.stopPlainPipeline(options);
    BuiltOptions built = BuiltOptions.in(options, options);
    OptionsSnapshot snapshot = new OptionsSnapshot(options);
    JobInputs inputs = built.describe(snapshot);
    ResolvedJob asItStands = Judge.leniently(inputs, Moment.BUILD).job();
    if (asItStands.on(Keys.EXPLAIN) != null) {
      throw ExplainOnly.refusal();
    }
    UnreadFlags.check(asItStands, snapshot);
    requireNoBaseline(asItStands);
    if (proto == null) {
      requireNoUnseenSink(asItStands, snapshot);
      if (asItStands.onDataflow() == null && !isInDataflowRunner()) {
        return; // On other runners, the settings and wiring that are left out change no result.
      }
    }
    Graph graph = proto == null ? Graph.UNSEEN : StagedGraph.read(proto);
    CodeChanges changes = inputs.launch().changes();
    // The runner turns streaming on for an unbounded source. That is not the user's own change.
    List<RawSetting> usersOwn =
        changes.set().stream()
            .filter(set -> graph.unboundedSources().isEmpty() || !set.key().equals(Keys.STREAMING))
            .collect(toCollection(ArrayList::new));
    // Code can call the runner itself, whichever one the options name.
    if (asItStands.onDataflow() == null) {
      usersOwn.removeIf(set -> set.key().equals(Keys.RUNNER));
      usersOwn.add(
          new RawSetting(
              Keys.RUNNER,
              "DataflowRunner",
              Origin.of(Channel.CODE, "the call of DataflowRunner")));
    }
    Verdict verdict =
        Judge.leniently(
            inputs
                .with(graph)
                .with(new CodeChanges(usersOwn, changes.removed(), false, built.applied())),
            proto == null ? Moment.BUILD : Moment.RUN);
    verdict.requireValid();
    built.logNew(verdict);
  }

  private static void requireNoBaseline(ResolvedJob job) {
    if (!job.baselineFlags().isEmpty() && !job.waives(BuildRules.PLAIN_PIPELINE.id())) {
      throw BuildRules.PLAIN_PIPELINE.failure(
          job.baselineFlags().get(0) + " would do nothing in a plain Pipeline.",
          BuildRules.USE_INTENT_PIPELINE);
    }
  }

  /**
   * Without the graph, a sink on the Storage Write API cannot be checked for rows that it would
   * lose. Such a sink gives itself away: it reads the API's limits, whose defaults Beam then keeps.
   */
  private static void requireNoUnseenSink(ResolvedJob job, OptionsSnapshot options) {
    Origin intent = job.intent().origin(IntentKind.STORAGE_WRITE_API);
    // A limit that the user has set looks read as well, which errs on the safe side.
    boolean read =
        Stream.of("storageApiAppendThresholdBytes", "storageWriteApiMaxRetries")
            .allMatch(options::wasTouched);
    if (intent != null && read && !job.waives(BuildRules.PLAIN_PIPELINE.id())) {
      throw BuildRules.PLAIN_PIPELINE.failure(
          intent
              + " changes how a BigQuery sink treats its table and its bad rows, which cannot be"
              + " checked in this plain Pipeline.",
          BuildRules.USE_INTENT_PIPELINE);
    }
  }
}
