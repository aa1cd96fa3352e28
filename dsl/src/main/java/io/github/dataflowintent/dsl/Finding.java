package io.github.dataflowintent.dsl;

/**
 * One thing that a rule has to say about a job.
 *
 * @param rule the rule's stable id, such as {@code zone-pinned}, by which it can be waived
 * @param severity how much it matters
 * @param message what is wrong and why, in the terms that the user wrote
 * @param fix what to write instead
 */
public record Finding(String rule, Severity severity, String message, String fix) {
  /** Returns the finding as the compiler prints it: {@code [dataflow:rule] message Fix: fix}. */
  @Override
  public String toString() {
    return "[dataflow:" + rule + "] " + message + " Fix: " + fix;
  }
}
