package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.LoopbackGoogle;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.lang.model.element.Element;
import org.apache.beam.runners.dataflow.DataflowPipelineJob;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntentPipelineTest {
  @TempDir Path folder;

  @HighFanOut
  static class Split extends DoFn<Long, Long> {
    @ProcessElement
    public void process(@Element Long element, OutputReceiver<Long> out) {
      out.output(element);
    }
  }

  @Workers(max = 3)
  static class WithNestedStep {
    @MinResources(ramGb = 32)
    static class Large extends Split {}
  }

  private static <P extends Pipeline> P withSteps(P pipeline) {
    pipeline
        .apply("Ids", GenerateSequence.from(0).to(3))
        .apply("Split", ParDo.of(new Split()))
        .apply("Keep", Filter.greaterThan(0L));
    return pipeline;
  }

  private static List<String> errorsOfRunning(Pipeline pipeline) {
    return catchThrowableOfType(InvalidJobException.class, pipeline::run).report().errors().stream()
        .map(Finding::rule)
        .toList();
  }

  @Test
  void submitsOverHttp() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      DataflowPipelineOptions options =
          DataflowJob.batch().costOptimized().maxWorkers(7).args(google.flags()).build();
      IntentPipeline pipeline = withSteps(IntentPipeline.create(options));
      assertThat(google.requests()).isEmpty();

      assertThat(((DataflowPipelineJob) pipeline.run()).getJobId()).isEqualTo("job-1");
      Submission sent = new Submission(google.jobs().get(0), null);
      assertThat(sent.job().getEnvironment().getFlexResourceSchedulingGoal())
          .isEqualTo("FLEXRS_COST_OPTIMIZED");
      assertThat(sent.pool().getAutoscalingSettings().getMaxNumWorkers()).isEqualTo(7);
      assertThat(sent.v1Steps()).anyMatch(name -> name.startsWith("Split/Redistribute"));
      assertThat(sent.job().getEnvironment().getSdkPipelineOptions().toString())
          .contains("DataflowRunner")
          .doesNotContain("dataflowintent.dsl.internal.graph");
    }
  }

  @Test
  void takesOptionsThatNoBuilderMade() {
    PipelineOptions options = PipelineOptionsFactory.fromArgs(OfflineDataflow.flags()).create();
    assertThat(
            OfflineDataflow.capture(withSteps(IntentPipeline.create(options))::run).redistributes())
        .containsExactly("Split/Redistribute");

    options =
        PipelineOptionsFactory.fromArgs("--flexRSGoal=COST_OPTIMIZED", "--streaming").create();
    assertThat(errorsOfRunning(withSteps(IntentPipeline.create(options))))
        .containsExactly("flexrs-streaming");
  }

  @Test
  void changesAfterBuildAreCheckedAgain() {
    DataflowPipelineOptions options = DataflowJob.batch().costOptimized().privateIps().build();
    options.setWorkerZone("us-east1-b");
    options.setUsePublicIps(true);
    assertThat(errorsOfRunning(withSteps(IntentPipeline.create(options))))
        .containsExactly("intent-defeated", "flexrs-zone");
  }

  @Test
  void replacingAListLosesNoIntentInSilence() {
    DataflowPipelineOptions options = DataflowJob.batch().prime().build();
    options.setDataflowServiceOptions(List.of("block_project_ssh_keys"));
    assertThat(errorsOfRunning(withSteps(IntentPipeline.create(options))))
        .containsExactly("intent-defeated");
  }

  @Test
  void stepFromOutsideThePipelineClassIsCheckedAtRun() {
    Pipeline pipeline = IntentPipeline.create(DataflowJob.batch().costOptimized().build());
    pipeline.apply(Create.of(1L)).apply(ParDo.of(new WithNestedStep.Large()));
    assertThat(errorsOfRunning(pipeline)).containsExactly("flexrs-hints");
  }

  @Test
  void intentIsResolvedOnceTheGraphTellsTheMode() {
    Pipeline pipeline =
        IntentPipeline.create(DataflowJob.create().minCpu(4).args(OfflineDataflow.flags()).build());
    pipeline.apply("Ticks", GenerateSequence.from(0));
    Submission sent = OfflineDataflow.capture(pipeline::run);
    assertThat(sent.job().getType()).isEqualTo("JOB_TYPE_STREAMING");
    assertThat(sent.experiments())
        .contains("enable_streaming_rightfitting", "enable_streaming_engine");
  }

  @Test
  void waitingOnATemplateDoesNotThrowAndTheLaunchersFlagsStand() {
    DataflowJob job =
        DataflowJob.batch().placement("europe-west1").project("other").jobName("other");
    Pipeline pipeline =
        withSteps(
            IntentPipeline.create(job.args(OfflineDataflow.flags("--jobName=launched")).build()));
    Submission sent =
        OfflineDataflow.capture(
            () ->
                assertThat(pipeline.run().waitUntilFinish())
                    .isEqualTo(PipelineResult.State.CANCELLED));
    assertThat(sent.job().getName()).isEqualTo("launched");
    assertThat(sent.job().getEnvironment().getSdkPipelineOptions().toString())
        .contains("project=my-project", "region=us-central1");
  }

  @Test
  void explainShowsThePlanAndSubmitsNothing() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      Pipeline pipeline =
          withSteps(
              IntentPipeline.create(DataflowJob.batch().args(google.flags("--explain")).build()));
      String plan =
          Console.of(
              () ->
                  assertThat(pipeline.run().getState()).isEqualTo(PipelineResult.State.CANCELLED));
      assertThat(plan)
          .containsSubsequence(
              "Findings",
              "Settings",
              "Renamed",
              "\"Split\" becomes",
              "Stage 1",
              "Ids",
              "Split",
              "Stage 2: inserted Redistribute from 1",
              "Keep");
      assertThat(google.requests()).isEmpty();
    }
  }

  @Test
  void pageKeepsNamesAsText() throws IOException {
    Path page = folder.resolve("new folder/plan.html");
    Pipeline pipeline =
        IntentPipeline.create(
            DataflowJob.batch().highFanOut("<img src=x>").args("--explain=" + page).build());
    pipeline.apply("</text><script>alert(1)</script>", Create.of(1));
    assertThat(
            Console.of(() -> assertThat(errorsOfRunning(pipeline)).containsExactly("step-unknown")))
        .contains("Findings");
    assertThat(Files.readString(page))
        .contains("<svg", "&lt;script&gt;", "&lt;img src=x&gt;")
        .doesNotContain("<script", "<img", "src=\"");
  }

  /** Runs in a JVM in which nothing has registered Beam's file systems yet. */
  static final class WritesToCloudStorage {
    private WritesToCloudStorage() {}

    public static void main(String[] args) {
      Pipeline pipeline = IntentPipeline.create(DataflowJob.batch().args(args).build());
      pipeline.apply(Create.of("a")).apply("Write", TextIO.write().to("gs://my-bucket/out"));
      pipeline.run();
    }
  }

  /** Fails the run if Beam asks it for credentials. */
  public static final class NoCredentials
      implements org.apache.beam.sdk.extensions.gcp.auth.CredentialFactory {
    public static NoCredentials fromOptions(PipelineOptions unused) {
      return new NoCredentials();
    }

    @Override
    public com.google.auth.Credentials getCredential() {
      throw new AssertionError("Credentials were asked for.");
    }
  }

  @Test
  void freshJvmExplainsACloudStorageWriteWithoutCredentialsOrGcloud() throws IOException {
    Path gcloud = Files.writeString(folder.resolve("gcloud"), "#!/bin/sh\n: > \"$0.ran\"\n");
    assertThat(gcloud.toFile().setExecutable(true)).isTrue();
    Command run =
        Command.java(
            Map.of("PATH", folder.toString(), "CLOUDSDK_CONFIG", folder.toString()),
            WritesToCloudStorage.class,
            "--runner=DataflowRunner",
            "--explain",
            "--credentialFactoryClass=" + NoCredentials.class.getName());
    assertThat(run.output()).contains("Fused stages", "Write");
    assertThat(run.status()).isZero();
    assertThat(folder.resolve("gcloud.ran")).doesNotExist();
  }

  @Test
  void threadsFollowAMachineThatIsSetAfterBuild() {
    for (String machine : List.of("n2-highmem-4", "n2-highmem-32")) {
      DataflowPipelineOptions options =
          DataflowJob.batch()
              .machineType("n2-standard-4")
              .memoryIntensive(5000)
              .args(OfflineDataflow.flags())
              .build();
      options.setWorkerMachineType(machine);

      Submission sent = OfflineDataflow.capture(withSteps(IntentPipeline.create(options))::run);

      // Four threads fit on the first, and it has no more. The second has 32 vCPUs and room for 35.
      assertThat(sent.job().getEnvironment().getSdkPipelineOptions().toString())
          .contains("numberOfWorkerHarnessThreads=0");
    }
  }

  @Test
  void whatOneGraphNeedsIsNotLeftForTheNext() {
    DataflowPipelineOptions options = DataflowJob.create().args(OfflineDataflow.flags()).build();
    Function<DoFn<Long, Long>, Submission> submit =
        fn ->
            OfflineDataflow.capture(
                IntentPipeline.create(options)
                        .apply(GenerateSequence.from(0))
                        .apply(ParDo.of(fn))
                        .getPipeline()
                    ::run);

    assertThat(submit.apply(new WithNestedStep.Large()).experiments())
        .contains("use_runner_v2", "enable_streaming_engine");
    assertThat(submit.apply(new Split()).experiments())
        .doesNotContain("use_runner_v2", "beam_fn_api", "enable_streaming_engine");
    assertThat(submit.apply(new WithNestedStep.Large()).experiments())
        .contains("use_runner_v2", "enable_streaming_engine");
  }

  @Test
  void updateThatIsOnlyValidatedIsNotDone() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      DataflowJob update = DataflowJob.streaming().jobName("running").update().args(google.flags());
      DataflowJob validation = update.args("--dataflowServiceOptions=graph_validate_only");

      assertThat(withSteps(IntentPipeline.create(update.build())).run().getState())
          .isEqualTo(PipelineResult.State.DONE);
      assertThat(withSteps(IntentPipeline.create(validation.build())).run().getState())
          .isEqualTo(PipelineResult.State.CANCELLED);
    }
  }

  /** Keeps a copy of the options when it is validated, as a connector may. */
  static class CopiesOptions extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public void validate(PipelineOptions options) {
      JsonNode json = new ObjectMapper().findAndRegisterModules().valueToTree(options);
      assertThat(json.has("options")).isTrue();
    }

    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply(Filter.equal(1L));
    }
  }

  @Test
  void stepThatSerializesTheOptionsIsNotTakenForAPlainRun() {
    Pipeline pipeline =
        IntentPipeline.create(
            DataflowJob.batch().highFanOut("Ids").args(OfflineDataflow.flags()).build());
    pipeline.apply("Ids", Create.of(1L)).apply(new CopiesOptions());

    assertThat(OfflineDataflow.capture(pipeline::run).redistributes())
        .containsExactly("Ids/Redistribute");
  }
}
