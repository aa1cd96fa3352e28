package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Memory;
import io.github.dataflowintent.engine.model.Setting;
import java.util.List;

/**
 * How large a job can get. Zero means that the settings do not tell.
 *
 * @param cpu vCPUs per worker
 * @param ramGb memory per worker
 * @param threads the most threads per worker
 */
public record Capacity(int workers, int cpu, double ramGb, int threads) {
  static final double MOST_GB_PER_CPU = 8;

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
  public static Capacity of(ResolvedJob job, List<Setting> stepHints) {
    Machine machine = job.machine();
    int cpu = machine == null ? 0 : machine.cpu();
    double ramGb = machine == null ? 0 : machine.ramGb();
    List<Setting> hints = job.pipelineHints();
    hints.addAll(stepHints);
    for (Setting hint : hints) {
      cpu = hint.key().equals(Keys.CPU_COUNT) ? Math.max(cpu, hint.intValue()) : cpu;
      ramGb =
          hint.key().equals(Keys.MIN_RAM) ? Math.max(ramGb, Memory.gigabytes(hint.value())) : ramGb;
    }
    // Much memory comes only with more vCPUs than the hint asks for, and so with more threads.
    Machine forMemory =
        machine == null && cpu > 0 && ramGb > MOST_GB_PER_CPU * cpu
            ? Machine.smallestN2(cpu, ramGb)
            : null;
    cpu = forMemory == null ? cpu : forMemory.cpu();
    return new Capacity(workers(job), cpu, ramGb, threads(job, cpu));
  }

  private static int workers(ResolvedJob job) {
    Setting initial = job.count(Keys.NUM_WORKERS);
    Setting max = job.count(Keys.MAX_WORKERS);
    if (max != null && (initial == null || job.autoscalingOff() == null)) {
      return max.intValue();
    }
    if (job.autoscalingOff() != null || job.streamsWithoutEngine()) {
      return initial == null ? 0 : initial.intValue();
    }
    return job.streaming() == null ? BATCH_WORKERS : STREAMING_WORKERS;
  }

  private static int threads(ResolvedJob job, int cpu) {
    Setting threads = job.count(Keys.THREADS);
    if (threads != null) {
      return threads.intValue();
    }
    if (job.streaming() != null) {
      return job.runnerV2On() == null ? STREAMING_THREADS : STREAMING_THREADS_V2;
    }
    return job.on(Keys.THREAD_SCALING) == null ? cpu : 2 * cpu;
  }
}
