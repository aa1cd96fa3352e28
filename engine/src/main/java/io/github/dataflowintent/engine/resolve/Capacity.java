package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How large a job can get. A figure is null where the settings do not tell.
 *
 * @param cpu vCPUs per worker
 * @param ramGb memory per worker
 * @param threads the most threads per worker
 */
public record Capacity(
    @Nullable Integer workers,
    @Nullable Integer cpu,
    @Nullable Double ramGb,
    @Nullable Integer threads) {
  public static final double MOST_GB_PER_CPU = 8;
  public static final int DISKS_PER_WORKER = 15;
  private static final int BATCH_WORKERS = 2000;
  private static final int STREAMING_WORKERS = 100;
  private static final int STREAMING_THREADS = 300;
  private static final int STREAMING_THREADS_V2 = 500;

  /** Returns the capacity of the job's default pool. */
  public static Capacity of(ResolvedJob job) {
    return of(job, List.of());
  }

  /**
   * Returns the capacity of a pool that also has these step hints. A job of unknown mode counts as
   * batch.
   */
  public static Capacity of(ResolvedJob job, List<WorkerHints> stepHints) {
    Machine machine = job.machine();
    WorkerHints size = WorkerHints.of(job.pipelineHints());
    for (WorkerHints hints : stepHints) {
      size = size.within(hints);
    }
    if (machine != null) {
      size = size.within(new WorkerHints(machine.cpu(), machine.ramGb(), null, null, Map.of()));
    }
    Integer cpu = size.cpu();
    Double ramGb = size.ramGb();
    // Much memory comes only with more vCPUs than the hint asks for, and so with more threads.
    if (machine == null && cpu != null && ramGb != null && ramGb > MOST_GB_PER_CPU * cpu) {
      Machine forMemory = Machine.smallestN2(cpu, ramGb);
      cpu = forMemory == null ? cpu : forMemory.cpu();
    }
    return new Capacity(workers(job), cpu, ramGb, threads(job, cpu));
  }

  /**
   * Returns a capacity that a limit can rest on. A hint is only a minimum: the machine may have
   * more vCPUs, and Prime sizes its workers as it likes. A budget's cap does not count, or a new
   * price could rewire the graph.
   */
  public static Capacity atMost(ResolvedJob job, List<WorkerHints> stepHints) {
    Capacity hinted = of(job, stepHints);
    Integer workers = hinted.workers;
    if (workers != null && BudgetCap.in(job) != null) {
      workers = Math.max(workers, BudgetCap.highest(job));
    }
    if (hinted.cpu == null || job.machine() != null) {
      return new Capacity(workers, hinted.cpu, hinted.ramGb, hinted.threads);
    }
    int cpu = Machine.roundUpCpus(hinted.cpu);
    return new Capacity(
        workers, cpu, hinted.ramGb, threads(job, job.on(Keys.PRIME) == null ? cpu : null));
  }

  /** Returns the most threads in the whole job, if both factors are known. */
  public @Nullable Long allThreads() {
    return workers == null || threads == null ? null : (long) workers * threads;
  }

  /** Returns whether the whole job is known to have no more threads than this. */
  public boolean isWithin(int most) {
    Long all = allThreads();
    return all != null && all <= most;
  }

  /** A job starts with its initial count and keeps its minimum, whatever its cap. */
  private static @Nullable Integer workers(ResolvedJob job) {
    Setting initial = job.count(Keys.NUM_WORKERS);
    Setting max = job.count(Keys.MAX_WORKERS);
    if (initial != null && job.hasOneSize()) {
      return job.streamsWithoutEngine() && max != null
          ? Math.max(initial.intValue(), workersToHoldDisks(max.intValue()))
          : initial.intValue();
    }
    if (max == null && (job.autoscalingOff() != null || job.streamsWithoutEngine())) {
      return initial == null ? null : initial.intValue();
    }
    int most = max != null ? max.intValue() : defaultCap(job);
    for (Setting least : Arrays.asList(initial, job.count(Keys.MIN_WORKERS))) {
      most = least == null ? most : Math.max(most, least.intValue());
    }
    return most;
  }

  /**
   * Returns the fewest workers of a stream without Streaming Engine, which has a disk for each
   * possible one.
   */
  public static int workersToHoldDisks(int cap) {
    return (cap - 1) / DISKS_PER_WORKER + 1;
  }

  /** Returns how far Dataflow scales a job that has no cap. */
  static int defaultCap(ResolvedJob job) {
    return job.streaming() == null ? BATCH_WORKERS : STREAMING_WORKERS;
  }

  private static @Nullable Integer threads(ResolvedJob job, @Nullable Integer cpu) {
    Setting threads = job.count(Keys.THREADS);
    if (threads != null) {
      return threads.intValue();
    }
    if (job.streaming() != null) {
      return job.runnerV2On() == null ? STREAMING_THREADS : STREAMING_THREADS_V2;
    }
    return cpu == null ? null : cpu * (job.on(Keys.THREAD_SCALING) == null ? 1 : 2);
  }
}
