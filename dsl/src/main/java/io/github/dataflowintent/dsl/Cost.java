package io.github.dataflowintent.dsl;

import io.github.dataflowintent.engine.plan.CostPlan;
import io.github.dataflowintent.engine.plan.CostWords;

/**
 * What a job's workers and their disks cost, at list price or at those in {@code
 * META-INF/dataflow/prices.tsv}. It leaves out Shuffle, Streaming Engine and other services, which
 * no setting bounds.
 *
 * @see Plan#cost
 */
public final class Cost {
  private final CostPlan cost;

  Cost(CostPlan cost) {
    this.cost = cost;
  }

  /**
   * Returns US dollars an hour for the largest pool that the settings allow. A cost that is not
   * known is {@link Double#POSITIVE_INFINITY}, so that it passes no limit that you compare it with.
   */
  public double usdPerHour() {
    return cost.bill().usdPerHour();
  }

  /**
   * Returns whether {@link #usdPerHour} is a true bound at those prices, rather than an estimate.
   */
  public boolean isCeiling() {
    return cost.bill().isCeiling();
  }

  /** Returns the main figures in a sentence or two. The plan's own text and JSON have the rest. */
  @Override
  public String toString() {
    return new CostWords(cost).headline();
  }
}
