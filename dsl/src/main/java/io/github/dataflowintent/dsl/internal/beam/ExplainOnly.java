package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.rules.BuildRules;

/** Sees to it that a job with {@code --explain} is never run. */
public final class ExplainOnly {
  /**
   * The stager that stops even a copy of the options. It throws the API's exception, so it stands
   * beside that.
   */
  static final String STAGER = "io.github.dataflowintent.dsl.ExplainOnlyStager";

  private ExplainOnly() {}

  public static RefusedException refusal() {
    return BuildRules.PLAIN_PIPELINE.failure(
        "--explain asks for a plan, but a plain Pipeline would run the job.",
        BuildRules.USE_INTENT_PIPELINE);
  }
}
