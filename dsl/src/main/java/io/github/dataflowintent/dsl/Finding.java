package io.github.dataflowintent.dsl;

import org.jspecify.annotations.Nullable;

/**
 * One thing that a rule has to say about a job.
 *
 * @param rule the rule's stable id, such as {@code zone-pinned}, by which it can be waived
 * @param severity how much it matters
 * @param message what is wrong and why, in the terms that the user wrote
 * @param fix what to write instead
 * @param link the address of the page that the rule rests on
 * @param step the full name of the step that it is about; null if there is none, or no graph yet
 */
public record Finding(
    String rule,
    Severity severity,
    String message,
    String fix,
    String link,
    @Nullable String step) {
  /** Returns the finding as the compiler prints it: {@code [dataflow:rule] message Fix: fix}. */
  @Override
  public String toString() {
    return "[dataflow:" + rule + "] " + message + " Fix: " + fix;
  }
}
