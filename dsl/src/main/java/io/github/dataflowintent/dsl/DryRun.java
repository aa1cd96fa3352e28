package io.github.dataflowintent.dsl;

import com.google.errorprone.annotations.CheckReturnValue;
import io.github.dataflowintent.dsl.internal.beam.Rehearsal;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.plan.JobPlan;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tests a launch without making it, and without credentials.
 *
 * <pre>{@code
 * assertFalse(DryRun.of(() -> Orders.main(args)).report().hasErrors());
 * }</pre>
 */
public final class DryRun {
  /** The code of a launch, usually a call of a {@code main} method. */
  @FunctionalInterface
  public interface Launch {
    /** Builds a pipeline and runs it. */
    void run() throws Exception;
  }

  /** Causes can form a ring. */
  private static final int DEEPEST_CAUSE = 100;

  private DryRun() {}

  /**
   * Runs the code up to the first {@link IntentPipeline#run()}, and returns that pipeline's plan.
   * If the job is refused on the way, as by {@code build()}, the plan has those errors and no
   * graph.
   *
   * <p>{@code run()} does not return: it throws an {@link Error}, so only {@code finally} blocks
   * and handlers of {@code Error} or {@code Throwable} still execute. Threads that the code starts
   * are part of the dry run, and a launch that happens wholly on an older thread is real. On the
   * common fork-join pool, where there is no telling, every launch is refused until the dry run
   * ends. A plain {@code Pipeline} is stopped if a builder made its options; with any other options
   * it really runs.
   *
   * @throws IllegalStateException if the code fails, returns, or uses a plain {@code Pipeline}
   *     before it runs an {@code IntentPipeline}
   */
  @CheckReturnValue
  public static Plan of(Launch launch) {
    Rehearsal.Outcome outcome =
        Rehearsal.of(
            () -> {
              launch.run();
              return null;
            });
    if (outcome instanceof Rehearsal.Outcome.Planned planned) {
      return new Plan(planned.plan());
    }
    if (outcome instanceof Rehearsal.Outcome.Missed missed) {
      return new Plan(planOfRefusal(missed.refusal(), missed.failure()));
    }
    if (outcome instanceof Rehearsal.Outcome.Unreadable unreadable) {
      throw new IllegalStateException(
          "The dry run reached run(), which failed as it would in a real launch, so there is no"
              + " plan.",
          unreadable.failure());
    }
    throw new IllegalStateException(
        "The dry run met a plain Pipeline, which has no plan, and stopped it. No job was submitted."
            + " "
            + BuildRules.USE_INTENT_PIPELINE);
  }

  private static JobPlan planOfRefusal(
      @Nullable RefusedException refusal, @Nullable Throwable failure) {
    if (refusal != null && (failure == null || isRefusal(failure))) {
      return JobPlan.of(refusal);
    }
    if (failure instanceof Error error) {
      throw error;
    }
    throw new IllegalStateException(
        failure == null
            ? "The dry run returned without calling run() on an IntentPipeline, so there is no"
                + " plan. Create the pipeline with IntentPipeline.create(options), and wait for"
                + " any thread that runs it. A plain Pipeline whose options no builder made has"
                + " really run, and so has a launch on a thread that is older than the dry run."
            : "The dry run failed with "
                + failure.getClass().getName()
                + " before it called run() on an IntentPipeline, so there is no plan.",
        failure);
  }

  private static boolean isRefusal(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .anyMatch(InvalidJobException.class::isInstance);
  }
}
