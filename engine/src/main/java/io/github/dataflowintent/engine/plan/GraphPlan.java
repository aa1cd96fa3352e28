package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.model.Text;
import java.util.List;

/**
 * What wiring does to a graph, and the stages that Dataflow is likely to make of it.
 *
 * @param unchanged declared wiring that a step does not need, each with the reason
 */
public record GraphPlan(
    List<Stage> stages, List<String> insertions, List<String> unchanged, List<String> renames) {

  /**
   * Steps that run fused on one worker.
   *
   * @param hints those of its steps; empty when it has only the pipeline's
   * @param inputs the numbers of the stages that feed it, all lower than its own
   * @param afterRedistribute whether an inserted {@code Redistribute} starts it
   */
  public record Stage(
      int number,
      List<String> steps,
      List<String> hints,
      List<Integer> inputs,
      boolean afterRedistribute) {
    String title() {
      return "Stage " + number + (inputs.isEmpty() ? "" : ", after " + Text.list(inputs));
    }
  }
}
