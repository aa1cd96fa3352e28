package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.runners.dataflow.DataflowRunner;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DataflowJobTest {
  private static final DataflowJob JOB = DataflowJob.create();

  static List<String> rules(JobBuilder<?> job) {
    return job.check().findings().stream().map(Finding::rule).toList();
  }

  @Test
  void commandLineBeatsSettersBeatConfigBeatsIntentInAnyOrder() {
    Map<String, String> config = Map.of("dataflow.region", "us-east1");
    assertThat(JOB.config(config).placement("us-west1").toArgs())
        .containsExactly("--region=us-east1");
    assertThat(JOB.region("us-east4").config(config).toArgs()).containsExactly("--region=us-east4");
    assertThat(JOB.args("--region=us-east5").region("us-east4").toArgs())
        .containsExactly("--region=us-east5");
  }

  @Test
  void listsAndLabelsMergeByKeyAndReachBeamMutable() {
    DataflowPipelineOptions options =
        JOB.flags("--experiments=upload_graph,shuffle_mode=appliance")
            .minResources(4, 16)
            .prime()
            .label("team", "data")
            .label("tier", "dev")
            .args("--experiments=shuffle_mode=service", "--labels={\"tier\":\"prod\"}")
            .build();
    ExperimentalOptions.addExperiment(options, "more");
    options.getDataflowServiceOptions().add("more");
    options.getLabels().put("more", "");
    options.as(ResourceHintsOptions.class).getResourceHints().add("more");

    assertThat(options.getExperiments())
        .containsExactly("upload_graph", "shuffle_mode=service", "more");
    assertThat(options.getLabels()).isEqualTo(Map.of("team", "data", "tier", "prod", "more", ""));
    assertThat(options.as(ResourceHintsOptions.class).getResourceHints())
        .containsExactly("cpu_count=4", "min_ram=16GB", "more");
  }

  @Test
  void eachCallLeavesTheEarlierValueAlone() {
    DataflowJob base = DataflowJob.batch();
    assertThat(base.maxWorkers(3).toArgs()).contains("--maxNumWorkers=3");
    assertThat(base.toArgs()).containsExactly("--streaming=false");
  }

  static Stream<DataflowJob> defeats() {
    return Stream.of(
        DataflowJob.batch().args("--streaming"),
        DataflowJob.streaming().args("--streaming=false"),
        DataflowJob.streaming().args("--enableStreamingEngine=false"),
        DataflowJob.streaming().args("--experiments=streaming_mode_at_least_once"),
        JOB.minRamGb(16).args("--resourceHints=min_ram=8GB"),
        JOB.privateIps().config(Map.of("dataflow.usePublicIps", "true")),
        JOB.prime().args("--experiments=enable_prime=false"),
        JOB.costOptimized(FlexRs.ON).args("--flexRSGoal=SPEED_OPTIMIZED"),
        JOB.costOptimized(FlexRs.OFF).args("--flexRSGoal=COST_OPTIMIZED"),
        JOB.fixedWorkers(3).args("--numWorkers=0"),
        JOB.minResources(4, 16).memoryIntensive(4000).args("--numberOfWorkerHarnessThreads=0"),
        JOB.fixedWorkers(3).args("--autoscalingAlgorithm=THROUGHPUT_BASED"));
  }

  @ParameterizedTest
  @MethodSource("defeats")
  void noLaterSourceDefeatsIntent(DataflowJob job) {
    assertThat(job.allow("intent-defeated").check().errors())
        .extracting(Finding::rule)
        .contains("intent-defeated");
  }

  @Test
  void buildThrowsEveryErrorInTheUsersOwnTerms() {
    assertThatThrownBy(
            () ->
                JOB.costOptimized()
                    .prime()
                    .zone("us-east1-b")
                    .onDataflow()
                    .args("--jobName=a_b")
                    .build())
        .isInstanceOf(InvalidJobException.class)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(
            "[dataflow:flexrs-prime] .prime() conflicts with .costOptimized()",
            "[dataflow:flexrs-zone] .zone(\"us-east1-b\")",
            "Fix: Write .costOptimized(FlexRs.OFF)",
            "Fix: Write --jobName=a-b.");
  }

  @Test
  void waiversLiftARuleButNeverAMalformedValue() {
    assertThat(rules(JOB.maxWorkers(5000).allow("workers-limit"))).isEmpty();
    assertThat(rules(JOB.maxWorkers(5000).args("--allowRules=zone-pinned,workers-limit")))
        .isEmpty();
    assertThat(rules(JOB.maxWorkers(-1).allow("number-out-of-range")))
        .containsExactly("number-out-of-range", "waiver-refused");
  }

  @Test
  void nullFromAnUnsetVariableIsAFinding() {
    assertThat(
            List.of(
                JOB.project(null),
                JOB.disk((DiskType) null),
                JOB.disk(50, null),
                DataflowJob.streaming(null).maxWorkers(1),
                DataflowJob.streaming().maxWorkers(1).costOptimized(null)))
        .map(DataflowJobTest::rules)
        .containsOnly(List.of("value-empty"));
  }

  @Test
  void explainsEachSettingWithItsOriginAndReason() {
    assertThat(
            JOB.costOptimized()
                .minResources(4, 16)
                .maxWorkers(30)
                .args("--region=us-east1")
                .explain())
        .containsPattern(
            "--workerMachineType=n2-standard-4 +from .minResources\\(4, 16\\): FlexRS takes no")
        .containsPattern("--region=us-east1 +from the command line")
        .contains("120 vCPUs and 480 GB in all");
  }

  @Test
  void runsLocallyUntilToldOtherwise() {
    assertThat(DataflowJob.batch().build().getRunner().getSimpleName()).isEqualTo("DirectRunner");
    assertThat(DataflowJob.batch().onDataflow().build().getRunner())
        .isEqualTo(DataflowRunner.class);
    assertThat(DataflowJob.batch().build().getAppName()).isEqualTo("DataflowJobTest");
  }

  @io.github.dataflowintent.annotations.Batch
  static class Nightly {}

  @Test
  void configForOnePipelineBeatsConfigForAll() {
    Map<String, String> config =
        Map.of(
            "dataflow.maxNumWorkers", "5",
            "dataflow.Nightly.maxNumWorkers", " 7 ",
            "dataflow.Other.maxNumWorkers", "nonsense",
            "server.port", "8080");
    assertThat(DataflowJob.of(Nightly.class).config(config).toArgs())
        .containsExactly("--maxNumWorkers=7", "--streaming=false");
  }

  @Test
  void misspeltConfigKeyShowsTheRightOne() {
    assertThat(rules(JOB.config(Map.of("dataflow.labels.team", "data"))))
        .containsExactly("flag-spelling");
    assertThat(
            DataflowJob.of(Nightly.class)
                .config(Map.of("dataflow.Nightly.max-workers", "5"))
                .check()
                .errors())
        .extracting(Finding::fix)
        .containsExactly("Write dataflow.Nightly.maxNumWorkers=5.");
  }

  @Test
  void activeProfileOverridesAndUnsetsKeys() {
    DataflowJob job =
        JOB.config(
            Map.of(
                "dataflow.maxNumWorkers", "50",
                "dataflow.network", "shop",
                "%dev.dataflow.maxNumWorkers", "2",
                "%dev.dataflow.network", "",
                "%test.dataflow.region", "us-east1"));

    assertThat(job.toArgs()).containsExactly("--maxNumWorkers=50", "--network=shop");
    assertThat(job.config(Map.of("mp.config.profile", "dev")).toArgs())
        .containsExactly("--maxNumWorkers=2");
  }
}
