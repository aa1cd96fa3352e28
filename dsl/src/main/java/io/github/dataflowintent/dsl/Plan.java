package io.github.dataflowintent.dsl;

import io.github.dataflowintent.engine.plan.JobPlan;
import io.github.dataflowintent.engine.plan.PlanJson;
import io.github.dataflowintent.engine.plan.PlanText;

/**
 * A job as it would be launched: its findings, each setting with where it came from, its size and
 * cost and, if there is a pipeline, its stages and wiring. It holds no secret and no value of your
 * own options.
 *
 * @see DryRun
 * @see IntentPipeline#plan
 * @see JobBuilder#plan
 */
public final class Plan {
  private final JobPlan plan;

  Plan(JobPlan plan) {
    this.plan = plan;
  }

  /** Returns what the rules found, and was not waived. */
  public Report report() {
    return Api.report(plan.findings());
  }

  /** Returns what the job's workers and disks cost. */
  public Cost cost() {
    return new Cost(plan.cost());
  }

  /**
   * Returns the plan as the JSON that {@code --explain=plan.json} writes, with a {@code
   * formatVersion}.
   */
  public String toJson() {
    return PlanJson.of(plan);
  }

  /**
   * Returns the plan as {@code --explain} prints it, 80 columns wide. The wording may change in any
   * release.
   */
  @Override
  public String toString() {
    return PlanText.of(plan, PlanText.USUAL_WIDTH);
  }
}
