package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.dataflow.model.FlexTemplateRuntimeEnvironment;
import com.google.api.services.dataflow.model.LaunchFlexTemplateRequest;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.annotations.Allow;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.dsl.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.io.gcp.firestore.FirestoreOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlexLaunchTest {
  private static final String TEMPLATE = "gs://my-bucket/orders.json";
  private static final String HOSTILE =
      "a b, 'c' \"d\" $(touch ran) `touch ran` ${HOME} %{x} ~ \\ \n;é";
  private static final DataflowJob JOB =
      DataflowJob.streaming(StreamingMode.AT_LEAST_ONCE)
          .minResources(4, 16)
          .privateIps()
          .confidentialVm()
          .disk(40)
          .launcherMachineType("e2-standard-8")
          .onDataflow()
          .project("my-project")
          .region("europe-west4")
          .jobName("My-Orders")
          .initialWorkers(17)
          .maxWorkers(31)
          .network("shop-net")
          .serviceAccount("runner@example.com")
          .tempLocation("gs://scratch/temp")
          .label("team", "data")
          .args("--query=" + HOSTILE, "--limit=9");

  @TempDir Path folder;

  /** Runs the command in a real shell, in which gcloud is a script that records its arguments. */
  private List<String> argumentsOf(String command) throws IOException {
    Path gcloud = Files.writeString(folder.resolve("gcloud"), "#!/bin/sh\nprintf '%s\\0' \"$@\"\n");
    assertThat(gcloud.toFile().setExecutable(true)).isTrue();
    Files.writeString(folder.resolve("launch.sh"), command);
    ProcessBuilder shell = new ProcessBuilder("/bin/sh", "launch.sh").directory(folder.toFile());
    shell.environment().put("PATH", folder.toString());
    return List.of(Command.run(shell).output().split("\0"));
  }

  @Test
  void gcloudGetsEachSettingOnceAndTextAsText() throws IOException {
    assertThat(argumentsOf(JOB.toFlexLaunch(TEMPLATE).gcloudCommand()))
        .containsExactly(
            "dataflow",
            "flex-template",
            "run",
            "my-orders",
            "--template-file-gcs-location=" + TEMPLATE,
            "--project=my-project",
            "--region=europe-west4",
            "--launcher-machine-type=e2-standard-8",
            "--num-workers=17",
            "--max-workers=31",
            "--network=shop-net",
            "--service-account-email=runner@example.com",
            "--temp-location=gs://scratch/temp",
            "--enable-streaming-engine",
            "--disable-public-ips",
            "--additional-experiments=enable_confidential_compute,streaming_mode_at_least_once,enable_streaming_rightfitting",
            "--additional-user-labels=team=data",
            "--additional-pipeline-options=diskSizeGb=40",
            "--additional-pipeline-options=resourceHints=cpu_count=4",
            "--additional-pipeline-options=resourceHints=min_ram=16GB",
            "--additional-pipeline-options=streaming=true",
            "--parameters=^<1>^limit=9<1>query=" + HOSTILE);
  }

  @Test
  void gcloudUpdatesWithRenames() throws IOException {
    DataflowJob job =
        DataflowJob.streaming()
            .jobName("orders")
            .update()
            .args("--transformNameMapping={\"Old, slow\":\"New\"}");
    assertThat(argumentsOf(job.toFlexLaunch(TEMPLATE).gcloudCommand()))
        .contains("--update", "--transform-name-mappings=^~^Old, slow=New");
  }

  @Test
  void terraformInterpolatesNothing() {
    JsonObject job =
        JsonParser.parseString(JOB.toFlexLaunch(TEMPLATE).terraformJson())
            .getAsJsonObject()
            .getAsJsonObject("resource")
            .getAsJsonObject("google_dataflow_flex_template_job")
            .getAsJsonObject("my_orders");
    assertThat(job.getAsJsonObject("parameters").get("query").getAsString())
        .contains("$(touch ran)", " $${HOME} %%{x} ");
    assertThat(job.get("max_workers").getAsInt()).isEqualTo(31);
    assertThat(job.get("ip_configuration").getAsString()).isEqualTo("WORKER_IP_PRIVATE");
    assertThat(job.get("provider").getAsString()).isEqualTo("google-beta");
  }

  @Test
  void requestBodyHasOnlyFieldsThatGooglesClientKnows() throws IOException {
    DataflowJob flexRs =
        DataflowJob.batch()
            .costOptimized()
            .minCpu(8)
            .jobName("a")
            .region("us-east1")
            .subnetwork("regions/us-east1/subnetworks/s")
            .stagingLocation("gs://aa/b")
            .kmsKey("projects/p/locations/us-east1/keyRings/r/cryptoKeys/k")
            .args("--workerRegion=us-east1", "--sdkContainerImage=a:1");
    DataflowJob pinned =
        DataflowJob.streaming()
            .fixedWorkers(2)
            .region("us-east1")
            .zone("us-east1-b")
            .jobName("a")
            .update()
            .args("--transformNameMapping={\"a\":\"b\"}");
    for (DataflowJob job : List.of(JOB, flexRs, pinned)) {
      LaunchFlexTemplateRequest request = request(job);
      assertThat(request.getUnknownKeys()).isEmpty();
      assertThat(request.getLaunchParameter().getUnknownKeys()).isEmpty();
      assertThat(request.getLaunchParameter().getEnvironment().getUnknownKeys()).isEmpty();
    }
    assertThat(request(JOB).getLaunchParameter().getParameters()).containsEntry("query", HOSTILE);
    FlexTemplateRuntimeEnvironment environment =
        request(flexRs).getLaunchParameter().getEnvironment();
    assertThat(environment.getFlexrsGoal()).isEqualTo("FLEXRS_COST_OPTIMIZED");
    assertThat(environment.getMachineType()).isEqualTo("n2-standard-8");
    assertThat(environment.getAdditionalPipelineOptions()).containsExactly("streaming=false");
  }

  private static LaunchFlexTemplateRequest request(DataflowJob job) throws IOException {
    return GsonFactory.getDefaultInstance()
        .fromString(job.toFlexLaunch(TEMPLATE).requestBody(), LaunchFlexTemplateRequest.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "e2-standard-8",
        "17",
        "31",
        "shop-net",
        "runner@",
        "scratch",
        "confidential",
        "at_least_once",
        "16GB",
        "40",
        "team"
      })
  void eachValueAppearsOnceInEachForm(String value) {
    FlexLaunch launch = JOB.toFlexLaunch(TEMPLATE);
    assertThat(List.of(launch.gcloudCommand(), launch.terraformJson(), launch.requestBody()))
        .allSatisfy(text -> assertThat(text).containsOnlyOnce(value));
  }

  @Test
  void argsRoundTripWithOwnValuesAndWaivers() {
    String[] args = JOB.allow("auto-vm-off").toArgs();
    assertThat(args).contains("--query=" + HOSTILE, "--allowRules=auto-vm-off");
    assertThat(DataflowJob.create().args(args).toArgs()).containsExactly(args);
  }

  @Test
  void whatCannotBeSaidIsRefused() {
    assertThatThrownBy(() -> JOB.maxWorkers(1).toFlexLaunch(TEMPLATE))
        .hasMessageContaining("workers-order");
    assertThatThrownBy(() -> JOB.toFlexLaunch("orders.json"))
        .hasMessageContainingAll("not-exportable", "gs://");
    assertThatThrownBy(() -> DataflowJob.batch().toFlexLaunch(TEMPLATE))
        .hasMessageContaining("needs a job name");
    assertThatThrownBy(() -> JOB.update().toFlexLaunch(TEMPLATE).terraformJson())
        .hasMessageContaining("no update setting");
  }

  @Allow("zone-pinned")
  static class Waiving {}

  @Test
  void onlyWaiversThatTheClassLacksAreExported() {
    DataflowJob job =
        DataflowJob.of(Waiving.class).project("my-project").region("us-east1").jobName("a");

    assertThat(job.toFlexLaunch("gs://my-bucket/a.json").requestBody())
        .doesNotContain("allowRules");
    assertThat(job.allow("machine-pinned").toFlexLaunch("gs://my-bucket/a.json").requestBody())
        .contains("allowRules=machine-pinned");
  }

  @ParameterizedTest
  @CsvSource({
    "--tempLocation=/tmp/beam, bucket-path",
    "--stagingLocation=staging, bucket-path",
    "--tempLocation=/tmp/beam --gcpTempLocation=gs://scratch/temp, bucket-path",
    "--stagingLocation=gs://scratch, bucket-path",
    "--runner=DirectRunner --tempLocation=/tmp/beam, bucket-path",
    "--runner=DirectRunner --subnetwork=shop, subnetwork-format"
  })
  void exportIsJudgedAsALaunchOnDataflowWhateverTheRunner(String flags, String rule) {
    assertThatThrownBy(
            () -> DataflowJob.batch().jobName("a").args(flags.split(" ")).toFlexLaunch(TEMPLATE))
        .hasMessageContaining("[dataflow:" + rule + "]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--workerZone=%s-b",
        "--zone=%s-b",
        "--workerRegion=%s",
        "--subnetwork=regions/%s/subnetworks/s",
        "--dataflowKmsKey=projects/p/locations/%s/keyRings/r/cryptoKeys/k"
      })
  void withoutARegionTheRestMustSuitGcloudsDefault(String flag) {
    DataflowJob job = DataflowJob.batch().jobName("a");
    assertThatThrownBy(() -> job.args(String.format(flag, "europe-west1")).toFlexLaunch(TEMPLATE))
        .hasMessageContainingAll("europe-west1", "us-central1");
    assertThat(job.args(String.format(flag, "us-central1")).toFlexLaunch(TEMPLATE).gcloudCommand())
        .doesNotContain("--region");
  }

  public interface StoreOptions extends FirestoreOptions {
    String getCollection();

    void setCollection(String name);
  }

  public interface PlainOptions extends PipelineOptions {
    String getCollection();

    void setCollection(String name);
  }

  @Test
  void onlyWhatTheMetadataListsIsAParameter() throws IOException {
    DataflowJob job =
        DataflowJob.batch().jobName("a").args("--firestoreDb=orders", "--collection=open");
    for (DataflowJob typed :
        List.of(job, job.usesOptions(StoreOptions.class), job.usesOptions(PlainOptions.class))) {
      assertThat(request(typed).getLaunchParameter().getParameters())
          .containsOnlyKeys("collection");
      assertThat(
              request(typed).getLaunchParameter().getEnvironment().getAdditionalPipelineOptions())
          .contains("firestoreDb=orders");
    }
  }

  @Test
  void terraformDrainsWhateverMayBeAStream() {
    assertThat(List.of(JOB, DataflowJob.create().jobName("a")))
        .allSatisfy(
            job ->
                assertThat(job.toFlexLaunch(TEMPLATE).terraformJson())
                    .contains("\"on_delete\": \"drain\""));
    assertThat(DataflowJob.batch().jobName("a").toFlexLaunch(TEMPLATE).terraformJson())
        .doesNotContain("on_delete");
  }

  @Test
  void terraformWouldLoseAJobThatFlexRsQueues() {
    DataflowJob job = DataflowJob.batch().costOptimized().jobName("a");
    assertThatThrownBy(() -> job.toFlexLaunch(TEMPLATE).terraformJson())
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining("[dataflow:terraform-flexrs] .costOptimized()");
    assertThat(job.toFlexLaunch(TEMPLATE).gcloudCommand()).contains("--flexrs-goal");
    assertThat(job.allow("terraform-flexrs").toFlexLaunch(TEMPLATE).terraformJson())
        .contains("flexRSGoal=COST_OPTIMIZED")
        .doesNotContain("allowRules");
  }
}
