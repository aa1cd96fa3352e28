package io.github.dataflowintent.integration.benchmark;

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
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.values.PCollection;

/**
 * What checking and wiring add to building and translating a long chain, every tenth step marked.
 */
final class WiringBenchmark {
  private static final int ROUNDS = 81;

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

  /** The seconds to build and translate the chain in each way, and to check and wire it only. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Times(double[] ours, double[] byHand, double[] unwired, double[] wiringAlone) {}

  static void run() {
    measure(1000); // Warms the JVM.
    Times small = measure(100);
    Times large = measure(1000);
    double byHand = Timing.median(large.byHand());
    Timing.report(
        "1,000 steps: we add / Beam on the same graph, wired by hand",
        Timing.added(large.ours(), large.byHand()),
        byHand);
    Timing.report(
        "1,000 steps: we add / Beam on the graph without wiring",
        Timing.added(large.ours(), large.unwired()),
        Timing.median(large.unwired()));
    Timing.report(
        "checking and wiring alone: 1,000 steps / 100 steps",
        Timing.median(large.wiringAlone()),
        Timing.median(small.wiringAlone()));
  }

  private static Times measure(int steps) {
    Deque<Pipeline> toExplain = new ArrayDeque<>();
    double[][] seconds =
        Timing.inTurn(
            ROUNDS,
            List.of(
                () -> chain(IntentPipeline.create(options()), steps, false).run(),
                () -> chain(Pipeline.create(beamsOptions()), steps, true).run(),
                () -> chain(Pipeline.create(beamsOptions()), steps, false).run(),
                () ->
                    toExplain.add(chain(IntentPipeline.create(options("--explain")), steps, false)),
                // Under --explain, run() checks and wires but does not translate.
                () -> Console.of(toExplain.remove()::run)));
    return new Times(seconds[0], seconds[1], seconds[2], seconds[4]);
  }

  private static PipelineOptions options(String... flags) {
    return DataflowJob.batch()
        .args(OfflineDataflow.flags(flags))
        .args("--experiments=use_runner_v2")
        .build();
  }

  private static PipelineOptions beamsOptions() {
    return PipelineOptionsFactory.fromArgs(OfflineDataflow.flags("--experiments=use_runner_v2"))
        .create();
  }

  private static Pipeline chain(Pipeline pipeline, int steps, boolean wiredByHand) {
    PCollection<Long> numbers = pipeline.apply("Source", Create.of(1L));
    for (int i = 0; i < steps; i++) {
      ParDo.SingleOutput<Long, Long> step = ParDo.of(i % 10 == 0 ? new Marked() : new Plain());
      numbers =
          wiredByHand && i % 10 == 0
              ? numbers
                  .apply(
                      "Step " + i, step.setResourceHints(ResourceHints.create().withMinRam("32GB")))
                  .apply("Step " + i + "/Redistribute", Redistribute.arbitrarily())
              : numbers.apply("Step " + i, step);
    }
    return pipeline;
  }
}
