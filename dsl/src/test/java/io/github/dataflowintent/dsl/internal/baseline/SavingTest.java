package io.github.dataflowintent.dsl.internal.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.InvalidJobException;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.LoopbackGoogle;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavingTest {
  private static final String EARLIER = "the baseline of the running job";

  private Path folder;
  private Path file;
  private String save;

  @BeforeEach
  void writeAnEarlierBaseline(@TempDir Path temporary) throws IOException {
    folder = temporary;
    file = Files.writeString(folder.resolve("orders.json"), EARLIER);
    save = "--saveBaseline=" + file;
  }

  private static IntentPipeline sentTo(LoopbackGoogle google, String... flags) {
    return Counts.pipeline(DataflowJob.streaming().args(google.flags(flags)), "Count");
  }

  @Test
  void submissionWritesWhatExplainDoesAndLeavesNoOtherFile() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      google.jobGoesThrough("JOB_STATE_PENDING");
      sentTo(google, save).run();
      assertThat(google.jobs()).singleElement().asString().doesNotContain("aseline");
    }
    assertThat(folder.toFile().list()).containsExactly("orders.json");
    assertThat(file)
        .hasSameBinaryContentAs(
            Counts.save(folder.resolve("new folder/a b.json"), "--region=us-central1"));
  }

  @ParameterizedTest
  @CsvSource({
    "--update, JOB_STATE_RUNNING, true",
    "--update, JOB_STATE_RESOURCE_CLEANING_UP JOB_STATE_FAILED, false",
    "--update, JOB_STATE_CANCELLED, false",
    "--experiments=create_or_update_job, JOB_STATE_FAILED, false"
  })
  void updateIsSavedOnlyOnceDataflowHasTakenIt(String update, String outcome, boolean saved)
      throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      google.jobGoesThrough(("JOB_STATE_PENDING " + outcome).split(" "));
      sentTo(google, save, update, "--jobName=running").run();
    }
    assertThat(Files.readString(file).equals(EARLIER)).isEqualTo(!saved);
  }

  @Test
  void linkIsWrittenThrough() throws IOException {
    Path link = Counts.save(Files.createSymbolicLink(folder.resolve("current.json"), file));
    assertThat(link).isSymbolicLink();
    assertThat(file).content().contains("baselineVersion");
  }

  @Test
  void newJobThatHasAlreadyFailedSavesNothing() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      google.jobGoesThrough("JOB_STATE_FAILED");
      sentTo(google, save).run();
    }
    assertThat(file).hasContent(EARLIER);
  }

  @Test
  void launchThatThrowsSavesNothing() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      assertThatThrownBy(sentTo(google, save, "--update", "--jobName=absent")::run)
          .hasMessageContaining("Could not find running job");
    }
    assertThat(file).hasContent(EARLIER);
  }

  @Test
  void refusedJobSavesNothingEvenUnderExplain() {
    for (String explain : List.of("--explain", "")) {
      IntentPipeline pipeline = Counts.offline(save, explain, "--checkBaseline=" + file);
      Console.of(
          () -> assertThatThrownBy(pipeline::run).hasMessageContaining("baseline-unreadable"));
    }
    assertThat(file).hasContent(EARLIER);
  }

  @Test
  void neitherAPlanNorADryRunSaves() {
    assertThat(Counts.offline(save).plan().report().hasErrors()).isFalse();
    assertThat(DryRun.of(() -> Counts.offline(save, "--explain").run()).report().hasErrors())
        .isFalse();
    assertThat(file).hasContent(EARLIER);
  }

  @Test
  void validatedUpdateSavesNothingAndSaysSo() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      IntentPipeline pipeline =
          sentTo(
              google,
              save,
              "--update",
              "--jobName=running",
              "--dataflowServiceOptions=graph_validate_only");
      assertThat(Baselines.grades(pipeline.plan())).containsExactly("WARNING baseline-not-saved");
      pipeline.run();
      assertThat(google.jobs()).hasSize(1);
    }
    assertThat(file).hasContent(EARLIER);
  }

  @Test
  void updateThatIsOnlyPreviewedOrWrittenAsATemplateSavesNothing() throws IOException {
    String running = Files.readString(Counts.save(file));
    String[] deployment = {"--update", "--jobName=counts", save, "--checkBaseline=" + file};

    assertThat(
            Console.of(
                Counts.pipeline(DataflowJob.streaming().args(deployment).args("--explain"), "Count")
                    ::run))
        .contains("baseline-not-saved");
    OfflineDataflow.capture(Counts.offline(deployment)::run);
    assertThat(file).hasContent(running);
    assertThatThrownBy(
            () ->
                DataflowJob.streaming()
                    .usesOptions(PipelineOptions.class)
                    .args(deployment)
                    .toFlexLaunch("gs://my-bucket/t.json"))
        .hasMessageContaining("before Dataflow has taken the job");
  }

  @Test
  void localRunSavesNothingAndSaysSo() {
    IntentPipeline pipeline = IntentPipeline.create(DataflowJob.create().args(save).build());
    pipeline.apply("One", Create.of(1));
    assertThat(Baselines.grades(pipeline.plan())).containsExactly("WARNING baseline-not-saved");
    assertThat(pipeline.run().waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
    assertThat(file).hasContent(EARLIER);
  }

  @Test
  void fileThatCannotBeWrittenStopsTheLaunchBeforeThereIsAJob() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      for (Object path :
          List.of(folder, file.resolve("inner.json"), "nowhere://bucket/orders.json")) {
        assertThatThrownBy(sentTo(google, "--saveBaseline=" + path)::run)
            .isInstanceOf(InvalidJobException.class)
            .hasMessageContaining("baseline-unwritable");
      }
      assertThat(google.jobs()).isEmpty();
    }
  }

  @Test
  void writeThatFailsAfterTheSubmissionSaysThatTheJobExists() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      IntentPipeline pipeline = sentTo(google, "--saveBaseline=" + folder.resolve("n".repeat(300)));
      assertThatThrownBy(pipeline::run)
          .hasMessageContainingAll("job-1 was submitted", "could not be written");
    }
    assertThat(folder.toFile().list()).containsExactly("orders.json");
  }

  @Test
  void oneFileOnCloudStorageIsCheckedAndThenReplaced() throws IOException {
    String[] both = {
      "--checkBaseline=gs://my-bucket/orders.json", "--saveBaseline=gs://my-bucket/orders.json"
    };
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      DataflowJob job = DataflowJob.streaming().args(google.flags(both));
      assertThat(Baselines.grades(Counts.pipeline(job, "Count").plan()))
          .containsExactly("ERROR baseline-missing");
      Counts.pipeline(job.allow("baseline-missing"), "Count").run();

      String mapping = Baselines.mappingFlags(Counts.pipeline(job, "Tally").plan()).get(0);
      Counts.pipeline(job.args(mapping), "Tally").run();
      assertThat(new String(google.objects().get("orders.json"), UTF_8)).contains("\"Tally\"");
      assertThat(Counts.pipeline(job, "Tally").plan().toString())
          .contains("no known incompatibility");
    }
  }

  @Test
  void secondAttemptSeesTheJobThatTheFirstOneDid() throws IOException {
    Path deployed = folder.resolve("deployed.json");
    DataflowJob job =
        DataflowJob.streaming().highFanOut("Ticks").jobName("counts").args(OfflineDataflow.flags());
    Plans.explain(Counts.pipeline(job.args("--explain", "--saveBaseline=" + deployed), "Count"));

    IntentPipeline pipeline =
        Counts.pipeline(job.args(save, "--checkBaseline=" + deployed), "Count");
    for (int attempt = 0; attempt < 2; attempt++) {
      OfflineDataflow.capture(pipeline::run);
      assertThat(Baselines.findings(pipeline.plan())).isEmpty();
      assertThat(file).hasSameBinaryContentAs(deployed);
    }
  }
}
