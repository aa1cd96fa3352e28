package io.github.dataflowintent.engine.model;

/** Bounds past which a number is nonsense rather than merely large. */
public final class Limits {
  /** Above any Compute Engine machine. */
  public static final int MOST_CPUS = 2048;

  /** Above any Compute Engine machine. */
  public static final int MOST_RAM_GB = 32_768;

  /** The size of the largest Compute Engine disk. */
  public static final int MOST_DISK_GB = 65_536;

  private Limits() {}
}
