package io.github.dataflowintent.engine.baseline;

/** What was found where {@code --checkBaseline} points. */
public sealed interface StoredBaseline {
  /** A baseline that this release can read. */
  record Found(Baseline baseline) implements StoredBaseline {}

  /** No file. */
  record Missing() implements StoredBaseline {}

  /** A baseline that a later release wrote. */
  record Newer(int version) implements StoredBaseline {}

  /**
   * Anything else.
   *
   * @param why words that can follow "because". They quote nothing of a file that is no baseline
   */
  record Unreadable(String why) implements StoredBaseline {}
}
