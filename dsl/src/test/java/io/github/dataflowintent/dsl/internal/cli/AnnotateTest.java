package io.github.dataflowintent.dsl.internal.cli;

import static io.github.dataflowintent.dsl.testing.CheckerRun.line;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.TerraformPlans;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnnotateTest {
  private static List<String> annotations(String output) {
    return output.lines().filter(text -> text.startsWith("@")).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--streaming --enableStreamingEngine --maxNumWorkers=10 --numWorkers=2 | @Streaming"
            + " @Workers(initial = 2, max = 10)",
        "--streaming | @Streaming(engine = false)",
        "--streaming --enableStreamingEngine --dataflowServiceOptions=streaming_mode_at_least_once"
            + " | @Streaming(mode = StreamingMode.AT_LEAST_ONCE)",
        "--autoscalingAlgorithm=NONE --numWorkers=3 --usePublicIps=false --region=us-east1 |"
            + " @Workers(fixed = 3) @PrivateIps @Placement(region = \"us-east1\")",
        "--flexRSGoal=COST_OPTIMIZED --workerMachineType=n2-standard-4 --diskSizeGb=50 |"
            + " @CostOptimized(flexRs = FlexRs.ON) @MachineType(\"n2-standard-4\") @Disk(sizeGb ="
            + " 50)",
        "--streaming=false --resourceHints=cpu_count=4,min_ram=16GB"
            + " --dataflowServiceOptions=max_workflow_runtime_walltime_seconds=5400 | @Batch"
            + " @MinResources(cpu = 4, ramGb = 16) @TimeLimit(minutes = 90)",
        "--streaming=false --useStorageWriteApi | @Batch @StorageWriteApi"
      })
  void flagsBecomeAnnotationsAndNoneRemains(String flags, String expected) {
    String output = line("annotate -- " + flags).output();
    assertThat(String.join(" ", annotations(output))).isEqualTo(expected);
    assertThat(output).doesNotContain("still gives");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--resourceHints=cpu_count=4 | @MinResources(cpu = 4) is left out, because in a stream it"
            + " would also set --enableStreamingEngine=true and"
            + " --experiments=enable_streaming_rightfitting.",
        "--useStorageWriteApi | @StorageWriteApi is left out, because it would also set"
            + " --storageWriteApiTriggeringFrequencySec=5.",
        "--workerMachineType=t2a-standard-2 | it would also set --experiments=use_runner_v2",
        "--experiments=enable_prime | it would also set --dataflowServiceOptions=enable_prime"
      })
  void annotationThatWouldSetMoreIsOnlyAdvice(String flag, String advice) {
    String output = line("annotate -- " + flag).output();
    assertThat(annotations(output)).isEmpty();
    assertThat(output).contains("still gives:\n//   " + flag, advice);
  }

  @Test
  void ownValuesAreNamedAndNotShown() {
    assertThat(
            line("annotate -- java shop.Orders --project=my-project --maxNumWorkers=3"
                    + " --password=hunter2 --gbek=hunter2")
                .output())
        .contains(
            "class Orders {}",
            "//   --project=my-project",
            "//   --password\n",
            "//   --gbek=<not shown>")
        .doesNotContain("hunter2");
  }

  @Test
  void templatesLaunchKeepsWhatPlacesItsLauncher() {
    String output =
        line("annotate -- gcloud dataflow flex-template run a"
                + " --template-file-gcs-location=gs://specs/a --region=us-east1"
                + " --disable-public-ips --max-workers=3")
            .output();
    assertThat(annotations(output)).contains("@Workers(max = 3)", "@PrivateIps");
    assertThat(output)
        .contains(
            "built again from this class",
            "no others:\n//   --max-workers=3\n\n",
            "//   --region=us-east1",
            "//   --disable-public-ips");
  }

  @Test
  void terraformKeepsWhatWouldReplaceARunningJob() {
    JsonObject plan =
        TerraformPlans.of(
            List.of(
                TerraformPlans.resource(
                    TerraformPlans.FLEX,
                    "a",
                    "max_workers: 7, num_workers: 3, enable_streaming_engine: true, machine_type:"
                        + " 'n2-standard-4', parameters: {streaming: 'true'}",
                    "")));
    assertThat(
            CheckerRun.withInput(plan.toString(), List.of("annotate", "--terraform", "-")).output())
        .containsSubsequence(
            "can drop",
            "machine_type",
            "still gives",
            "enable_streaming_engine = true",
            "max_workers = 7",
            "num_workers = 3");
  }

  @Test
  void whatTheAnnotationsWillRefuseIsSaid() {
    assertThat(line("annotate -- --streaming=false --useStorageWriteApi").output())
        .contains(
            "an unbounded source will be refused", "rejected rows nothing reads will be refused");
  }

  @Test
  void launchWithErrorsSaysSo() {
    Command run = line("annotate -- --maxNumWorkers=9000 --diskSizeGb=50");
    assertThat(run.status()).isEqualTo(1);
    assertThat(annotations(run.output())).containsExactly("@Disk(sizeGb = 50)");
    assertThat(run.output()).contains("[dataflow:workers-limit]", "//   --maxNumWorkers=9000\n");
  }
}
