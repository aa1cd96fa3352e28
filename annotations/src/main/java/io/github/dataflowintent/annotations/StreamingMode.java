package io.github.dataflowintent.annotations;

/** How often a streaming job may process one record. */
public enum StreamingMode {
  /** Each record affects the result once. */
  EXACTLY_ONCE,
  /** Cheaper and faster, but duplicates skew counts and sums. */
  AT_LEAST_ONCE
}
