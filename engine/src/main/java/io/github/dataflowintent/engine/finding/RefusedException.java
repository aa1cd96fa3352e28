package io.github.dataflowintent.engine.finding;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A job that has errors. The public API turns this into its own exception. */
public class RefusedException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final transient List<Finding> findings;

  public RefusedException(List<Finding> findings) {
    super(
        findings.stream()
            .filter(Finding::isError)
            .map(Finding::toString)
            .collect(joining("\n", "The job is invalid:\n", "")));
    this.findings = List.copyOf(findings);
  }

  /** Returns every finding, warnings and notes included. */
  public List<Finding> findings() {
    return findings;
  }
}
