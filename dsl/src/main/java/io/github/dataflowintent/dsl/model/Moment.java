package io.github.dataflowintent.dsl.model;

/** When a job is checked, which decides what may still be missing. */
public enum Moment {
  /** Only annotations are known. */
  COMPILE,
  /** Configuration is known too, but each launch may add to it. */
  START_UP,
  /** Every option is known. */
  LAUNCH,
  /** The graph is known too. */
  RUN
}
