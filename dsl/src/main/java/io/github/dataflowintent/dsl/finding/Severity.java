package io.github.dataflowintent.dsl.finding;

/** How much a finding matters, most first. The public API has the same constants. */
public enum Severity {
  ERROR,
  WARNING,
  NOTE
}
