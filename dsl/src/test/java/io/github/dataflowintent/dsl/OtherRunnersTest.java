package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that only Dataflow reads do not stop a job that runs elsewhere. */
class OtherRunnersTest {
  private static final String[] LOCAL_VALUES = {
    "--jobName=My_Job",
    "--project=test_project",
    "--region=local",
    "--serviceAccount=me",
    "--subnetwork=none",
    "--workerMachineType=laptop",
    "--labels={\"Team\":\"Data\"}"
  };

  @Workers(max = 500)
  static class Limited {
    @MaxConcurrency(2)
    static class Call extends DoFn<Integer, Void> {
      @ProcessElement
      public void process() {}
    }
  }

  private static PipelineResult.State run(PipelineOptions options) {
    Pipeline pipeline = IntentPipeline.create(options);
    pipeline.apply(Create.of(1)).apply(ParDo.of(new Limited.Call()));
    return pipeline.run().waitUntilFinish();
  }

  @Test
  void theyAreWarningsOnANamedRunner() {
    Report report = DataflowJob.create().args(LOCAL_VALUES).args("--runner=DirectRunner").check();

    assertThat(report.findings())
        .hasSize(LOCAL_VALUES.length)
        .allMatch(finding -> finding.severity() == Severity.WARNING);
  }

  @Test
  void theyAreErrorsWhileALauncherMayStillNameTheRunner() {
    assertThat(DataflowJob.create().args(LOCAL_VALUES).check().errors())
        .hasSize(LOCAL_VALUES.length);
  }

  @Test
  void theDefaultRunnerRunsWithThemAndWithAConcurrencyLimit() {
    assertThat(run(DataflowJob.of(Limited.class).args(LOCAL_VALUES).build()))
        .isEqualTo(PipelineResult.State.DONE);
    assertThat(run(PipelineOptionsFactory.fromArgs(LOCAL_VALUES).create()))
        .isEqualTo(PipelineResult.State.DONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--update --streaming=false",
        "--numWorkers=5 --maxNumWorkers=1",
        "--maxNumWorkers=100000",
        "--streaming --sdkContainerImage=ours:1",
        "--streaming --autoscalingAlgorithm=THROUGHPUT_BASED",
        "--region=us-east1 --workerZone=europe-west1-b",
        "--experiments=use_runner_v2,disable_runner_v2"
      })
  void flagsThatClashOnDataflowRunOnANamedRunner(String line) {
    DataflowJob job = DataflowJob.create().args(line.split(" "));

    assertThat(job.check().errors()).isNotEmpty();
    assertThat(run(job.args("--runner=DirectRunner").build())).isEqualTo(PipelineResult.State.DONE);
  }

  @Test
  void clashWithIntentShowsOnAnyRunner() {
    DataflowJob job =
        DataflowJob.batch()
            .costOptimized()
            .args("--runner=DirectRunner", "--workerZone=us-east1-b");

    assertThat(job.check().errors()).extracting(Finding::rule).containsExactly("flexrs-zone");
  }

  @Test
  void concurrencyLimitThatCannotBeWiredStopsOnlyAJobForDataflow() {
    DataflowJob job = DataflowJob.batch().maxWorkers(500).threads(4).maxConcurrency(2, "Read");
    Function<String[], Report> report =
        flags -> {
          IntentPipeline pipeline = IntentPipeline.create(job.args(flags).build());
          pipeline.apply("Read", GenerateSequence.from(0).to(9));
          return pipeline.plan().report();
        };

    assertThat(report.apply(new String[] {"--runner=DirectRunner"}).errors()).isEmpty();
    assertThat(report.apply(OfflineDataflow.flags()).errors())
        .extracting(Finding::rule)
        .containsExactly("max-concurrency");
  }
}
