package io.github.dataflowintent.integration.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.TerraformPlans;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** The CPU time that ten times the input costs. */
final class GrowthBenchmark {
  private static final int ROUNDS = 7;
  private static final int FACTOR = 10;
  private static final DataflowJob JOB = DataflowJob.batch().args(OfflineDataflow.flags());

  private GrowthBenchmark() {}

  @MinResources(ramGb = 32)
  static class Hinted extends WiringBenchmark.Plain {}

  @HighFanOut
  static class FanningOut extends WiringBenchmark.Plain {}

  @MaxConcurrency(1000)
  static class Limited extends WiringBenchmark.Plain {}

  static void run() {
    compare("steps in a chain", 500, n -> explain(chain(n, WiringBenchmark.Plain::new)));
    compare("@MinResources steps", 500, n -> explain(chain(n, Hinted::new)));
    compare("@HighFanOut steps", 100, n -> explain(chain(n, FanningOut::new)));
    compare("@MaxConcurrency steps", 500, n -> explain(chain(n, Limited::new)));
    compare("consumers of one collection", 500, n -> explain(consumers(n)));
    compare("--filesToStage flags, check()", 900, n -> check(flags("--filesToStage=%04d.jar", n)));
    compare("own flags, check()", 900, n -> check(flags("--own%04d=x", n)));
    compare("labels, check()", 900, n -> check(labels(n)));
    compare("profiles and their keys, check()", 900, GrowthBenchmark::checkProfiles);
    compare("jobs in a Terraform plan, check", 100, GrowthBenchmark::checkPlan);
    compare("experiments, check()", 900, n -> check(experiments(n)));
    compare("experiments, run()", 900, n -> explain(pipeline(experiments(n))));
  }

  /** {@code prepare} makes an input of a size, untimed, and returns the work on it. */
  private static void compare(String what, int small, IntFunction<Runnable> prepare) {
    double[][] seconds = new double[2][ROUNDS];
    for (int round = -3; round < ROUNDS; round++) {
      // Ten small inputs against one large one, so that both sides touch as much memory.
      seconds[0][Math.max(0, round)] =
          IntStream.range(0, FACTOR).mapToDouble(i -> cpu(prepare.apply(small))).sum() / FACTOR;
      seconds[1][Math.max(0, round)] = cpu(prepare.apply(small * FACTOR));
    }
    Timing.report(
        what + ": " + small * FACTOR + " / " + small,
        Timing.median(seconds[1]),
        Timing.median(seconds[0]));
  }

  private static double cpu(Runnable work) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadCpuTime();
    work.run();
    return (threads.getCurrentThreadCpuTime() - start) / 1e9;
  }

  private static Runnable check(String... flags) {
    DataflowJob job = JOB.args(flags);
    return () -> assertThat(job.check().toString()).doesNotContain("input-too-long");
  }

  private static Runnable checkPlan(int jobs) {
    String plan = TerraformPlans.fleet(jobs).toString();
    return () ->
        assertThat(CheckerRun.withInput(plan, List.of("check", "--terraform", "-")).output())
            .contains(jobs + " jobs, none with errors");
  }

  private static Runnable checkProfiles(int count) {
    Map<String, String> config = new HashMap<>();
    numbered("%%p%04d.dataflow.appName", count).forEach(key -> config.put(key, "a"));
    config.put("mp.config.profile", numbered("p%04d", count).collect(joining(",")));
    DataflowJob job = JOB.config(config);
    return () -> assertThat(job.check().errors()).isEmpty();
  }

  /** Under --explain, run() checks, wires and describes the graph, and Beam translates nothing. */
  private static Runnable explain(Pipeline pipeline) {
    return () -> assertThat(Console.of(pipeline::run)).contains("Findings");
  }

  private static Stream<String> numbered(String format, int count) {
    return IntStream.range(0, count).mapToObj(format::formatted);
  }

  private static String[] flags(String format, int count) {
    return numbered(format, count).toArray(String[]::new);
  }

  private static String experiments(int count) {
    return numbered("trial_%04d", count).collect(joining(",", "--experiments=", ""));
  }

  private static String labels(int count) {
    return numbered("\"key%04d\":\"a\"", count).collect(joining(",", "--labels={", "}"));
  }

  private static Pipeline pipeline(String... flags) {
    return IntentPipeline.create(
        JOB.args(flags)
            .args("--explain", "--maxNumWorkers=2", "--numberOfWorkerHarnessThreads=4")
            .build());
  }

  private static Pipeline chain(int steps, Supplier<DoFn<Long, Long>> fn) {
    PCollection<Long> numbers = pipeline().apply("Source", Create.of(1L));
    for (int i = 0; i < steps; i++) {
      numbers = numbers.apply("Step " + i, ParDo.of(fn.get()));
    }
    return numbers.getPipeline();
  }

  private static Pipeline consumers(int count) {
    PCollection<Long> numbers =
        pipeline().apply("Source", Create.of(1L)).apply("Spread", ParDo.of(new FanningOut()));
    for (int i = 0; i < count; i++) {
      numbers.apply(
          "Step " + i, ParDo.of(i % 10 == 0 ? new Hinted() : new WiringBenchmark.Plain()));
    }
    return numbers.getPipeline();
  }
}
