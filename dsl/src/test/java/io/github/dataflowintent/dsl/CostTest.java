package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.engine.price.Shuffle;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostTest {
  private static final Offset<Double> EXACTLY = within(1e-9);
  private static final Offset<Double> TO_THE_CENT = within(0.005);

  private static DataflowJob inIowa(String flags) {
    return DataflowJob.create().region("us-central1").args(flags.split(" "));
  }

  private static JsonObject json(DataflowJob job) {
    return Plans.json(job.plan()).getAsJsonObject("cost");
  }

  private static String text(DataflowJob job) {
    return job.explain().replaceAll("\\s+", " ");
  }

  private static Stream<JsonObject> parts(DataflowJob job) {
    return json(job).getAsJsonArray("parts").asList().stream().map(JsonElement::getAsJsonObject);
  }

  /** Google's guide to commitments: ten n1-standard-1 and 20 compute units, with no disks. */
  private static double guidesStream(String region) {
    DataflowJob job =
        DataflowJob.streaming()
            .costOptimized()
            .machineType("n1-standard-1")
            .maxWorkers(10)
            .region(region);
    double unit =
        json(job).getAsJsonArray("leftOut").get(0).getAsJsonObject().get("usd").getAsDouble();
    return 20 * unit
        + parts(job)
            .filter(part -> !part.get("part").getAsString().equals("DISKS"))
            .mapToDouble(part -> part.get("usdPerHour").getAsDouble())
            .sum();
  }

  @Test
  void googlesOwnExampleComesOutToTheCent() {
    double committedForAYear = 0.8;

    assertThat(guidesStream("us-central1") * committedForAYear).isCloseTo(2.08271, EXACTLY);
    assertThat(guidesStream("us-west2") * committedForAYear).isCloseTo(2.5024, TO_THE_CENT);
    assertThat(guidesStream("us-central1") + guidesStream("us-west2")).isCloseTo(5.73, TO_THE_CENT);
  }

  @Test
  void shuffleIsBilledAsTheMetricsOfRealJobsShow() {
    // The first job's input is published to three digits only.
    assertThat(Shuffle.billableGib(3.91) * 1024).isCloseTo(1001.02, within(0.1));
    assertThat(Shuffle.billableGib(6.414949893951416e-5))
        .isCloseTo(1.603737473487854e-5, within(1e-18));
    assertThat(Shuffle.billableGib(6000)).isEqualTo(62.5 + 2435 + 880);
  }

  @Test
  void hundredHoursOfOneBatchWorker() {
    Cost cost =
        inIowa(
                "--streaming=false --workerMachineType=n1-standard-4 --diskSizeGb=250"
                    + " --maxNumWorkers=1")
            .plan()
            .cost();

    assertThat(100 * cost.usdPerHour() + 0.011 * Shuffle.billableGib(50))
        .isCloseTo(29.223, EXACTLY);
  }

  @ParameterizedTest
  @CsvSource({
    "--streaming=false, 0.07068875, 2000",
    "--streaming=false --flexRSGoal=COST_OPTIMIZED, 0.0845565, 2000",
    "--streaming --enableStreamingEngine, 0.1662975, 100",
    "--streaming --numWorkers=3, 0.352575, 3",
    "--streaming=false --experiments=shuffle_mode=appliance, 0.08283875, 2000"
  })
  void defaultWorkersHaveAnEstimate(String flags, double worker, int workers) {
    DataflowJob job = inIowa(flags);

    assertThat(job.plan().cost().usdPerHour()).isCloseTo(worker * workers, EXACTLY);
    assertThat(job.plan().cost().isCeiling()).isFalse();
    assertThat(text(job))
        .contains("probably of", "cost about $", "Dataflow chooses one")
        .doesNotContain("at most $");
  }

  @Test
  void pinnedStreamHasACeilingThatRoundingKeeps() {
    DataflowJob job =
        DataflowJob.streaming().machineType("n2-standard-4").maxWorkers(10).region("us-central1");

    assertThat(job.plan().cost().isCeiling()).isTrue();
    assertThat(job.plan().cost().usdPerHour()).isCloseTo(3.34532, EXACTLY);
    assertThat(job.explain())
        .endsWith(
            """
            Cost
              Workers and disks cost at most $3.35 an hour with 10 workers, or at most
                $2,442.09 a month.
                An hour of       1 worker  10 workers
                4 vCPUs            $0.276       $2.76
                16 GB of memory   $0.0569      $0.569
                30 GB of disk    $0.00162     $0.0162
                in all             $0.335       $3.35
              Left out: Streaming Engine, at about $0.018 a GiB; other services, such as
                Pub/Sub, BigQuery and Cloud Storage; network traffic.
              Prices are from Google's list for us-central1, as of 2026-09-08.
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "--resourceHints=min_ram=4GB, hints are only minimums",
    "--dataflowServiceOptions=enable_prime, Prime sizes its workers",
    "--flexRSGoal=COST_OPTIMIZED, FlexRS vCPUs and FlexRS memory is not confirmed",
    "--region=europe-west1, the price of disks is not confirmed",
    "--region=europe-west4, that of us-central1 may be too low",
    "--dataflowServiceOptions=enable_confidential_compute, surcharge",
    "--workerDiskType=compute.googleapis.com/projects//zones//diskTypes/pd-balanced, pd-balanced"
        + " has no price",
    "--workerMachineType=n4-standard-4, hyperdisk-balanced has no price",
    "--workerMachineType=g2-standard-4, nvidia-l4 GPUs is not confirmed",
    "--workerMachineType=g2-custom-4-16384, nvidia-l4 GPUs is not confirmed",
    "--experiments=worker_region=us-west2, placed outside us-central1",
    "--workerMachineType=n9-highmem-4, taken from its name"
  })
  void whateverBreaksTheBoundIsNamed(String flag, String reason) {
    DataflowJob pinned =
        DataflowJob.batch().machineType("n2-standard-4").maxWorkers(10).region("us-central1");

    assertThat(pinned.plan().cost().isCeiling()).isTrue();
    assertThat(pinned.args(flag).plan().cost().isCeiling()).isFalse();
    assertThat(text(pinned.args(flag)))
        .contains("This is an estimate", reason)
        .doesNotContain("at most $");
  }

  @Test
  void unknownModeOrRegionIsNoBound() {
    assertThat(text(inIowa("--workerMachineType=n2-standard-4")))
        .contains("cost about", "may be a stream");
    assertThat(text(DataflowJob.batch().machineType("n2-standard-4")))
        .contains("cost about", "no region is given");
  }

  @ParameterizedTest
  @CsvSource({
    "--workerMachineType=x9-huge, the size of x9-huge",
    "--streaming, the number of workers",
    "--autoscalingAlgorithm=NONE, the number of workers",
    "--dataflowServiceOptions=worker_accelerator=type:nvidia-z1;count:1, no price for nvidia-z1"
        + " GPUs",
    "--dataflowServiceOptions=worker_accelerator=type:tpu-v5-lite-podslice;topology:1x1, no price"
        + " for TPUs"
  })
  void unknownIsNeverFree(String flag, String reason) {
    DataflowJob job = inIowa(flag);

    assertThat(job.plan().cost().usdPerHour()).isInfinite().isPositive();
    assertThat(job.plan().cost().isCeiling()).isFalse();
    assertThat(job.plan().cost().toString()).startsWith("Not known").contains(reason);
    assertThat(json(job).get("usdPerHour").isJsonNull()).isTrue();
  }

  @Test
  void gpuComesWithTheMachineThatCarriesIt() {
    DataflowJob job = DataflowJob.batch().gpu("nvidia-tesla-a100", 2).maxWorkers(1);

    assertThat(job.plan().cost().usdPerHour())
        .isCloseTo(24 * 0.056 + 170 * 0.003557 + 2 * 3.72 + 50 * 0.000054, EXACTLY);
  }

  @Test
  void costliestStepSizesThePool() {
    Plan plan =
        Plans.of(
            DataflowJob.batch(),
            pipeline -> {
              pipeline.apply(
                  "Large",
                  Create.of(1)
                      .setResourceHints(ResourceHints.create().withCPUCount(8).withMinRam("32GB")));
              pipeline.apply(
                  "Small", Create.of(1).setResourceHints(ResourceHints.create().withCPUCount(2)));
            });

    assertThat(plan.cost().usdPerHour())
        .isCloseTo(10 * (8 * 0.056 + 32 * 0.003557 + 25 * 0.000054), EXACTLY);
  }

  @Test
  void fixedPoolWithoutTheEnginePaysForEveryPossibleDisk() {
    DataflowJob job =
        inIowa("--streaming --autoscalingAlgorithm=NONE --numWorkers=2 --maxNumWorkers=20");

    assertThat(job.plan().cost().usdPerHour())
        .isCloseTo(2 * (0.329355 + 30 * 0.000054) + 20 * 400 * 0.000054, EXACTLY);
  }

  @Test
  void diskTypeThatBeamDropsIsNotBilled() {
    String ssd = "--workerDiskType=compute.googleapis.com/projects//zones//diskTypes/pd-ssd";

    assertThat(text(DataflowJob.streaming().args(ssd))).contains("30 GB of disk $0.00162");
    assertThat(text(DataflowJob.batch().disk(30).args(ssd))).contains("30 GB of disk $0.00894");
  }

  @Test
  void runWithATimeLimitIsNeverABound() {
    DataflowJob job =
        inIowa(
            "--streaming=false --workerMachineType=n1-standard-1 --maxNumWorkers=100"
                + " --experiments=max_workflow_runtime_walltime_seconds=3300");

    assertThat(json(job).get("usdPerRun").getAsDouble()).isCloseTo(7.068875, EXACTLY);
    assertThat(text(job))
        .contains("at most $7.07 an hour", "55 minutes costs about $7.07", "comes late");
  }

  @Test
  void costOptimizedSavesTheDifferenceFromTheSameJobWithoutIt() {
    DataflowJob job = DataflowJob.batch().machineType("n2-standard-4").maxWorkers(10);
    double difference =
        job.plan().cost().usdPerHour() - job.costOptimized().plan().cost().usdPerHour();

    assertThat(json(job.costOptimized()).get("usdSavedPerHour").getAsDouble())
        .isCloseTo(difference, EXACTLY);
    assertThat(text(job.costOptimized()))
        .contains(".costOptimized() saves about $1.12 an hour (40%) on 10 workers");
  }

  @Test
  void largerDefaultWorkerOfFlexRsIsNotHidden() {
    DataflowJob job = DataflowJob.batch().maxWorkers(10).costOptimized();

    assertThat(json(job).get("usdSavedPerHour").getAsDouble())
        .isCloseTo(0.7068875 - 0.845565, EXACTLY);
    assertThat(text(job))
        .contains(
            "Without it a worker would have 1 vCPU and 3.75 GB of memory, and cost about $0.0707 an"
                + " hour in place of $0.0846.");
  }

  @Test
  void costOptimizedClaimsNoSavingThatItDoesNotMake() {
    assertThat(
            List.of(
                DataflowJob.streaming().costOptimized(),
                DataflowJob.batch().costOptimized(FlexRs.OFF),
                DataflowJob.batch().costOptimized().args("--flexRSGoal=COST_OPTIMIZED")))
        .allSatisfy(job -> assertThat(text(job)).contains("saves nothing"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--streaming --maxNumWorkers=50 | streaming-engine-off | $1.08 an hour, or $788.40 a month,"
            + " for 50 disks of 400 GB",
        "--streaming --diskSizeGb=100 | streaming-engine-off | $3.94 a month, for each disk of 100"
            + " GB",
        "--streaming --enableStreamingEngine | workers-uncapped | 100 workers, which cost about"
            + " $16.63 an hour",
        "--streaming --enableStreamingEngine --maxNumWorkers=100 | streaming-engine-billing |"
            + " $0.089 a compute unit"
      })
  void adviceHasItsPrice(String flags, String rule, String amount) {
    assertThat(inIowa(flags).check().findings())
        .filteredOn(finding -> finding.rule().equals(rule))
        .singleElement()
        .asString()
        .contains(amount);
  }

  @Test
  void flexRsNoteSaysWhatTheWaitIsWorth() {
    assertThat(
            DataflowJob.batch()
                .costOptimized()
                .minResources(4, 16)
                .maxWorkers(10)
                .check()
                .toString())
        .contains("saves about $1.12 an hour (40%) on 10 workers");
  }

  @Test
  void fusedStepSaysWhatItsNeighboursNowCost() {
    Plan plan =
        Plans.of(
            DataflowJob.batch(),
            pipeline ->
                pipeline
                    .apply("Ids", Create.of(1))
                    .apply(
                        "Score",
                        Filter.equal(1).setResourceHints(ResourceHints.create().withCPUCount(16)))
                    .apply("Keep", Filter.equal(1)));

    assertThat(plan.report().toString())
        .contains("at about $1.11 an hour each in place of $0.0707");
  }
}
