package io.github.dataflowintent.dsl.internal.beam;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Judges a plain {@code Pipeline} where {@link PlainRun.Judging} cannot: on another runner, or when
 * code has set a stager of its own. Every runner serializes the options before it starts the job,
 * and this value then refuses. Other code can serialize them freely.
 */
public final class PlainPipelineGuard {
  private final PipelineOptions options;
  private final @Nullable LeftBehind forCopies;
  private volatile @Nullable String refusal;

  private PlainPipelineGuard(PipelineOptions options, @Nullable LeftBehind forCopies) {
    this.options = options;
    this.forCopies = forCopies;
  }

  static void arm(PipelineOptions options, ResolvedJob job) {
    options
        .as(IntentOptions.class)
        .setDataflowIntentGuard(new PlainPipelineGuard(options, LeftBehind.by(job)));
  }

  /**
   * Beam reads back all that it writes. A copy's options are not known here, so it has no guard.
   */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static @Nullable PlainPipelineGuard inCopy(LeftBehind unused) {
    return null;
  }

  private boolean stagerHasJudged() {
    return PlainRun.isInDataflowRunner()
        && options.as(DataflowPipelineOptions.class).getStager() instanceof PlainRun.Judging;
  }

  /** Returns null during a run, so that nothing of the guard reaches a job. */
  @JsonValue
  @Nullable LeftBehind serialize() {
    refusal = null;
    if (PlainRun.isUnderWay() && !stagerHasJudged()) {
      try {
        PlainRun.judge(options, null);
      } catch (RefusedException e) {
        refusal = e.getMessage();
        throw e;
      }
    }
    return PlainRun.isInAnyRun() ? null : forCopies;
  }

  /** Beam drops the exception above and prints this instead. */
  @Override
  public String toString() {
    return requireNonNullElse(refusal, "dataflow-intent");
  }
}
