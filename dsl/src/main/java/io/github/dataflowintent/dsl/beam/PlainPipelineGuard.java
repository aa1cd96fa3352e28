package io.github.dataflowintent.dsl.beam;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.resolve.Job;
import io.github.dataflowintent.dsl.rules.BuildRules;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Stops options with graph intent from reaching Dataflow through a plain {@code Pipeline}. The
 * runner serializes the options before it submits, and this value refuses until {@code
 * IntentPipeline} takes it away.
 */
public final class PlainPipelineGuard {
  private static final String SERIALIZED = "unwired";

  private final @Nullable PipelineOptions options;
  private final String advice;

  private PlainPipelineGuard(@Nullable PipelineOptions options, String advice) {
    this.options = options;
    this.advice = advice;
  }

  static void arm(IntentOptions options, String declarer) {
    Finding finding =
        BuildRules.PLAIN_PIPELINE.finding(
            declarer
                + " declares intent on steps, which a plain Pipeline would submit without wiring.",
            "Write IntentPipeline.create(options) instead of Pipeline.create(options).");
    options.setDataflowIntentGuard(new PlainPipelineGuard(options, finding.toString()));
  }

  public static void disarm(PipelineOptions options) {
    IntentOptions intentOptions = options.as(IntentOptions.class);
    if (intentOptions.getDataflowIntentGuard() != null) {
      intentOptions.setDataflowIntentGuard(null);
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static PlainPipelineGuard deserialize(String text) {
    return new PlainPipelineGuard(null, text);
  }

  @JsonValue
  String serialize() {
    if (isBoundForDataflow()) {
      throw new IllegalStateException(advice);
    }
    return SERIALIZED;
  }

  private boolean isBoundForDataflow() {
    return options != null && Job.isDataflowRunner(options.getRunner().getName());
  }

  /** Beam drops the exception above and prints this instead. */
  @Override
  public String toString() {
    return isBoundForDataflow() ? advice : SERIALIZED;
  }
}
