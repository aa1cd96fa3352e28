package io.github.dataflowintent.dsl.internal.cli;

import static io.github.dataflowintent.dsl.testing.TerraformPlans.CLASSIC;
import static io.github.dataflowintent.dsl.testing.TerraformPlans.FLEX;
import static io.github.dataflowintent.dsl.testing.TerraformPlans.resource;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.TerraformPlans;
import io.github.dataflowintent.engine.deploy.JsonFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TerraformTest {
  private static final String POLICY =
      """
      maxWorkers = 20
      maxUsdPerHour = 5
      machineSeries = n2
      regions = us-east1
      requiredLabels = team
      privateIps = true
      requireServiceAccount = true
      requireKmsKey = true
      """;

  private static Command check(JsonObject plan, String... options) {
    return CheckerRun.withInput(
        plan.toString(),
        Stream.concat(Stream.of("check", "--terraform", "-"), Stream.of(options)).toList());
  }

  private static JsonObject plan(String type, String after, String more) {
    return TerraformPlans.of(List.of(resource(type, "a", after, more)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        CLASSIC
            + " | max_workers: 9000 | google_dataflow_job.a: ERROR [dataflow:workers-limit]"
            + " max_workers = 9000 is not supported. The limit is 4000 workers for a job. Fix:"
            + " Write max_workers = 2000.",
        CLASSIC
            + " | region: 'us-east1', zone: 'europe-west1-b' | zone = \"europe-west1-b\" is not in"
            + " region = \"us-east1\"",
        CLASSIC
            + " | zone: 'europe-west1-b', subnetwork: 'regions/us-east1/subnetworks/s' | is not in"
            + " the region of zone = \"europe-west1-b\"",
        CLASSIC + " | labels: {Team: 'a'} | labels = { Team = \"a\" } is not a valid label",
        CLASSIC
            + " | machine_type: 'n2-standard-4', additional_experiments: ['enable_prime'] | is not"
            + " supported with additional_experiments = [\"enable_prime\"]",
        FLEX
            + " | max_workers: 3, parameters: {numWorkers: '4'} | Write parameters = { numWorkers ="
            + " \"3\" }",
        FLEX
            + " | parameters: {ipConfiguration: 'PRIVATE'} | Write one of WORKER_IP_PRIVATE,"
            + " WORKER_IP_PUBLIC.",
        FLEX
            + " | additional_pipeline_options: ['flexRSGoal=COST_OPTIMIZED'] | ERROR"
            + " [dataflow:terraform-flexrs]"
      })
  void errorIsInTerraformsSpelling(String type, String after, String finding) {
    Command run = check(plan(type, after, ""));
    assertThat(run.status()).as(run.output()).isEqualTo(1);
    assertThat(run.output()).contains(finding);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "machine_type: '', network: '', subnetwork: '', max_workers: 0, kms_key_name: null,"
            + " parameters: {input_table: 'x'}",
        "autoscaling_algorithm: 'AUTOSCALING_ALGORITHM_BASIC'",
        "autoscaling_algorithm: 'THROUGHPUT_BASED'",
        "parameters: {autoscalingAlgorithm: 'AUTOSCALING_ALGORITHM_NONE'}"
      })
  void providersOwnWaysDrawNothing(String after) {
    assertThat(check(plan(FLEX, "region: 'us-east1', " + after, "")).output())
        .contains("No findings.");
  }

  @Test
  void unknownValuesBreakNoPolicyButMissingOnesDo() {
    String policy = CheckerRun.policy(POLICY);
    Command unknown =
        check(
            plan(
                CLASSIC,
                "",
                "after_unknown: {max_workers: true, machine_type: true, region: true, labels: true,"
                    + " ip_configuration: true, service_account_email: true, kms_key_name: true}"),
            "--policy",
            policy);
    Command missing =
        check(
            plan(
                CLASSIC,
                "max_workers: 21",
                "after_unknown: {service_account_email: true, parameters: true}"),
            "--policy",
            policy,
            "--region",
            "us-west1");

    assertThat(unknown.output())
        .containsOnlyOnce("[dataflow:")
        .contains(
            "NOTE [dataflow:value-not-known]",
            "max_workers is known only at apply time",
            "Cost: Not known");
    assertThat(missing.output())
        .contains(
            "Write max_workers = 20.",
            "Add machine_type = \"n2-",
            "--region=us-west1 is not one of them",
            "Add labels = { team = \"<value>\" }.",
            "Add ip_configuration = \"WORKER_IP_PRIVATE\".",
            "requireKmsKey")
        .doesNotContain("requireServiceAccount");
  }

  @Test
  void parameterThatTheProviderMovesIntoAFieldIsUnknownThere() {
    assertThat(
            check(
                    plan(FLEX, "", "after_unknown: {parameters: {ipConfiguration: true}}"),
                    "--policy",
                    CheckerRun.policy("privateIps = true"))
                .status())
        .isZero();
  }

  @Test
  void policyCanRefuseWhatIsNotKnown() {
    assertThat(
            check(
                    plan(CLASSIC, "", "after_unknown: {max_workers: true}"),
                    "--policy",
                    CheckerRun.policy("errors = value-not-known"))
                .status())
        .isEqualTo(1);
  }

  @Test
  void onlyWhatTheBlockSetsCountsAndTheProviderGivesTheRest() {
    JsonObject resource =
        resource(
            FLEX,
            "a",
            "name: 'a', sdk_container_image: 'read-back', additional_experiments: ['read_back'],"
                + " terraform_labels: {team: 'data'}",
            "after_unknown: {max_workers: true, region: true}");
    resource.addProperty("address", "module.jobs[\"a.b]\"]." + FLEX + ".a[0]");
    JsonObject plan = TerraformPlans.of(List.of(resource));
    plan.add("variables", JsonParser.parseString("{where: {value: 'europe-west1'}}"));
    plan.add(
        "configuration",
        JsonParser.parseString(
            "{provider_config: {google: {expressions: {region: {references: ['var.where']}}}},"
                + " root_module: {module_calls: {jobs: {module: {resources: [{address: '"
                + FLEX
                + ".a', provider_config_key: 'google', expressions: {name: {}}}]}}}}}"));

    assertThat(check(plan, "--policy", CheckerRun.policy(POLICY)).output())
        .contains("with no cap", "the provider's region = \"europe-west1\" is not one of them")
        .doesNotContain("read_back", "read-back", "requiredLabels", "value-not-known");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "max_workers: 9731 | max_workers: true | 9731",
        "machine_type: 'hunter2' | machine_type: true | hunter2",
        "region: 'us-east1', subnetwork: 'regions/asia-east2/subnetworks/s' | subnetwork: true |"
            + " asia-east2",
        "region: 'asia-east2', zone: 'us-east1-b' | region: true | asia-east2",
        "zone: 'asia-east2-b', subnetwork: 'regions/us-east1/subnetworks/s' | zone: true |"
            + " asia-east2",
        "labels: {a: 'Hunter2'}, terraform_labels: {a: 'Hunter2'} | labels: {a: true} | unter2",
        "terraform_labels: {a: 'Hunter2'} | labels: {} | unter2",
        "additional_experiments: ['min_num_workers=hunter2'] | additional_experiments: [true] |"
            + " hunter2",
        "parameters: {workerDiskType: 'hunter2', maxNumWorkers: 'hunter2'} | parameters: true |"
            + " hunter2"
      })
  void sensitiveValueIsJudgedButNeverPrinted(String after, String sensitive, String secret) {
    JsonObject plan = plan(CLASSIC, after, "after_sensitive: {" + sensitive + "}");
    assertThat(
            List.of(
                check(plan),
                check(plan, "--json"),
                CheckerRun.withInput(plan.toString(), List.of("annotate", "--terraform", "-"))))
        .allSatisfy(
            run -> {
              assertThat(run.status()).as(run.output()).isEqualTo(1);
              assertThat(run.output())
                  .contains("rests on a sensitive value")
                  .doesNotContain(secret);
            });
  }

  @Test
  void findingThatNeedsNoSensitiveValueKeepsItsWords() {
    JsonObject plan =
        plan(
            CLASSIC,
            "max_workers: 9000, labels: {team: 'a'}",
            "after_sensitive: {labels: {team: true}}");
    assertThat(check(plan, "--policy", CheckerRun.policy("requiredLabels = team, unit")).output())
        .contains(
            "max_workers = 9000", "no label gives a value for unit.", "an hour with 9000 workers");
  }

  @Test
  void costThatLeavesASensitiveSettingOutSaysSo() {
    assertThat(
            check(
                    plan(
                        CLASSIC,
                        "region: 'us-central1', additional_experiments:"
                            + " ['enable_confidential_compute']",
                        "after_sensitive: {additional_experiments: true}"))
                .output())
        .contains("not every value is known")
        .doesNotContain("surcharge");
  }

  @Test
  void streamThatWouldBeCancelledIsNamed() {
    String running =
        "actions: ['delete', 'create'], before: {type: 'JOB_TYPE_STREAMING', on_delete: 'cancel'}";
    assertThat(
            List.of(
                plan(FLEX, "on_delete: 'cancel', enable_streaming_engine: true", ""),
                plan(FLEX, "on_delete: 'cancel', parameters: {streaming: 'true'}", ""),
                plan(FLEX, "on_delete: 'drain'", running)))
        .allSatisfy(
            plan ->
                assertThat(check(plan).output())
                    .contains(
                        "WARNING [dataflow:terraform-cancels-stream]",
                        "Apply on_delete = \"drain\" by itself"));
    assertThat(check(plan(FLEX, "on_delete: 'cancel'", "")).output()).doesNotContain("cancel");
  }

  @Test
  void jsonHasEachJobWithItsCostAndPolicy() {
    String policy = CheckerRun.policy("maxWorkers = 20");
    JsonObject plan =
        TerraformPlans.of(
            List.of(
                resource(CLASSIC, "a[\"small\"]", "max_workers: 2, region: 'us-central1'", ""),
                resource(CLASSIC, "a[\"large\"]", "max_workers: 40, region: 'us-central1'", ""),
                resource(CLASSIC, "ab", "max_workers: 50", ""),
                resource(CLASSIC, "a[\"gone\"]", "", "actions: ['delete']"),
                resource("google_storage_bucket", "a", "", "")));
    JsonObject report =
        JsonParser.parseString(
                check(plan, "--json", "--policy", policy, "--job", CLASSIC + ".a").output())
            .getAsJsonObject();
    List<JsonObject> jobs =
        report.getAsJsonArray("jobs").asList().stream().map(JsonElement::getAsJsonObject).toList();

    assertThat(report.get("hasErrors").getAsBoolean()).isTrue();
    assertThat(report.getAsJsonArray("findings").asList())
        .extracting(finding -> finding.getAsJsonObject().get("job").getAsString())
        .containsExactly(CLASSIC + ".a[\"large\"]");
    assertThat(jobs)
        .extracting(job -> job.get("hasErrors").getAsBoolean())
        .containsExactly(false, true);
    assertThat(jobs).allMatch(job -> job.get("policies").getAsString().equals(policy));
    assertThat(jobs.get(1).getAsJsonObject("cost").get("usdPerHour").getAsDouble())
        .isEqualTo(DataflowJob.create().maxWorkers(40).plan().cost().usdPerHour());
    assertThat(check(plan, "--job", "google_dataflow_job.b").status()).isEqualTo(2);
  }

  @Test
  void brokenPolicyIsReportedOnceForAllJobs() {
    JsonObject plan =
        TerraformPlans.of(List.of(resource(CLASSIC, "a", "", ""), resource(CLASSIC, "b", "", "")));
    Command run = check(plan, "--policy", CheckerRun.policy("maxWorkers = many"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output()).containsOnlyOnce("policy-invalid");
    assertThat(
            check(TerraformPlans.of(List.of()), "--policy", CheckerRun.policy("maxWorkers = many"))
                .status())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'format_version': '1.2', 'planned_values': {}} | 0 | no Dataflow job",
        "{'format_version': '1.0', 'values': {}} | 2 | but a state",
        "{'resource': {}} | 2 | is not a plan",
        "{'format_version': '2.0', 'resource_changes': []} | 2 | format_version",
        "{'format_version': '1.2', 'resource_changes': [], 'errored': true} | 2 | that failed",
        "{'format_version': '1.2', 'resource_changes': [1]} | 2 | no address",
        "{'format_version': '1.2', 'resource_changes': [ | 2 | not one whole JSON object",
        "{'@level': 'info'} {'@level': 'info'} | 2 | not one whole JSON object",
        "PK | 2 | not one whole JSON object",
        "`` | 2 | not one whole JSON object"
      })
  void otherFileIsNeverAPass(String json, int status, String output) {
    Command run =
        CheckerRun.withInput(json.replace('\'', '"'), List.of("check", "--terraform", "-"));
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.output()).contains(output);
  }

  @Test
  void fileThatIsTooLargeIsRefusedByItsSize(@TempDir Path folder) throws IOException {
    try (RandomAccessFile sparse =
        new RandomAccessFile(folder.resolve("plan.json").toFile(), "rw")) {
      sparse.setLength(JsonFile.MOST_BYTES + 1L);
    }
    assertThat(
            CheckerRun.run("check", "--terraform", folder.resolve("plan.json").toString()).output())
        .contains("more than 100000000 bytes");
  }
}
