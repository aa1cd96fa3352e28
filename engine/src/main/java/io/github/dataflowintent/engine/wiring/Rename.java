package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step whose work goes on under other names once it is rewritten, which matters to {@code
 * --update}.
 *
 * @param onlyWithoutRunnerV2 whether Runner v2 already knows the step by the new names
 */
public record Rename(String from, List<String> to, boolean onlyWithoutRunnerV2) {
  /** The parts of Beam's two-stage combine that hold data. */
  private static final List<String> COMBINING_PARTS = List.of("PreCombineHot", "PostCombine");

  /**
   * Works out what the rewrite will rename on that runner, without making it. Returns null if that
   * is nothing.
   */
  public static @Nullable Rename by(Rewrite rewrite, Graph graph, boolean runnerV2) {
    Step step = rewrite.step();
    if (rewrite instanceof Rewrite.SplitKeys) {
      return new Rename(
          step.name(),
          COMBINING_PARTS.stream().map(part -> step.name() + "/" + part).toList(),
          false);
    }
    if (!step.operation().isRewiredInPlace()) {
      return new Rename(step.name(), List.of(step.name() + "/" + step.transform()), false);
    }
    // Runner v1 sends a rewritten ParDo as its parts.
    return !runnerV2 && isOneStepOnRunnerV1(step, graph)
        ? new Rename(step.name(), graph.parts(step).stream().map(Step::name).toList(), true)
        : null;
  }

  /**
   * Returns whether Runner v1 sends the step under its own name, where Runner v2 sends its part.
   */
  public static boolean isOneStepOnRunnerV1(Step step, Graph graph) {
    return step.is(Operation.PAR_DO) && !graph.parts(step).get(0).has(Step.Trait.SPLITTABLE);
  }

  /** Returns the new name that the step's data should be mapped to. */
  public String heir() {
    return to.get(to.size() - 1);
  }
}
