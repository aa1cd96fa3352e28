package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.plan.CostPlan;
import java.util.List;

/**
 * What is found about one deployment, in the words of its tool. It holds only what may be printed.
 *
 * @param findings those about the job, errors first
 * @param aboutFiles those about the team's files, which are the same for every job
 * @param policies the files of the policies that the job was held to
 */
public record Outcome(
    String name,
    List<Finding> findings,
    List<Finding> aboutFiles,
    CostPlan cost,
    List<String> policies) {
  public boolean hasErrors() {
    return findings.stream().anyMatch(Finding::isError);
  }
}
