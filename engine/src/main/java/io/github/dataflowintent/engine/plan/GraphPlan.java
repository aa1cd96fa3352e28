package io.github.dataflowintent.engine.plan;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.baseline.StoredBaseline;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.RunnerV1;
import io.github.dataflowintent.engine.update.NameMapping;
import io.github.dataflowintent.engine.wiring.Needless;
import io.github.dataflowintent.engine.wiring.Rename;
import io.github.dataflowintent.engine.wiring.Rewrite;
import io.github.dataflowintent.engine.wiring.Stages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What wiring does to a graph, and the stages that Dataflow is likely to make of it.
 *
 * @param insertions the rewrites that reach the job
 * @param narrowed for each limit, the later steps that are fused to the capped one
 * @param mapping the user's, and what else a job without this wiring needs in order to be updated
 * @param hasBaseline whether the running job's names are known, so that a finding has the mapping
 */
public record GraphPlan(
    Graph graph,
    List<ShownStage> stages,
    List<Rewrite> insertions,
    Map<Rewrite, List<String>> narrowed,
    List<Needless> needless,
    List<Rename> renames,
    NameMapping mapping,
    boolean hasBaseline) {
  static GraphPlan of(ResolvedJob job) {
    Graph graph = job.graph();
    List<Rewrite> insertions = RunnerV1.surviving(job.wiring().rewrites(), job);
    Stages stages =
        insertions.size() == job.wiring().rewrites().size() && job.runnerV2Off() == null
            ? job.wiring().stages()
            : new Stages(graph, insertions, step -> !RunnerV1.losesHints(step, job));
    boolean onRunnerV2 = job.runnerV2On() != null;
    List<Rename> renames =
        insertions.stream()
            .map(rewrite -> Rename.by(rewrite, graph, onRunnerV2))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return new GraphPlan(
        graph,
        ShownStage.of(stages, WorkerHints.of(job.pipelineHints())),
        insertions,
        narrowed(insertions, stages),
        job.wiring().needless(),
        renames,
        NameMapping.of(job).then(renames),
        job.inputs().update().stored() instanceof StoredBaseline.Found);
  }

  private static Map<Rewrite, List<String>> narrowed(List<Rewrite> insertions, Stages stages) {
    Map<Rewrite, List<String>> narrowed = new HashMap<>();
    for (Rewrite rewrite : insertions) {
      if (rewrite instanceof Rewrite.Limit limit) {
        narrowed.put(
            limit,
            StepNames.visible(
                stages.fusedAfter(limit.leaf()).stream()
                    .filter(
                        leaf ->
                            !leaf.isWithin(limit.capped()::equals)
                                && !leaf.operation().doesNoWork())
                    .toList()));
      }
    }
    return narrowed;
  }

  List<String> insertionLines() {
    return insertions.stream()
        .map(
            rewrite ->
                line(rewrite.action(), rewrite.step(), rewrite.cause())
                    + (rewrite instanceof Rewrite.Limit limit ? costOf(limit) : ""))
        .toList();
  }

  private String costOf(Rewrite.Limit limit) {
    List<String> later = requireNonNull(narrowed.get(limit));
    return ". Cost: one more shuffle of that input, which loses its order. "
        + (limit.leaf().inputs().get(0).bounded()
            ? "The step waits for all of it, and a failure repeats all the calls of one key."
            : "If the calls are too slow, a backlog grows that more workers will not clear.")
        + (later.isEmpty()
            ? ""
            : " Fused to the step, and so just as narrow: "
                + StepNames.quoted(later)
                + ". @HighFanOut on "
                + limit.capped()
                + " would widen the job again.");
  }

  List<String> needlessLines() {
    return needless.stream()
        .map(left -> line(left.action(), left.step(), left.cause()) + ": " + left.reason())
        .toList();
  }

  List<String> renameLines() {
    Stream<String> each =
        renames.stream()
            .map(
                rename ->
                    '"'
                        + rename.from()
                        + "\" becomes \""
                        + String.join("\", \"", rename.to())
                        + '"'
                        + (rename.onlyWithoutRunnerV2()
                            ? ", unless the job runs on Runner v2"
                            : ""));
    return Stream.concat(
            each,
            Stream.ofNullable(
                renames.isEmpty() || hasBaseline
                    ? null
                    : "To update a job that runs without this wiring, pass " + mapping.flag()))
        .toList();
  }

  private static String line(String action, Step step, Origin cause) {
    return action + " \"" + step.name() + "\", for " + cause;
  }
}
