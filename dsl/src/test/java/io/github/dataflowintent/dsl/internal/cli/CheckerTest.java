package io.github.dataflowintent.dsl.internal.cli;

import static io.github.dataflowintent.dsl.testing.CheckerRun.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckerTest {

  @ParameterizedTest
  @CsvSource({
    "--maxNumWorkers=3, 0, No findings.",
    "--workerZone=us-east1-b, 0, WARNING [dataflow:zone-pinned]",
    "--numWorkers=4 --maxNumWorkers=3, 1, ERROR [dataflow:workers-order]",
    "--maxNumWorkers=5000 --allowRules=workers-limit, 0, No findings.",
    "--numWorkers=2 --numWorkers=2, 1, ERROR [dataflow:flag-repeated]",
    "--network= --network=shop, 1, ERROR [dataflow:flag-repeated]",
    "--experiments=upload_graph --experiments=upload_graph, 0, No findings.",
    "--zone= --workerZone=us-east1-b, 1, ERROR [dataflow:value-empty]",
    "--workerZone= --workerRegion=us-east1, 1, ERROR [dataflow:value-empty]",
    "--workerHarnessContainerImage= --sdkContainerImage=ours:1, 1, ERROR [dataflow:value-empty]",
    "--help, 0, Usage:",
    "--json, 2, There are no flags to check.",
    "--xml -- --streaming, 2, Only --json",
    "--allowRules=zone-pinned -- --workerZone=us-east1-b, 0, No findings.",
    "-- --json, 0, No findings.",
    "check --help, 0, Usage:",
    "annotate -h, 0, Usage:",
    "check, 2, Give one launch",
    "check --, 2, Give one launch",
    "check --terraform a --request b, 2, Give one launch",
    "check --terraform a -- --streaming, 2, Give one launch",
    "check --terraform, 2, --terraform needs a value",
    "check --terraform a --terraform b, 2, --terraform can be given only once",
    "check --terraform no-such-file, 2, Cannot read the file of --terraform",
    "check --job a -- --streaming, 2, --job goes with",
    "check --pipeline a.B -- --streaming, 2, --pipeline needs --class-path",
    "annotate --json -- --streaming, 2, Only --terraform",
    "check -- --maxNumWorkers=3, 0, job: No findings.",
  })
  void statusSaysWhatHappened(String args, int status, String output) {
    assertThat(run(args.split(" ")).status()).isEqualTo(status);
    assertThat(run(args.split(" ")).output()).startsWith(output);
  }

  @Test
  void windowsLineEndingsAreNamed() {
    assertThat(run("--update\r").output())
        .contains("ERROR [dataflow:flag-syntax]", "carriage return");
    assertThat(run("--runner=DataflowRunner\r").output())
        .contains("ERROR [dataflow:runner-unknown]", "Write --runner=DataflowRunner.");
  }

  @Test
  void jsonKeepsUsersTextAsText() {
    JsonObject report =
        JsonParser.parseString(run("--jobName=a\"},\\b", "--json").output()).getAsJsonObject();
    JsonObject finding = report.getAsJsonArray("findings").get(0).getAsJsonObject();
    assertThat(report.get("hasErrors").getAsBoolean()).isTrue();
    assertThat(finding.keySet())
        .containsExactly("rule", "severity", "message", "fix", "link", "step");
    assertThat(finding.get("link").getAsString()).endsWith("/DataflowRunner.java");
    assertThat(finding.get("message").getAsString()).contains("--jobName=a\"},\\b");
  }

  @Test
  void spacesThatWouldReachBeamAreReported() {
    assertThat(run(" --region=us-east1").output()).startsWith("ERROR [dataflow:flag-syntax]");
    assertThat(run("--region=us-east1\r").output()).startsWith("ERROR [dataflow:region-malformed]");
    assertThat(run("--experiments=upload_graph, use_runner_v2").output())
        .startsWith("WARNING [dataflow:entry-malformed]");
  }

  @Test
  void everyPolicyFileBindsAtTheGivenPrices(@TempDir Path folder) throws IOException {
    Path workers = Files.writeString(folder.resolve("team.properties"), "maxWorkers = 20");
    Path money = Files.writeString(folder.resolve("finance.properties"), "maxUsdPerHour = 5");
    Path prices = Files.writeString(folder.resolve("prices.tsv"), "us-central1\tbatch_vcpu\t1");

    assertThat(
            run("--policy", workers.toString(), "--policy=" + money, "--", "--maxNumWorkers=20")
                .status())
        .isZero();
    Command both =
        run(
            "--policy",
            workers.toString(),
            "--policy=" + money,
            "--prices=" + prices,
            "--",
            "--maxNumWorkers=21");
    assertThat(both.status()).isEqualTo(1);
    assertThat(both.output())
        .contains("\"maxWorkers = 20\" in " + workers, "\"maxUsdPerHour = 5\" in " + money);
  }

  @Test
  void policyThatIsNotReadIsNeverPassedOverInSilence(@TempDir Path folder) {
    assertThat(
            List.of(
                "--policy=" + folder.resolve("missing"),
                "--policy=" + folder,
                "--policy=",
                "--policy"))
        .allSatisfy(
            option -> assertThat(run(option, "--", "--maxNumWorkers=3").status()).isEqualTo(2));
    assertThat(run("--policy=team/policy.properties", "--maxNumWorkers=3").status()).isEqualTo(2);
    assertThat(run("--policy", "team/policy.properties", "--maxNumWorkers=3").status()).isNotZero();
    assertThat(run("--", "--policy=team/policy.properties", "--maxNumWorkers=3").status()).isZero();
    Command pipelinesOwn = run("--policy=strict", "--maxNumWorkers=3");
    assertThat(pipelinesOwn.status()).isZero();
    assertThat(pipelinesOwn.output()).contains("its file is not read");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check gcloud dataflow jobs run a --parameters key=hunter2",
        "check --password=hunter2 -- --streaming",
        "check --json=hunter2 -- --streaming",
        "check -- hunter2",
        "check -- mvn exec:java -Dexec.args=--a='hunter2",
        "check @hunter2"
      })
  void wrongUsageQuotesNoValue(String args) {
    assertThat(CheckerRun.line(args).status()).isEqualTo(2);
    assertThat(CheckerRun.line(args).output()).doesNotContain("hunter2");
  }
}
