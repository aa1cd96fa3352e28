package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.dsl.testing.Plans;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class CostPropertiesTest {
  private static final List<Integer> CPUS = List.of(2, 4, 8, 16, 32, 48, 64, 80, 96, 128);

  /** Jobs that say nothing yet about their size. */
  @Provide
  Arbitrary<DataflowJob> jobs() {
    return Combinators.combine(
            Arbitraries.of(
                DataflowJob.create(),
                DataflowJob.batch(),
                DataflowJob.batch().costOptimized(),
                DataflowJob.streaming(),
                DataflowJob.streaming(StreamingMode.EXACTLY_ONCE, false)
                    .args("--autoscalingAlgorithm=THROUGHPUT_BASED"),
                DataflowJob.batch().prime(),
                DataflowJob.streaming().prime(),
                DataflowJob.batch().gpu("nvidia-tesla-t4", 1),
                DataflowJob.batch().disk(DiskType.PD_SSD)),
            Arbitraries.of("us-central1", "europe-west1", "us-west2", "asia-east1", "europe-west4"))
        .as(DataflowJob::region);
  }

  private static double usd(DataflowJob job) {
    double usd = job.plan().cost().usdPerHour();
    assertThat(usd).isFinite().isPositive();
    return usd;
  }

  @Property(tries = 200, seed = "13")
  void moreWorkersOrDiskCostMore(
      @ForAll("jobs") DataflowJob job,
      @ForAll @IntRange(min = 1, max = 1000) int workers,
      @ForAll @IntRange(min = 30, max = 2000) int gb,
      @ForAll @IntRange(min = 1, max = 100) int more) {
    double before = usd(job.maxWorkers(workers).disk(gb));

    assertThat(usd(job.maxWorkers(workers + more).disk(gb))).isGreaterThan(before);
    assertThat(usd(job.maxWorkers(workers).disk(gb + more))).isGreaterThan(before);
  }

  @Property(tries = 200, seed = "13")
  void largerMachineCostsMore(
      @ForAll("jobs") DataflowJob job, @ForAll @IntRange(max = 8) int size) {
    assertThat(usd(job.maxWorkers(5).machineType("n2-standard-" + CPUS.get(size + 1))))
        .isGreaterThan(usd(job.maxWorkers(5).machineType("n2-standard-" + CPUS.get(size))));
  }

  @Property(tries = 400, seed = "13")
  void moreHintedVcpusNeverCostLess(
      @ForAll("jobs") DataflowJob job,
      @ForAll @IntRange(min = 1, max = 120) int cpu,
      @ForAll @IntRange(min = 1, max = 8) int more,
      @ForAll @IntRange(min = 1, max = 500) int ramGb) {
    // For FlexRS hints become a machine type, and one with more vCPUs may have less memory.
    Assume.that(!Plans.rules(job.plan()).contains("flexrs-delay"));

    assertThat(usd(job.maxWorkers(5).minResources(cpu + more, ramGb)))
        .isGreaterThanOrEqualTo(usd(job.maxWorkers(5).minResources(cpu, ramGb)));
  }

  @Property(tries = 300, seed = "13")
  void capFromABudgetFitsItAndOneMoreWorkerDoesNot(
      @ForAll("jobs") DataflowJob unsized,
      @ForAll @IntRange(max = 9) int size,
      @ForAll @IntRange(min = 1, max = 99) int workers,
      @ForAll @IntRange(max = 3) int spareQuarters) {
    DataflowJob job =
        size == 0 ? unsized : unsized.minResources(CPUS.get(size), 4 * CPUS.get(size));
    double budget = usd(job.maxWorkers(workers)) + usd(job.maxWorkers(1)) * spareQuarters / 4;
    Plan plan = job.budget(budget).plan();

    assertThat(Plans.json(plan).getAsJsonObject("size").get("maxWorkers").getAsInt())
        .isEqualTo(workers);
    assertThat(plan.cost().usdPerHour()).isLessThanOrEqualTo(budget);
    assertThat(Plans.rules(plan)).doesNotContain("budget-exceeded");
    assertThat(usd(job.maxWorkers(workers + 1))).isGreaterThan(budget);
    assertThat(Plans.rules(job.budget(budget).maxWorkers(workers + 1).plan()))
        .contains("budget-exceeded");
  }
}
