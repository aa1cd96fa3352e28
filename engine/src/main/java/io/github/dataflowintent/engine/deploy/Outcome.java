package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.plan.CostPlan;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is found about one deployment, in the words of its tool. It holds only what may be printed.
 *
 * @param findings errors first
 * @param policies the files of the policies that the job was held to
 */
public record Outcome(String name, List<Finding> findings, CostPlan cost, List<String> policies) {
  public Outcome {
    Set<String> seen = new HashSet<>();
    findings =
        findings.stream()
            .filter(finding -> seen.add(finding.toString()))
            .sorted(Comparator.comparing(Finding::severity))
            .toList();
  }

  public boolean hasErrors() {
    return findings.stream().anyMatch(Finding::isError);
  }

  /** Adds the errors of another reading of the same launch, and takes the higher cost. */
  Outcome orWorse(Outcome other) {
    return new Outcome(
        name,
        Stream.concat(findings.stream(), other.findings.stream().filter(Finding::isError)).toList(),
        other.cost.bill().usdPerHour() > cost.bill().usdPerHour() ? other.cost : cost,
        policies);
  }
}
