package io.github.dataflowintent.dsl.internal.beam;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.plan.JobPlan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * One dry run. It governs its own thread, the threads that this starts, and the options and
 * pipelines that they make. Those stay unable to launch after it has ended, because a thread of
 * {@code main}'s may outlive it.
 */
public final class Rehearsal {
  /** Where a dry run came to its end. */
  public sealed interface Outcome {
    /** At an {@code IntentPipeline}'s {@code run()}. */
    record Planned(JobPlan plan) implements Outcome {}

    /** There too, but Beam or a transform threw when the graph was read. */
    record Unreadable(RuntimeException failure) implements Outcome {}

    /** At a plain {@code Pipeline}. */
    record Plain() implements Outcome {}

    /**
     * Before any pipeline was run.
     *
     * @param failure null if the code returned
     * @param refusal the last time that a job was refused on the way, if one was
     */
    record Missed(@Nullable Throwable failure, @Nullable RefusedException refusal)
        implements Outcome {}
  }

  /** Unwinds {@code main}. It is an error so that {@code catch (Exception e)} lets it pass. */
  private static final class Stop extends Error {
    private static final long serialVersionUID = 1L;

    private Stop() {
      super("A dry run ends here, before anything is submitted.", null, false, false);
    }
  }

  private static final ThreadLocal<@Nullable Rehearsal> ON_THREAD = new InheritableThreadLocal<>();
  private static final Set<Rehearsal> UNDER_WAY = ConcurrentHashMap.newKeySet();

  private final Thread thread = Thread.currentThread();
  private final @Nullable ForkJoinPool pool = ForkJoinTask.getPool();
  private final AtomicReference<@Nullable Outcome> first = new AtomicReference<>();
  private volatile @Nullable RefusedException refusal;
  private volatile boolean mayHaveForked;

  private Rehearsal() {}

  /** Runs the code as a dry run. */
  public static Outcome of(Callable<?> launch) {
    Rehearsal rehearsal = new Rehearsal();
    Rehearsal outer = ON_THREAD.get();
    ON_THREAD.set(rehearsal);
    UNDER_WAY.add(rehearsal);
    Throwable failure = null;
    try {
      launch.call();
    } catch (Exception | Error e) {
      // The code may have wrapped or replaced what stopped it, so this alone tells nothing.
      failure = e;
    } finally {
      if (rehearsal.mayHaveForked && rehearsal.pool != ForkJoinPool.commonPool()) {
        // A parallel stream that fails leaves its other tasks to run on.
        ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES);
      }
      UNDER_WAY.remove(rehearsal);
      ON_THREAD.set(outer);
    }
    if (failure instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    return requireNonNullElse(
        rehearsal.first.get(), new Outcome.Missed(failure, rehearsal.refusal));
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
    // A pool that runs the dry run itself, or that everyone uses, may start a worker at any moment.
    ForkJoinPool pool = ForkJoinTask.getPool();
    boolean shared =
        pool != null && here != null && (pool == here.pool || pool == ForkJoinPool.commonPool());
    return Stream.concat(Arrays.stream(madeIn), Stream.of(shared ? null : here))
        .filter(Objects::nonNull)
        .max(Comparator.comparing(UNDER_WAY::contains))
        .orElse(null);
  }

  /**
   * Returns if this is a real launch, and otherwise ends the dry run that it is part of, with the
   * pipeline's plan.
   */
  public static void stopAt(Supplier<JobPlan> plan, @Nullable Rehearsal... madeIn) {
    stop(
        governing(madeIn),
        () -> {
          try {
            return new Outcome.Planned(plan.get());
          } catch (RuntimeException failure) {
            return new Outcome.Unreadable(failure);
          }
        });
  }

  /** Does the same for a plain {@code Pipeline} that is about to use these options. */
  public static void stopPlainPipeline(PipelineOptions options) {
    stop(governing(behind(options)), Outcome.Plain::new);
  }

  /** Returns the dry run in which a builder made the options, if it did so in one. */
  public static @Nullable Rehearsal behind(PipelineOptions options) {
    return options.as(IntentOptions.class).getDataflowIntentDryRun();
  }

  private static void stop(@Nullable Rehearsal rehearsal, Supplier<Outcome> outcome) {
    if (rehearsal == null) {
      refuseIfInDoubt();
      return;
    }
    if (!UNDER_WAY.contains(rehearsal)) {
      throw leftOver();
    }
    if (rehearsal.first.get() == null) {
      rehearsal.first.compareAndSet(null, outcome.get());
    }
    if (isInForkedTask()) {
      rehearsal.mayHaveForked = true;
    }
    throw new Stop();
  }

  private static boolean isInForkedTask() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .takeWhile(
                        frame ->
                            !(frame.getDeclaringClass() == Rehearsal.class
                                && frame.getMethodName().equals("of")))
                    .anyMatch(frame -> frame.getDeclaringClass() == ForkJoinTask.class));
  }

  /**
   * Nothing tells whose task the common pool is running, and a submitted job cannot be taken back.
   */
  private static void refuseIfInDoubt() {
    if (ForkJoinTask.getPool() == ForkJoinPool.commonPool() && !UNDER_WAY.isEmpty()) {
      UNDER_WAY.forEach(rehearsal -> rehearsal.mayHaveForked = true);
      throw new IllegalStateException(
          "Nothing is launched from the common fork-join pool while a DryRun is under way, because"
              + " the launch may be part of it. Launch from a thread or an executor that main"
              + " starts.");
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
      rehearsal.refusal = refused;
    }
  }

  /** Beam prints every option's value when asked. */
  @Override
  public String toString() {
    return "dataflow-intent";
  }
}
