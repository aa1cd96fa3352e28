package io.github.dataflowintent.integration.benchmark;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * What saving or checking a baseline adds to the plan of a long chain, every tenth step of which
 * holds data.
 */
final class BaselineBenchmark {
  private static final int STEPS = 1000;
  private static final int ROUNDS = 101;

  private BaselineBenchmark() {}

  static class Plain extends DoFn<KV<String, Long>, KV<String, Long>> {
    @ProcessElement
    public void process(@Element KV<String, Long> pair, OutputReceiver<KV<String, Long>> out) {
      out.output(pair);
    }
  }

  static class Stateful extends Plain {
    @StateId("last")
    final StateSpec<ValueState<Long>> last = StateSpecs.value();
  }

  static void run(Path folder) {
    String save = "--saveBaseline=" + folder.resolve("chain.json");
    String check = "--checkBaseline=" + folder.resolve("chain.json");
    Console.of(chain("--explain", save)::run);
    measure(save, check); // Warms the JVM.
    double[][] seconds = measure(save, check);
    report("DryRun of 1,000 steps: checking adds / the plan", seconds[1], seconds[0]);
    report("main with --explain: saving adds / the plan", seconds[3], seconds[2]);
    report("plan() of a finished pipeline: checking adds / the plan", seconds[6], seconds[5]);
    report("run() with --explain: saving adds / the plan", seconds[8], seconds[7]);
  }

  private static double[][] measure(String save, String check) {
    Deque<IntentPipeline> finished = new ArrayDeque<>();
    Runnable plan = () -> requireSound(finished.remove().plan());
    Runnable explain = () -> Console.of(finished.remove()::run);
    return Timing.inTurn(
        ROUNDS,
        List.of(
            () -> requireSound(DryRun.of(() -> chain().run())),
            () -> requireSound(DryRun.of(() -> chain(check).run())),
            () -> Console.of(chain("--explain")::run),
            () -> Console.of(chain("--explain", save)::run),
            () ->
                finished.addAll(
                    List.of(chain(), chain(check), chain("--explain"), chain("--explain", save))),
            plan,
            plan,
            explain,
            explain));
  }

  private static void report(String what, double[] with, double[] without) {
    Timing.report(what, Timing.added(with, without), Timing.median(without));
  }

  private static void requireSound(Plan plan) {
    if (plan.report().hasErrors()) {
      throw new IllegalStateException(plan.report().toString());
    }
  }

  private static IntentPipeline chain(String... flags) {
    IntentPipeline pipeline =
        IntentPipeline.create(
            DataflowJob.streaming().maxWorkers(10).args(OfflineDataflow.flags(flags)).build());
    PCollection<KV<String, Long>> pairs = pipeline.apply("Source", Create.of(KV.of("a", 1L)));
    for (int i = 0; i < STEPS; i++) {
      pairs = pairs.apply("Step " + i, ParDo.of(i % 10 == 0 ? new Stateful() : new Plain()));
    }
    return pipeline;
  }
}
