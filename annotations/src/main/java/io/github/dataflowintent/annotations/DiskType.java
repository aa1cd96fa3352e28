package io.github.dataflowintent.annotations;

/** The kind of a worker's disk. */
public enum DiskType {
  /** Dataflow chooses. */
  UNSPECIFIED,
  /** Persistent Disk on hard drives. */
  PD_STANDARD,
  /** Persistent Disk on SSD, balancing price and speed. */
  PD_BALANCED,
  /** Persistent Disk on SSD. */
  PD_SSD,
  /** Hyperdisk, which needs a {@link MachineType} whose series offers it. */
  HYPERDISK_BALANCED
}
