package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Text;
import org.jspecify.annotations.Nullable;

/**
 * How many threads of a {@code @MemoryIntensive} job fit on a worker.
 *
 * @param fitting the most that fit, which may be none
 * @param current how many there would be; null when that depends on the machine that Dataflow picks
 */
public record ThreadBudget(
    AttributeValue<Integer> perThread, double ramGb, int fitting, @Nullable Integer current) {
  /** The rest is for the JVM, Beam's caches and the operating system. */
  public static final int USABLE_PERCENT = 70;

  private static final double LEAST_GB_PER_CPU = 0.9;

  /** Returns the budget, or null without a per-thread size or a known amount of memory. */
  public static @Nullable ThreadBudget of(ResolvedJob job) {
    AttributeValue<Integer> perThread = job.intent().get(Attribute.MB_PER_THREAD);
    Capacity capacity = Capacity.of(job);
    Double ramGb = capacity.ramGb();
    if (perThread == null || ramGb == null) {
      return null;
    }
    long usableMb = Math.round(ramGb * 1000) * USABLE_PERCENT / 100;
    return new ThreadBudget(
        perThread, ramGb, (int) (usableMb / perThread.value()), capacity.threads());
  }

  boolean needsLowering() {
    return fitting > 0 && fitting < (current != null ? current : ramGb / LEAST_GB_PER_CPU);
  }

  /** Returns a count that fits, and that is no higher than any machine's default. */
  int threads() {
    return current != null
        ? fitting
        : Math.min(fitting, (int) Math.ceil(ramGb / Capacity.MOST_GB_PER_CPU));
  }

  /** Returns the sum behind {@link #fitting}, in words. */
  public String reason() {
    return fitting
        + " threads of "
        + perThread.value()
        + " MB fit in "
        + USABLE_PERCENT
        + "% of "
        + Text.number(ramGb)
        + " GB";
  }
}
