package io.github.dataflowintent.dsl;

import static java.util.stream.Collectors.joining;

/** Thrown instead of building or launching a job that has errors. The message holds them all. */
public final class InvalidJobException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final transient Report report;

  /** Creates the exception for a report that has errors. */
  public InvalidJobException(Report report) {
    super(
        report.errors().stream()
            .map(Finding::toString)
            .collect(joining("\n", "The job is invalid:\n", "")));
    this.report = report;
  }

  /** Returns every finding, warnings and notes included. */
  public Report report() {
    return report;
  }
}
