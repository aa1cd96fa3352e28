package io.github.dataflowintent.dsl;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * The result of checking a job.
 *
 * @param findings errors first, then warnings, then notes
 */
public record Report(List<Finding> findings) {
  /** Keeps an immutable copy of the findings. */
  public Report {
    findings = List.copyOf(findings);
  }

  /** Returns whether any finding stops the job from being launched. */
  public boolean hasErrors() {
    return !errors().isEmpty();
  }

  /** Returns the findings that stop the job from being launched. */
  public List<Finding> errors() {
    return findings.stream().filter(finding -> finding.severity() == Severity.ERROR).toList();
  }

  /** Returns one line for each finding. */
  @Override
  public String toString() {
    return findings.stream()
        .map(finding -> finding.severity() + " " + finding)
        .collect(joining("\n"));
  }
}
