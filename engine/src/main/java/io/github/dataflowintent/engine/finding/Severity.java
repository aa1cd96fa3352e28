package io.github.dataflowintent.engine.finding;

/** How much a finding matters, most first. The public API has the same constants. */
public enum Severity {
  ERROR,
  WARNING,
  NOTE
}
