package io.github.dataflowintent.engine.finding;

import org.jspecify.annotations.Nullable;

/**
 * What a rule says about a job, in the words that every output prints.
 *
 * @param link the address of the page that the rule rests on
 * @param step the full name of the step that it is about, if there is one
 */
public record Finding(
    String rule,
    Severity severity,
    String message,
    String fix,
    String link,
    @Nullable String step) {
  public Finding about(@Nullable String newStep) {
    return new Finding(rule, severity, message, fix, link, newStep);
  }

  public Finding worded(String newMessage, String newFix) {
    return new Finding(rule, severity, newMessage, newFix, link, step);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** Returns the finding without its fix. */
  public String problem() {
    return "[dataflow:" + rule + "] " + message;
  }

  /** Returns the finding with its severity, as a report lists it. */
  public String line() {
    return severity + " " + this;
  }

  @Override
  public String toString() {
    return problem() + " Fix: " + fix;
  }
}
