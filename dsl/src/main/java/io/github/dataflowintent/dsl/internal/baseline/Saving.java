package io.github.dataflowintent.dsl.internal.baseline;

import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.update.Outline;
import io.github.dataflowintent.engine.update.UpdateChecks;
import java.io.IOException;
import org.apache.beam.runners.dataflow.DataflowPipelineJob;
import org.apache.beam.runners.dataflow.util.DataflowTemplateJob;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What {@code --saveBaseline} has to write. It is worked out before the launch, which changes the
 * graph.
 */
public record Saving(BaselineFile file, Baseline baseline, ResolvedJob job) {
  private static final Logger LOG =
      LoggerFactory.getLogger("io.github.dataflowintent.dsl.IntentPipeline");

  /**
   * Returns null if the job is to save nothing.
   *
   * @throws RefusedException if the file cannot be written
   */
  public static @Nullable Saving of(ResolvedJob job) {
    Setting flag = job.get(Keys.SAVE_BASELINE);
    if (flag == null || UpdateChecks.whyNotSaved(job) != null) {
      return null;
    }
    BaselineFile file = new BaselineFile(flag);
    file.requireWritable();
    return new Saving(file, Outline.of(job), job);
  }

  /** Writes the baseline, with no job behind it. */
  public void now() {
    write(null);
  }

  /** Writes the baseline of a job that was submitted, unless Dataflow has turned it down. */
  public void after(PipelineResult result, PipelineOptions options) {
    if (result instanceof DataflowTemplateJob
        || !(result instanceof DataflowPipelineJob submitted)) {
      now();
      return;
    }
    String id = submitted.getJobId();

    switch (Admission.of(id, options, UpdateChecks.updates(job))) {
      case ADMITTED -> write(id);
      case UNKNOWN -> {
        LOG.warn(
            "Dataflow does not say whether it took the job {}. The baseline is saved as if it did.",
            id);
        write(id);
      }
      case REFUSED ->
          LOG.warn("The job {} did not start, so {} is left as it was.", id, file.flag());
      case UNDECIDED ->
          throw new IllegalStateException(
              submitted(id)
                  + "It has not started, so "
                  + file.flag()
                  + " is left as it was. Once it runs, save the baseline with --explain.");
    }
  }

  private static String submitted(String jobId) {
    return "The job " + jobId + " was submitted, so do not launch it again. ";
  }

  private void write(@Nullable String jobId) {
    try {
      file.write(baseline);
      LOG.info("Saved the baseline: {}", file.flag());
    } catch (IOException | RuntimeException e) {
      throw new IllegalStateException(
          (jobId == null ? "" : submitted(jobId))
              + file.flag()
              + " could not be written, and is left as it was.",
          e);
    }
  }
}
