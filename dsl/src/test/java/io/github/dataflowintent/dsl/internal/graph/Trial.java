package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Submission;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Runs one graph locally or translates it, wired or not. */
final class Trial {
  private static final Queue<String> SEEN = new ConcurrentLinkedQueue<>();

  private Trial() {}

  /** Returns each output with its timestamp, window and pane, as the DirectRunner gives them. */
  static List<String> output(
      Function<PipelineOptions, Pipeline> create, UnaryOperator<PCollection<Long>> graph) {
    return output(create, DataflowJob.create(), graph);
  }

  static List<String> output(
      Function<PipelineOptions, Pipeline> create,
      DataflowJob job,
      UnaryOperator<PCollection<Long>> graph) {
    SEEN.clear();
    build(
            create.apply(job.args("--stableUniqueNames=ERROR", "--targetParallelism=2").build()),
            graph)
        .run()
        .waitUntilFinish();
    return SEEN.stream().sorted().toList();
  }

  /** Returns what the real Dataflow runner would send. */
  static Submission submission(
      Function<PipelineOptions, Pipeline> create,
      DataflowJob job,
      UnaryOperator<PCollection<Long>> graph) {
    PipelineOptions options = job.args(OfflineDataflow.flags("--stableUniqueNames=ERROR")).build();
    return OfflineDataflow.capture(build(create.apply(options), graph)::run);
  }

  /** Returns the plan for Dataflow. */
  static Plan plan(DataflowJob job, UnaryOperator<PCollection<Long>> graph) {
    return build(IntentPipeline.create(job.args(OfflineDataflow.flags()).build()), graph).plan();
  }

  private static <P extends Pipeline> P build(P pipeline, UnaryOperator<PCollection<Long>> graph) {
    List<TimestampedValue<Long>> numbers =
        LongStream.of(1, 2, 3, 14)
            .mapToObj(n -> TimestampedValue.of(n, Instant.ofEpochSecond(n)))
            .toList();
    PCollection<Long> input =
        pipeline
            .apply("Numbers", Create.timestamped(numbers))
            .apply("Window", Window.into(FixedWindows.of(Duration.standardSeconds(10))));
    graph.apply(input).apply("Record", ParDo.of(new Recorder()));
    return pipeline;
  }

  static class Recorder extends DoFn<Long, Void> {
    @ProcessElement
    public void process(ProcessContext context, BoundedWindow window) {
      SEEN.add(
          context.element()
              + " at "
              + context.timestamp()
              + " in "
              + window
              + " "
              + context.pane().getTiming());
    }
  }
}
