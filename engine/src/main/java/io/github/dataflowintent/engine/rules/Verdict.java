package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A resolved job, and what the rules found.
 *
 * @param violations those that were not waived, errors first
 */
public record Verdict(ResolvedJob job, List<Violation> violations, List<Violation> waived) {
  public Verdict {
    violations =
        violations.stream()
            .sorted(Comparator.comparing(violation -> violation.finding().severity()))
            .toList();
  }

  /** A refusal that still has the job, for a plan of it. */
  public static final class Refused extends RefusedException {
    private static final long serialVersionUID = 1L;
    private final transient Verdict verdict;

    private Refused(Verdict verdict) {
      super(verdict.findings());
      this.verdict = verdict;
    }

    public Verdict verdict() {
      return verdict;
    }
  }

  public boolean hasErrors() {
    return !violations.isEmpty() && violations.get(0).isError();
  }

  public boolean has(Rule rule) {
    return violations.stream().anyMatch(violation -> violation.rule().id().equals(rule.id()));
  }

  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    for (Violation violation : violations) {
      findings.add(violation.finding());
    }
    return findings;
  }

  /** Throws {@link RefusedException} if there are errors. */
  public void requireValid() {
    if (hasErrors()) {
      throw new Refused(this);
    }
  }
}
