package io.github.dataflowintent.engine.finding;

/** What a rule says about a job, in the words that every output prints. */
public record Finding(String rule, Severity severity, String message, String fix) {
  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** Returns the finding with its severity, as a report lists it. */
  public String line() {
    return severity + " " + this;
  }

  @Override
  public String toString() {
    return "[dataflow:" + rule + "] " + message + " Fix: " + fix;
  }
}
