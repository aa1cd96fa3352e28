package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;

/** What the tool that launches a job makes of it. */
public final class DeploymentRules {
  static final RuleSet RULES = new RuleSet("Deployments");

  private static final Rule FLEX_RS_WAIT = RULES.error("terraform-flexrs", Docs.EXPORT);

  private DeploymentRules() {}

  static void check(ResolvedJob job, Reporter out) {}

  /** Refuses a job that Terraform's Flex resource would lose track of, unless that is waived. */
  public static void requireFitForTerraform(ResolvedJob job) {
    Reporter out = new Reporter();
    checkFlexRsWait(job, out);
    if (!job.waives(FLEX_RS_WAIT.id())) {
      new Verdict(job, out.violations(), List.of()).requireValid();
    }
  }

  private static void checkFlexRsWait(ResolvedJob job, Reporter out) {
    Setting flexRs = job.flexRs();
    if (flexRs != null) {
      out.report(FLEX_RS_WAIT, flexRs)
          .problem(
              "%s turns FlexRS on, which can queue the job for 6 hours. Terraform records a Flex"
                  + " Template's job only once it runs, so an apply that times out loses it, and"
                  + " the next one launches it again.",
              flexRs)
          .fix("Launch it with gcloud or a request instead, or turn FlexRS off.");
    }
  }
}
