package io.github.dataflowintent.dsl.internal.cli;

import static io.github.dataflowintent.dsl.testing.CheckerRun.line;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GcloudTest {
  private static final String FLEX =
      "gcloud dataflow flex-template run orders --template-file-gcs-location=gs://specs/orders.json"
          + " --region=us-east1 ";
  private static final String CLASSIC =
      "gcloud dataflow jobs run orders --gcs-location gs://specs/orders --region us-east1 ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        FLEX
            + "--max-workers 9000 --max-workers=5 --num-workers 2 -q --format json"
            + " --no-disable-public-ips",
        "/opt/sdk/bin/gcloud --project my-project --quiet beta dataflow flex-template run --region"
            + " us-east1 orders --template-file-gcs-location gs://specs/a.json",
        FLEX + "--parameters ^~^query=a,maxNumWorkers=0~maxNumWorkers=6",
        FLEX
            + "--parameters"
            + " region=EU,project=Apollo,labels=a,zone=cold,update=daily,input_topic=t,start-date=1,workerMachineType=,",
        FLEX
            + "--additional-pipeline-options=resourceHints=min_ram=16GB"
            + " --additional-pipeline-options=resourceHints=cpu_count=4",
        FLEX
            + "--additional-experiments=streaming_mode_at_least_once"
            + " --dataflow-kms-key=projects/p/locations/us-east1/keyRings/r/cryptoKeys/k",
        FLEX + "--max-workers=5 --parameters maxNumWorkers=5",
        "gcloud dataflow jobs run Stock_Load --gcs-location gs://specs/a --staging-location"
            + " gs://my-bucket"
      })
  void workingLaunchDrawsNothing(String command) {
    assertThat(line("check -- " + command).output())
        .contains("No findings.", "1 job, none with errors.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        FLEX
            + "--num-workers 4 --max-workers 3 | orders: ERROR [dataflow:workers-order]"
            + " --num-workers=4 is above the cap of 3 from --max-workers=3. Fix: Write"
            + " --num-workers=3,",
        FLEX + "--max-workers=many | --max-workers=many is not a whole number",
        FLEX
            + "--flexrs-goal COST_OPTIMIZED --worker-zone us-east1-b | Remove"
            + " --flexrs-goal=COST_OPTIMIZED, or remove --worker-zone=us-east1-b.",
        FLEX
            + "--worker-machine-type=n4-standard-8 --parameters ^~^a=1,2~workerDiskType=pd-ssd |"
            + " --parameters=workerDiskType=pd-ssd is not supported on"
            + " --worker-machine-type=n4-standard-8",
        FLEX
            + "--additional-user-labels=Team=a | --additional-user-labels=Team=a is not a valid"
            + " label",
        FLEX
            + "--additional-pipeline-options=resourceHints=min_ram=lots |"
            + " --additional-pipeline-options=resourceHints=min_ram=lots",
        FLEX + "--temp-location=/tmp | --temp-location=/tmp is not on Cloud Storage",
        CLASSIC + "--zone europe-west1-b | --zone=europe-west1-b is not in --region=us-east1",
        "gcloud dataflow jobs run a --gcs-location gs://specs/a --worker-zone europe-west1-b | is"
            + " not in gcloud's default region us-central1. Workers outside the job's region are"
            + " not supported. Fix: Write --region=europe-west1,",
        "gcloud dataflow flex-template run stock_load --template-file-gcs-location gs://specs/a |"
            + " Write the job name stock-load.",
        FLEX + "--max-num-workers 5 | Write --max-workers instead.",
        FLEX + "--max-worker=5 | Write --max-workers instead.",
        FLEX
            + "--disk-size-gb=50 | Write --additional-pipeline-options=diskSizeGb=<value> instead.",
        FLEX
            + "--enable-streaming-engine=true | gcloud takes no value for"
            + " --enable-streaming-engine.",
        FLEX + "--flexrs-goal=cost | Write one of COST_OPTIMIZED, SPEED_OPTIMIZED.",
        FLEX + "--network --max-workers=3 | --network has no value",
        FLEX + "--service-account-email= | --service-account-email has no value",
        FLEX + "--parameters a=1 --parameters a=2 | given twice in --parameters",
        FLEX + "--transform-name-mappings a=b | without --update",
        "gcloud dataflow jobs run a | gcloud needs --gcs-location.",
        "gcloud dataflow jobs run --gcs-location=specs/a | gcloud needs the job's name."
      })
  void errorIsInGcloudsSpelling(String command, String finding) {
    Command run = line("check -- " + command);
    assertThat(run.status()).as(run.output()).isEqualTo(1);
    assertThat(run.output()).contains(finding).doesNotContain("maxNumWorkers");
  }

  @Test
  void whatAScriptLeavesInItsWordsIsNamed() {
    assertThat(line("check -- " + FLEX, "--network=shop\r").output())
        .contains(
            "ERROR [dataflow:launch-refused] The value of --network has a space or a line break");
    assertThat(line("check -- " + FLEX, " ").output()).contains("an empty word follows --region");
    assertThat(line("check -- " + FLEX, "--parameters", "a=1, b=2").output())
        .contains("WARNING [dataflow:launch-doubtful] A name in --parameters has a space");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--parameters password=hunter2",
        "--parameters password=a,hunter2",
        "--parameters password=a hunter2",
        "--parameters max_num_workers=hunter2,project=hunter2,gbek=hunter2",
        "--additional-pipeline-options=token=hunter2 --additional-pipeline-options=gbek=hunter2",
        "--max-num-workers hunter2",
        "--token=hunter2"
      })
  void parameterIsNeverPrinted(String flags) {
    assertThat(List.of("check", "check --json", "annotate"))
        .allSatisfy(
            command ->
                assertThat(line(command + " -- " + FLEX + flags).output())
                    .isNotBlank()
                    .doesNotContain("hunter2"));
  }

  @Test
  void whatHoldsOnlyForJavaIsNoErrorInATemplateOfAnySdk() {
    Command arm =
        line(
            "check -- "
                + FLEX
                + "--parameters streaming=true --worker-machine-type t2a-standard-2"
                + " --staging-location gs://my-bucket");
    assertThat(arm.status()).isZero();
    assertThat(arm.output())
        .contains(
            "WARNING [dataflow:runner-v2-required]",
            "Add --additional-experiments=use_runner_v2.",
            "Add --enable-streaming-engine.",
            "WARNING [dataflow:bucket-path]");
  }

  @Test
  void streamingEngineOrAnUpdateSuggestsAStreamButProvesNone() {
    assertThat(line("check -- " + FLEX + "--enable-streaming-engine").output())
        .contains(
            "with 100 workers",
            "a month",
            "it is priced as the stream that --enable-streaming-engine suggests");
    assertThat(
            line("check -- "
                    + FLEX
                    + "--update --additional-experiments=enable_dynamic_thread_scaling")
                .output())
        .contains("WARNING [dataflow:thread-scaling-streaming]", "none with errors");
    assertThat(line("check -- " + FLEX).output())
        .contains("it is priced as a batch job, but may be a stream");
  }

  @Test
  void settingThatIsGivenTwiceIsJudgedBothWays() {
    assertThat(
            line("check -- " + CLASSIC + "--max-workers=9000 --parameters maxNumWorkers=5")
                .output())
        .contains(
            "ERROR [dataflow:workers-limit] --max-workers=9000",
            "one value in --max-workers,",
            "with 9000 workers");
    assertThat(
            line("check -- " + FLEX + "--max-workers=5 --parameters max_num_workers=9000").output())
        .contains("max_num_workers may be an option of another SDK");
    assertThat(
            line("check -- " + FLEX + "--max-workers=5 --parameters maxNumWorkers=9000").output())
        .contains(
            "ERROR [dataflow:workers-limit] --parameters=maxNumWorkers=9000",
            "WARNING [dataflow:launch-doubtful]");
  }

  @Test
  void policyAsksForGcloudsFlagsAndIsNamedWithTheCost() {
    String policy =
        CheckerRun.policy("maxWorkers = 20\nprivateIps = true\nrequiredLabels = team, unit");
    assertThat(line("check --policy " + policy + " -- " + CLASSIC).output())
        .contains(
            "Add --max-workers=20.",
            "Add --disable-public-ips.",
            "Add --additional-user-labels=team=<value> and --additional-user-labels=unit=<value>.",
            "an hour with 2000 workers.",
            "The team's policy is " + policy);
    assertThat(
            line("check --policy " + policy + " -- " + FLEX + "--parameters max_num_workers=5")
                .output())
        .contains("max_num_workers may be an option of another SDK", "Cost: Not known")
        .doesNotContain("maxWorkers = 20");
    assertThat(
            line("check --policy "
                    + policy
                    + " -- "
                    + FLEX
                    + "--parameters use_public_ips=true,max_num_workers=")
                .output())
        .contains("privateIps = true", "maxWorkers = 20");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcloud dataflow jobs list",
        "gcloud dataflow flex-template build gs://a/b",
        "gcloud dataflow yaml run a",
        "gcloud",
        FLEX + "--flags-file=flags.yaml",
        FLEX + "--from-a-later-gcloud=1"
      })
  void whatCannotBeReadIsWrongUsage(String command) {
    assertThat(line("check -- " + command).status()).isEqualTo(2);
  }
}
