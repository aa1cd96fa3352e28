package io.github.dataflowintent.engine.model;

import java.time.Duration;

/** Bounds past which a number is nonsense rather than merely large. */
public final class Limits {
  /** Above any Compute Engine machine. */
  public static final int MOST_CPUS = 2048;

  /** Above any Compute Engine machine. */
  public static final int MOST_RAM_GB = 32_768;

  /** The size of the largest Compute Engine disk. */
  public static final int MOST_DISK_GB = 65_536;

  /** Dataflow cancels a batch job that has run this long. */
  public static final Duration LONGEST_BATCH = Duration.ofDays(10);

  private Limits() {}
}
