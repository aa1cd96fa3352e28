package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The steps that Beam builds afresh for a job without Runner v2, losing what was wired into them.
 */
public final class RunnerV1 {
  private static final Set<Operation> REBUILT_IN_BATCH =
      EnumSet.of(Operation.COMBINE_TO_VIEW, Operation.COLLECTION_VIEW);
  private static final Set<Operation> REBUILT_IN_STREAMING =
      EnumSet.of(Operation.SOURCE, Operation.WRITE_FILES);

  private RunnerV1() {}

  /** Returns the rewrites that reach the job. */
  public static List<Rewrite> surviving(List<Rewrite> rewrites, ResolvedJob job) {
    return rewrites.stream().filter(rewrite -> rebuiltAround(rewrite, job) == null).toList();
  }

  /** Returns the step around the rewrite that the job, as it will run, builds afresh; or null. */
  public static @Nullable Step rebuiltAround(Rewrite rewrite, ResolvedJob job) {
    Set<Operation> rebuilt = job.streaming() == null ? REBUILT_IN_BATCH : REBUILT_IN_STREAMING;
    Step parent = rewrite.step().parent();
    Step outer =
        parent == null ? null : parent.enclosing(step -> rebuilt.contains(step.operation()));
    return outer != null && job.runnerV2On() == null ? outer : null;
  }

  /**
   * Returns whether the job loses the hints of the step's class. A rebuilt step takes them only
   * from those around it.
   */
  public static boolean losesHints(Step step, ResolvedJob job) {
    boolean rebuilt =
        step.is(Operation.PAR_DO)
            || step.is(Operation.COMBINE_GROUPED_VALUES)
            || REBUILT_IN_BATCH.contains(step.operation())
            || step.isStateful()
            || step.has(Step.Trait.SPLITTABLE);
    return rebuilt && job.runnerV2Off() != null;
  }
}
