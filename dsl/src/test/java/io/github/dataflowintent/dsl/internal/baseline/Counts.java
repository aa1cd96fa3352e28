package io.github.dataflowintent.dsl.internal.baseline;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.nio.file.Path;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.joda.time.Duration;

/** A small stream, and the ways to launch it. */
final class Counts {
  private Counts() {}

  static IntentPipeline pipeline(DataflowJob job, String countName) {
    IntentPipeline pipeline = IntentPipeline.create(job.build());
    pipeline
        .apply("Ticks", GenerateSequence.from(0))
        .apply("Window", Window.into(FixedWindows.of(Duration.standardMinutes(1))))
        .apply(countName, Count.perElement());
    return pipeline;
  }

  /** Returns the pipeline with flags under which the Dataflow runner only writes a file. */
  static IntentPipeline offline(String... flags) {
    return pipeline(DataflowJob.streaming().args(OfflineDataflow.flags(flags)), "Count");
  }

  @CanIgnoreReturnValue
  static Path save(Path file, String... flags) {
    Plans.explain(
        pipeline(
            DataflowJob.streaming().args(flags).args("--explain", "--saveBaseline=" + file),
            "Count"));
    return file;
  }

  static Plan check(Object file, String... flags) {
    return pipeline(DataflowJob.streaming().args(flags).args("--checkBaseline=" + file), "Count")
        .plan();
  }
}
