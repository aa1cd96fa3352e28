package io.github.dataflowintent.processor.benchmark;

import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.lang.model.element.Element;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/**
 * What checking and wiring add to building and translating a long chain, every tenth step marked.
 */
final class WiringBenchmark {
  private static final int ROUNDS = 7;

  private WiringBenchmark() {}

  static class Plain extends DoFn<Long, Long> {
    @ProcessElement
    public void process(@Element Long n, OutputReceiver<Long> out) {
      out.output(n);
    }
  }

  @HighFanOut
  @MinResources(ramGb = 32)
  static class Marked extends Plain {}

  private record Cost(double ours, double beams) {}

  static void run() {
    measure(1000); // Warms the JVM.
    Cost small = measure(100);
    Cost large = measure(1000);
    Timing.report(
        "1,000 steps: check and wire / Beam's build and translation",
        large.ours(),
        large.beams(),
        0.2);
    Timing.report(
        "check and wire: 1,000 steps / 100 steps",
        large.ours(),
        small.ours(),
        Math.max(12, large.beams() / small.beams()));
  }

  /**
   * Under --explain, run() checks and wires but does not translate. Printing the plan counts as
   * ours.
   */
  private static Cost measure(int steps) {
    Deque<Pipeline> toWire = new ArrayDeque<>();
    double[][] seconds =
        Timing.inTurn(
            ROUNDS,
            List.of(
                () -> toWire.add(chain(IntentPipeline.create(options("--explain")), steps)),
                () -> Console.of(toWire.remove()::run),
                () -> chain(Pipeline.create(options()), steps).run()));
    return new Cost(Timing.median(seconds[1]), Timing.median(seconds[2]));
  }

  private static PipelineOptions options(String... flags) {
    return DataflowJob.batch()
        .args(OfflineDataflow.flags(flags))
        .args("--experiments=use_runner_v2")
        .build();
  }

  private static Pipeline chain(Pipeline pipeline, int steps) {
    PCollection<Long> numbers = pipeline.apply("Source", Create.of(1L));
    for (int i = 0; i < steps; i++) {
      numbers = numbers.apply("Step " + i, ParDo.of(i % 10 == 0 ? new Marked() : new Plain()));
    }
    return pipeline;
  }
}
