package io.github.dataflowintent.integration.clients;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans that the real Terraform makes, with its provider from a folder and a mock for Dataflow. */
class TerraformIT {
  private static final String STREAM = "module.streams[\"eu.west\"].google_dataflow_job.orders";

  @TempDir Path home;

  private Sandbox sandbox;
  private TemplateService service;

  @BeforeEach
  void init() throws IOException {
    sandbox = new Sandbox(home);
    service = new TemplateService();
    for (String file : List.of("main.tf", "stream/main.tf")) {
      Files.createDirectories(home.resolve(file).getParent());
      Files.copy(Path.of("src/test/resources/terraform", file), home.resolve(file));
    }
    Files.writeString(
        home.resolve(".terraformrc"),
        "provider_installation {\n filesystem_mirror { path = \""
            + requireNonNull(System.getenv("TERRAFORM_PLUGINS"), "TERRAFORM_PLUGINS")
            + "\" }\n}\n");
    terraform("init");
  }

  @AfterEach
  void stop() {
    service.close();
  }

  private String terraform(String... args) {
    Command run =
        Command.run(
            sandbox.process(
                Map.of("CHECKPOINT_DISABLE", "1", "TF_VAR_endpoint", service.url() + "v1b3/"),
                Stream.concat(Stream.of("terraform"), Stream.of(args)).toList()));
    assertThat(run.status()).as(run.output()).isZero();
    return run.output();
  }

  private void plan(String... more) throws IOException {
    terraform(
        Stream.concat(Stream.of("plan", "-out=plan"), Stream.of(more)).toArray(String[]::new));
    Files.writeString(home.resolve("plan.json"), terraform("show", "-json", "plan"));
  }

  private Command check(String... options) {
    return sandbox.checker(
        Stream.concat(Stream.of("check", "--terraform", "plan.json"), Stream.of(options)).toList());
  }

  @Test
  void eachJobIsJudgedUnderItsAddress() throws IOException {
    plan();
    Files.writeString(
        home.resolve("policy.properties"),
        "regions = europe-west1\nrequiredLabels = team\nmaxWorkers = 50");
    Command run = check("--policy", "policy.properties");

    assertThat(run.status()).isEqualTo(1);
    assertThat(
            run.output()
                .lines()
                .filter(line -> line.contains(": ERROR"))
                .map(line -> line.replaceFirst(": ERROR \\[dataflow:([-a-z]+).*", " $1")))
        .containsExactlyInAnyOrder(
            "google_dataflow_job.replay[\"huge\"] workers-limit",
            "google_dataflow_job.replay[\"huge\"] policy-breach",
            "google_dataflow_job.sensitive subnetwork-format",
            "google_dataflow_job.sensitive label");
    assertThat(run.output())
        .contains(
            STREAM + ": WARNING [dataflow:terraform-cancels-stream]",
            "google_dataflow_job.replay[\"small\"]: No findings.",
            "google_dataflow_job.unknown: NOTE [dataflow:value-not-known]",
            "5 jobs, 2 with errors.");
    assertThat(run.output() + check("--json").output()).doesNotContainIgnoringCase("hunter2");
  }

  @Test
  void machineIsHeldAgainstTheClass() throws IOException {
    plan();
    Command run =
        check(
            "--job",
            "module.streams",
            "--pipeline",
            "io.github.dataflowintent.samples.Orders",
            "--class-path",
            Jars.of("samples", "").toString());
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output())
        .contains(
            STREAM + ": ERROR [dataflow:machine-too-small] machine_type = \"n2-standard-2\"",
            "1 job, 1 with errors.");
  }

  @Test
  void replacingARunningStreamWouldCancelIt() throws IOException {
    terraform("apply", "-auto-approve", "-target=module.streams");
    plan("-var=stream_name=renamed");

    assertThat(service.launches())
        .extracting(TemplateService.Launch::path)
        .containsExactly("/v1b3/projects/my-project/locations/europe-west1/templates");
    assertThat(check("--job", STREAM).output())
        .contains("WARNING [dataflow:terraform-cancels-stream]", "a month")
        .doesNotContain("suggests");
  }

  @Test
  void otherFilesOfTerraformsAreWrongUsage() throws IOException {
    plan();
    Files.writeString(home.resolve("state.json"), terraform("show", "-json"));
    Files.writeString(home.resolve("log.json"), terraform("plan", "-json"));
    assertThat(List.of("plan", "state.json", "log.json", "main.tf"))
        .allSatisfy(
            file ->
                assertThat(sandbox.checker(List.of("check", "--terraform", file)).status())
                    .isEqualTo(2));
  }
}
