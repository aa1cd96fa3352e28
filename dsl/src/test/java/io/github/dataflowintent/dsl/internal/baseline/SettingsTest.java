package io.github.dataflowintent.dsl.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Plans;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings that an update must keep, and updates without a baseline. */
class SettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              --region=us-central1 | --region=europe-west1 | ERROR update-location
              --region=us-central1 --workerZone=us-central1-a --jobName=a | '' | ''
              '' | --region=us-central1 --workerZone=us-central1-a --jobName=a | ''
              --zone=us-central1-a | --workerZone=us-central1-a | ''
              --region=us-central1 --zone=us-central1-a | --region=us-central1 | WARNING update-zone-pinning
              --region=us-central1 | --workerZone=europe-west1-b | WARNING update-zone-pinning
          --workerRegion=us-east1 | --workerRegion=us-west1 | ERROR update-location
              --jobName=Orders | --jobName=orders | ''
              --jobName=a | --jobName=b --createFromSnapshot=s | ''
              --maxNumWorkers=5 --workerMachineType=n2-standard-2 | --maxNumWorkers=50 --dataflowServiceOptions=enable_streaming_engine_resource_based_billing | ''
              '' | --experiments=use_runner_v2 | WARNING update-runner
              --experiments=use_runner_v2 | '' | WARNING update-runner
              --experiments=use_runner_v2 | --experiments=use_unified_worker | ''
              '' | --experiments=enable_prime | ERROR update-prime-on
              --dataflowServiceOptions=enable_prime | '' | WARNING update-feature-off
              --region=us-central1 | --region=europe-west1 --dataflowServiceOptions=update_strategy_parallel_job_update | ''
          """)
  void changeOfFlagsHasItsGrade(String before, String after, String grade) {
    Plan plan =
        Counts.check(Counts.save(folder.resolve("a.json"), before.split(" ")), after.split(" "));
    assertThat(String.join(", ", Baselines.grades(plan))).isEqualTo(grade);
  }

  @Test
  void runnerV2IsNamedAsWhatTurnsStreamingEngineOn() {
    Path file = folder.resolve("a.json");
    Plans.explain(
        Counts.pipeline(DataflowJob.create().args("--explain", "--saveBaseline=" + file), "Count"));
    Plan plan =
        Counts.pipeline(
                DataflowJob.create().args("--experiments=use_runner_v2", "--checkBaseline=" + file),
                "Count")
            .plan();
    assertThat(plan.report().errors())
        .singleElement()
        .asString()
        .contains("update-engine-on", "use_runner_v2 turns Streaming Engine on");
  }

  @Test
  void planSaysWhatTheCheckCameTo() {
    Path file = Counts.save(folder.resolve("a.json"), "--region=us-central1");
    Function<Plan, String> outlook = plan -> Plans.json(plan).get("update").getAsString();
    assertThat(outlook.apply(Counts.check(file))).isEqualTo("NO_KNOWN_INCOMPATIBILITY");
    assertThat(outlook.apply(Counts.check(file, "--region=us-east1"))).isEqualTo("FINDINGS");
    assertThat(
            outlook.apply(Counts.check(file, "--region=us-east1", "--allowRules=update-location")))
        .isEqualTo("WAIVED");
    assertThat(outlook.apply(Counts.check("absent.json", "--allowRules=baseline-missing")))
        .isEqualTo("NOT_READ");
    assertThat(
            outlook.apply(
                Counts.check(file, "--dataflowServiceOptions=parallel_replace_job_name=old")))
        .isEqualTo("PARALLEL");
    assertThat(Counts.check(file).toString()).doesNotContainPattern("\\bcompatible");
  }

  @Test
  void batchJobIsToldThatItCannotBeUpdated() {
    Path file = folder.resolve("a.json");
    Function<String, IntentPipeline> batch =
        flag -> {
          IntentPipeline pipeline =
              IntentPipeline.create(DataflowJob.batch().args("--explain", flag + file).build());
          pipeline.apply("One", Create.of(1));
          return pipeline;
        };
    Plans.explain(batch.apply("--saveBaseline="));
    assertThat(Plans.json(batch.apply("--checkBaseline=").plan()).get("update").getAsString())
        .isEqualTo("BATCH");
    assertThat(Baselines.grades(Counts.check(file))).contains("ERROR update-other-job");
  }

  @MinResources(ramGb = 32)
  static final class Large extends DoFn<Long, Long> {
    @ProcessElement
    public void process() {}
  }

  @Test
  void updateWithoutABaselineListsWhatIntentChanged() {
    IntentPipeline pipeline =
        IntentPipeline.create(
            DataflowJob.streaming().prime().highFanOut("Ticks").update().jobName("orders").build());
    pipeline.apply("Ticks", GenerateSequence.from(0)).apply("Large", ParDo.of(new Large()));
    assertThat(Baselines.findings(pipeline.plan()))
        .singleElement()
        .asString()
        .contains(
            "update-unchecked",
            "turns Streaming Engine on",
            "to Runner v2",
            "turns Prime on",
            "renames \"Ticks\"",
            "graph_validate_only");
  }

  @Test
  void soDoesOneWhoseIntentIsFlagsOrWhoseMissingBaselineIsWaived() {
    DataflowJob update = DataflowJob.create().args("--update", "--jobName=orders");
    for (DataflowJob job :
        List.of(
            update.flags("--enableStreamingEngine"),
            update.flags("--experiments=use_runner_v2"),
            update.prime().allow("baseline-missing").args("--checkBaseline=absent.json"))) {
      assertThat(Baselines.grades(Counts.pipeline(job, "Count").plan()))
          .containsExactly("WARNING update-unchecked");
    }
  }

  @Test
  void updateInWhichIntentChangesNothingDrawsNoWarning() {
    DataflowJob update = DataflowJob.create().args("--update", "--jobName=orders");
    for (DataflowJob job :
        List.of(
            update,
            update.storageWriteApiAtLeastOnce(),
            DataflowJob.streaming()
                .args("--update", "--jobName=orders", "--enableStreamingEngine"))) {
      assertThat(Baselines.findings(Counts.pipeline(job, "Count").plan())).isEmpty();
    }
  }
}
