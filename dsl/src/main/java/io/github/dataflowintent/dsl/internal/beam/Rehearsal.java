package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.plan.JobPlan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * One dry run. It governs its own thread, the threads that this starts, and the options and
 * pipelines that they make. Those stay unable to launch after it has ended, because a thread of
 * {@code main}'s may outlive it.
 */
public final class Rehearsal {
  /** Unwinds {@code main}. It is an error so that {@code catch (Exception e)} lets it pass. */
  private static final class Stop extends Error {
    private static final long serialVersionUID = 1L;

    private Stop() {
      super("A dry run ends here, before anything is submitted.", null, false, false);
    }
  }

  private static final ThreadLocal<@Nullable Rehearsal> ON_THREAD = new InheritableThreadLocal<>();

  private final Thread thread = Thread.currentThread();
  private final @Nullable Rehearsal outer = ON_THREAD.get();
  private @Nullable JobPlan plan;
  private @Nullable RefusedException refusal;
  private boolean metPlainPipeline;
  private volatile boolean ended;

  private Rehearsal() {}

  /** Starts a dry run on this thread, which must also {@link #end} it. */
  public static Rehearsal begin() {
    Rehearsal rehearsal = new Rehearsal();
    ON_THREAD.set(rehearsal);
    return rehearsal;
  }

  public void end() {
    ended = true;
    if (outer == null) {
      ON_THREAD.remove();
    } else {
      ON_THREAD.set(outer);
    }
  }

  /**
   * Returns the dry run that governs this thread, or else one in which something that it uses was
   * made.
   */
  public static @Nullable Rehearsal governing(@Nullable Rehearsal... madeIn) {
    Rehearsal here = ON_THREAD.get();
    if (here != null && here.thread.equals(Thread.currentThread())) {
      return here;
    }
    // Whoever happens to start a worker of a fork-join pool, it goes on to serve everyone.
    Rehearsal inherited = Thread.currentThread() instanceof ForkJoinWorkerThread ? null : here;
    return Stream.concat(Arrays.stream(madeIn), Stream.of(inherited))
        .filter(Objects::nonNull)
        .min(Comparator.comparing(rehearsal -> rehearsal.ended))
        .orElse(null);
  }

  /** Keeps the plan of the first pipeline to be run, and stops the caller. */
  public synchronized Error stopAt(JobPlan reached) {
    requireUnderWay();
    plan = plan == null && !metPlainPipeline ? reached : plan;
    return new Stop();
  }

  /** Stops a plain {@code Pipeline} that is about to use these options, if a dry run governs it. */
  public static void stopPlainPipeline(PipelineOptions options) {
    Rehearsal rehearsal = governing(options.as(IntentOptions.class).getDataflowIntentDryRun());
    if (rehearsal != null) {
      throw rehearsal.stopAtPlainPipeline();
    }
  }

  private synchronized Error stopAtPlainPipeline() {
    requireUnderWay();
    metPlainPipeline = true;
    return new Stop();
  }

  private void requireUnderWay() {
    if (ended) {
      throw leftOver();
    }
  }

  static IllegalStateException leftOver() {
    return new IllegalStateException(
        "Nothing is launched, because this thread, this pipeline or its options come from a DryRun"
            + " that has ended. Make them afresh outside it, or have main wait for its threads.");
  }

  /** Keeps the errors of a job that is refused on its way to a pipeline, in case none is run. */
  public static void note(RefusedException refused) {
    Rehearsal rehearsal = governing();
    if (rehearsal != null) {
      synchronized (rehearsal) {
        rehearsal.refusal = refused;
      }
    }
  }

  public synchronized @Nullable JobPlan plan() {
    return plan;
  }

  public synchronized @Nullable RefusedException refusal() {
    return refusal;
  }

  public synchronized boolean metPlainPipeline() {
    return metPlainPipeline;
  }

  /** Beam prints every option's value when asked. */
  @Override
  public String toString() {
    return "dataflow-intent";
  }
}
