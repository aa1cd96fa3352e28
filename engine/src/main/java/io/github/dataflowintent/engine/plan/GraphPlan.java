package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.RunnerV1;
import io.github.dataflowintent.engine.wiring.Needless;
import io.github.dataflowintent.engine.wiring.Rename;
import io.github.dataflowintent.engine.wiring.Rewrite;
import io.github.dataflowintent.engine.wiring.Stages;
import java.util.List;
import java.util.Objects;

/**
 * What wiring does to a graph, and the stages that Dataflow is likely to make of it.
 *
 * @param insertions the rewrites that reach the job
 */
public record GraphPlan(
    Graph graph,
    List<ShownStage> stages,
    List<Rewrite> insertions,
    List<Needless> needless,
    List<Rename> renames) {
  static GraphPlan of(ResolvedJob job) {
    Graph graph = job.graph();
    List<Rewrite> insertions =
        job.wiring().rewrites().stream()
            .filter(rewrite -> RunnerV1.rebuiltAround(rewrite, job) == null)
            .toList();
    Stages stages =
        insertions.size() == job.wiring().rewrites().size() && job.runnerV2Off() == null
            ? job.wiring().stages()
            : new Stages(graph, insertions, step -> !RunnerV1.losesHints(step, job));
    boolean onRunnerV2 = job.runnerV2On() != null;
    return new GraphPlan(
        graph,
        ShownStage.of(stages, WorkerHints.of(job.pipelineHints())),
        insertions,
        job.wiring().needless(),
        insertions.stream()
            .map(rewrite -> Rename.by(rewrite, graph))
            .filter(Objects::nonNull)
            .filter(rename -> !(onRunnerV2 && rename.onlyWithoutRunnerV2()))
            .toList());
  }

  List<String> insertionLines() {
    return insertions.stream()
        .map(rewrite -> line(rewrite.action(), rewrite.step(), rewrite.cause()))
        .toList();
  }

  List<String> needlessLines() {
    return needless.stream()
        .map(left -> line(left.action(), left.step(), left.cause()) + ": " + left.reason())
        .toList();
  }

  List<String> renameLines() {
    return renames.stream()
        .map(
            rename ->
                '"'
                    + rename.from()
                    + "\" becomes \""
                    + String.join("\", \"", rename.to())
                    + '"'
                    + (rename.onlyWithoutRunnerV2() ? ", unless the job runs on Runner v2" : ""))
        .toList();
  }

  private static String line(String action, Step step, Origin cause) {
    return action + " \"" + step.name() + "\", for " + cause;
  }
}
