package io.github.dataflowintent.engine.input;

/** When a job is checked, which decides what may still be missing. */
public enum Moment {
  /** Only annotations are known. */
  COMPILE,
  /** Configuration is known too, but each launch may add to it. */
  START_UP,

  /**
   * The job is a template's launch, exported or deployed, which goes to Dataflow whatever runner is
   * named.
   */
  TEMPLATE,
  /** Every option is known, but a template's launcher or a script may still name the runner. */
  LAUNCH,
  /** As at launch, for flags that reach Beam exactly as they are, with no builder to tidy them. */
  SCRIPT,
  /** The options are being made, so with no runner named they run locally. A graph will follow. */
  BUILD,
  /** The graph is known too. */
  RUN
}
