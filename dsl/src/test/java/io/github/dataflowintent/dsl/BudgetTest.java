package io.github.dataflowintent.dsl;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Team;
import java.io.IOException;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
  /** One worker costs $0.334532 an hour, so 14 fit. */
  private static final DataflowJob STREAM =
      DataflowJob.streaming().budget(5).machineType("n2-standard-4").region("us-central1");

  private static final DataflowJob WITHOUT_ENGINE =
      DataflowJob.streaming(StreamingMode.EXACTLY_ONCE, false)
          .budget(5)
          .machineType("n2-standard-4");

  private static int cap(DataflowJob job) {
    return job.build().getMaxNumWorkers();
  }

  private static Finding onlyError(DataflowJob job) {
    assertThat(job.check().errors()).hasSize(1);
    return job.check().errors().get(0);
  }

  private static int sentCap(Pipeline pipeline) {
    return requireNonNullElse(
        OfflineDataflow.capture(pipeline::run).pool().getAutoscalingSettings().getMaxNumWorkers(),
        0);
  }

  @Test
  void budgetBecomesTheCapAndFollowsTheMachine() {
    assertThat(cap(STREAM)).isEqualTo(14);
    assertThat(cap(STREAM.args("--workerMachineType=n2-standard-8"))).isEqualTo(7);
    assertThat(STREAM.check().findings())
        .extracting(Finding::rule)
        .doesNotContain("workers-uncapped", "budget-estimate");
    assertThat(STREAM.toArgs()).contains("--maxNumWorkers=14");
  }

  @Test
  void capThatIsGivenStays() {
    assertThat(cap(STREAM.maxWorkers(3))).isEqualTo(3);
    assertThat(cap(STREAM.flags("--maxNumWorkers=3"))).isEqualTo(3);
    assertThat(cap(STREAM.typicalWorkers(2))).isEqualTo(12);
  }

  @Test
  void budgetNeverRaisesACapAndOnlyTrimsHeadroom() {
    assertThat(cap(STREAM.budget(1000))).isEqualTo(100);
    assertThat(cap(DataflowJob.batch().budget(1e300))).isEqualTo(2000);
    assertThat(cap(STREAM.budget(1000).initialWorkers(150))).isEqualTo(150);
    assertThat(cap(STREAM.typicalWorkers(10))).isEqualTo(14);
  }

  @ParameterizedTest
  @CsvSource({
    "--maxNumWorkers=15, Write --maxNumWorkers=14",
    "--numWorkers=15, Write --numWorkers=14",
    "--numWorkers=15 --maxNumWorkers=20, Write --maxNumWorkers=14 and --numWorkers=14",
    "--numWorkers=15 --autoscalingAlgorithm=NONE, Write --numWorkers=14",
    "--dataflowServiceOptions=min_num_workers=15, Write"
        + " --dataflowServiceOptions=min_num_workers=14",
    "--maxNumWorkers=0, Add --maxNumWorkers=14",
    "--workerMachineType=n2-standard-128, Use a smaller worker"
  })
  void settingsThatExceedItAreOneErrorWithWhatWouldFit(String flags, String fix) {
    Finding error = onlyError(STREAM.args(flags.split(" ")));

    assertThat(error.rule()).isEqualTo("budget-exceeded");
    assertThat(error.fix()).startsWith(fix);
  }

  @Test
  void typicalCountMustFit() {
    assertThat(onlyError(STREAM.typicalWorkers(20)).fix()).startsWith("Write .typicalWorkers(14),");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
  void nonsenseIsRefused(double usd) {
    assertThat(onlyError(DataflowJob.batch().budget(usd)).rule()).isEqualTo("number-out-of-range");
  }

  @Test
  void budgetThatCannotBeKeptStopsOnlyDataflow() {
    DataflowJob unknown = STREAM.args("--workerMachineType=x9-huge");

    assertThat(onlyError(unknown).rule()).isEqualTo("budget-cost-unknown");
    assertThat(cap(unknown)).isZero();
  }

  @Test
  void poolOfOneSizeGetsNoCapThatWouldOnlyAddDisks() {
    DataflowJob withoutEngine = WITHOUT_ENGINE.budget(10).initialWorkers(1);

    assertThat(cap(STREAM.fixedWorkers(3))).isZero();
    assertThat(cap(withoutEngine)).isZero();
    assertThat(cap(WITHOUT_ENGINE)).isZero();
    assertThat(onlyError(WITHOUT_ENGINE).fix()).startsWith("Add --numWorkers=14 or fewer");
    assertThat(cap(withoutEngine.args("--autoscalingAlgorithm=THROUGHPUT_BASED"))).isEqualTo(15);
  }

  @Test
  void capIsWorkedOutAgainFromTheGraph() {
    DataflowJob job =
        DataflowJob.create().budget(5).args(OfflineDataflow.flags("--enableStreamingEngine"));
    Pipeline stream = IntentPipeline.create(job.build());
    stream.apply("Ticks", GenerateSequence.from(0));
    Pipeline hinted = IntentPipeline.create(job.build());
    hinted.apply("Large", Create.of(1).setResourceHints(ResourceHints.create().withCPUCount(16)));

    assertThat(cap(job)).isEqualTo(70);
    assertThat(sentCap(stream)).isEqualTo(30);
    assertThat(sentCap(hinted)).isEqualTo(4);
  }

  @Test
  void laterChangesInCodeCount() {
    DataflowPipelineOptions options = STREAM.args(OfflineDataflow.flags()).build();
    Pipeline pipeline = IntentPipeline.create(options);
    pipeline.apply("Ticks", GenerateSequence.from(0));

    options.setWorkerMachineType("n2-standard-8");
    assertThat(sentCap(pipeline)).isEqualTo(7);
    options.setMaxNumWorkers(900);
    assertThatThrownBy(pipeline::run).hasMessageContaining("budget-exceeded");
  }

  @Test
  void plainPipelineCannotOutgrowIt() {
    DataflowPipelineOptions options = STREAM.args(OfflineDataflow.flags()).build();
    options.setWorkerMachineType("n2-standard-8");
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply("Ticks", GenerateSequence.from(0));

    assertThatThrownBy(pipeline::run).hasMessageContaining("Write .maxWorkers(7)");
  }

  @Test
  void copyOfTheOptionsDoesNotLoseItInSilence() throws IOException {
    ObjectMapper json = new ObjectMapper();
    PipelineOptions copy =
        json.readValue(json.writeValueAsString(STREAM.build()), PipelineOptions.class);

    assertThat(Plans.rules(IntentPipeline.create(copy).plan()))
        .containsExactly("intent-not-applied");
  }

  @ParameterizedTest
  @CsvSource({
    "--experiments=disable_runner_v2, true",
    "--maxNumWorkers=14, true",
    "--experiments=use_runner_v2, false",
    "--experiments=enable_file_dynamic_sharding, false"
  })
  void shardsAreReportedWhereBeamTakesThemFromTheCap(String flag, boolean fromCap) {
    IntentPipeline pipeline =
        IntentPipeline.create(STREAM.args(OfflineDataflow.flags(flag)).build());
    pipeline
        .apply("Ticks", GenerateSequence.from(0))
        .apply("Text", ToString.elements())
        .apply("Window", Window.into(FixedWindows.of(org.joda.time.Duration.standardMinutes(1))))
        .apply("Write", TextIO.write().to("gs://my-bucket/ticks").withWindowedWrites());

    assertThat(Plans.rules(pipeline.plan()).contains("budget-file-shards")).isEqualTo(fromCap);
    assertThat(
            OfflineDataflow.capture(pipeline::run)
                .sends("Write/WriteFiles/WriteShardedBundlesToTempFiles"))
        .isEqualTo(fromCap);
  }

  @Test
  void hintsInAPlainPipelineCount() {
    Pipeline pipeline =
        Pipeline.create(
            DataflowJob.batch()
                .budget(5)
                .args(OfflineDataflow.flags("--experiments=use_runner_v2"))
                .build());
    pipeline
        .apply(Create.of(1))
        .apply(Filter.equal(1).setResourceHints(ResourceHints.create().withCPUCount(16)));

    assertThatThrownBy(pipeline::run).hasMessageContaining("Write .maxWorkers(4)");
  }

  @Test
  void plainPipelineWithOnlyItsDeclaredHintsKeepsItsCap() {
    Pipeline pipeline =
        Pipeline.create(
            DataflowJob.batch()
                .budget(5)
                .minResources(4, 16)
                .args(OfflineDataflow.flags())
                .build());
    pipeline.apply(Create.of(1));

    assertThat(sentCap(pipeline)).isEqualTo(17);
  }

  @Test
  void poolWithoutTheEngineCostsItsWorkersAndTheDisksOfItsCap() {
    DataflowJob large = WITHOUT_ENGINE.initialWorkers(10).maxWorkers(150);

    assertThat(WITHOUT_ENGINE.initialWorkers(2).maxWorkers(20).check().errors()).isEmpty();
    assertThat(large.plan().cost().toString()).contains("$6.59");
    assertThat(onlyError(large).toString()).contains("$6.59", "Write .maxWorkers(14),");
    assertThat(large.maxWorkers(14).check().errors()).isEmpty();
  }

  @Test
  void budgetDoesNotChangeWhatIsWired() {
    DataflowJob job = STREAM.threads(4).maxConcurrency(56, "Call");
    IntentPipeline pipeline = IntentPipeline.create(job.build());
    pipeline.apply("Ticks", GenerateSequence.from(0)).apply("Call", Filter.equal(1L));

    assertThat(cap(job) * 4).isEqualTo(56);
    assertThat(Plans.wiredSteps(pipeline.plan(), "inserted")).hasSize(1);
  }

  @Test
  void capForABatchJobDoesNotBuyDisksForWhatTurnsOutToBeAStream() {
    DataflowJob job =
        DataflowJob.create()
            .budget(5)
            .initialWorkers(2)
            .allow("plain-pipeline")
            .args(OfflineDataflow.flags());
    Pipeline wired = IntentPipeline.create(job.build());
    wired.apply("Ticks", GenerateSequence.from(0));
    Pipeline plain = Pipeline.create(job.budget(50).build());
    plain.apply("Ticks", GenerateSequence.from(0));

    assertThat(sentCap(wired)).isZero();
    assertThatThrownBy(() -> Team.withPolicy("maxWorkers = 20").run(plain::run))
        .hasMessageContaining("allows 707 workers");
  }

  @Test
  void limitOnCallsInAPlainPipelineCountsTheCapThatIsSent() {
    DataflowJob job =
        DataflowJob.create()
            .budget(50)
            .allow("budget-exceeded")
            .threads(1)
            .maxConcurrency(200, "Call");
    Pipeline plain =
        Pipeline.create(job.args(OfflineDataflow.flags("--enableStreamingEngine")).build());
    plain.apply("Ticks", GenerateSequence.from(0)).apply("Call", Filter.equal(1L));

    assertThatThrownBy(plain::run).hasMessageContaining("707 workers with 1 threads");
  }
}
