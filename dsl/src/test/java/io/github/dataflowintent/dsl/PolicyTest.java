package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.annotations.Allow;
import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.PrivateIps;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Team;
import io.github.dataflowintent.engine.rules.Topic;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.runners.dataflow.DataflowRunner;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PolicyTest {
  private static final String POLICY =
      """
      regions = us-central1, europe-west4
      machineSeries = n2, e2
      maxWorkers = 20
      maxUsdPerHour = 10
      requiredLabels = team, cost-center
      privateIps = true
      requireServiceAccount = true
      requireKmsKey = true
      # Rules raised to errors and rules waived for everyone.
      errors = zone-pinned, streaming-engine-off
      allow = machine-pinned, private-ips-network
      exempt.io.github.dataflowintent.dsl.PolicyTest.Backfill = maxWorkers, maxUsdPerHour
      """;

  private static final List<String> COMPLIANT =
      List.of(
          "--region=us-central1",
          "--workerMachineType=n2-standard-4",
          "--maxNumWorkers=20",
          "--labels={\"team\":\"a\",\"cost-center\":\"b\"}",
          "--usePublicIps=false",
          "--serviceAccount=job@my-project.iam.gserviceaccount.com",
          "--dataflowKmsKey=projects/my-project/locations/us-central1/keyRings/r/cryptoKeys/k");

  private static final Team TEAM = Team.withPolicy(POLICY);
  private static final Team TWENTY = Team.withPolicy("maxWorkers = 20");
  private static final DataflowJob JOB =
      DataflowJob.batch().flags(COMPLIANT.toArray(String[]::new));

  @Batch
  static class Backfill {}

  static class Subclass extends Backfill {}

  /** Returns the key that each breach names. */
  private static List<String> breaches(Team team, DataflowJob job) {
    return team.get(job::check).errors().stream()
        .filter(error -> error.rule().equals("policy-breach"))
        .map(
            error ->
                error
                    .message()
                    .replaceFirst(
                        "The job breaks \"(\\w+) = .*\" in .*policy.properties: .*", "$1"))
        .toList();
  }

  private static <T extends Pipeline> T withStep(T pipeline) {
    pipeline.apply("One", Create.of(1));
    return pipeline;
  }

  private static void assertRefused(Runnable launch) {
    assertThatThrownBy(() -> TWENTY.run(launch))
        .hasStackTraceContaining("breaks \"maxWorkers = 20\" in ");
  }

  @Test
  void compliantJobLaunchesWithoutTheFindingsThatAreAllowed() {
    assertThat(JOB.check().findings()).extracting(Finding::rule).contains("private-ips-network");
    assertThat(TEAM.get(JOB::check).findings()).isEmpty();
    TEAM.run(
        () ->
            assertThat(
                    OfflineDataflow.capture(
                            withStep(
                                    IntentPipeline.create(
                                        JOB.args(OfflineDataflow.flags()).build()))
                                ::run)
                        .pool()
                        .getMachineType())
                .isEqualTo("n2-standard-4"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--region=us-east1 | regions",
        "--workerRegion=us-east1 | regions",
        "--workerZone=us-east1-b | regions",
        "--zone=us-east1-b | regions",
        "--experiments=worker_region=us-east1,worker_region=us-central1 | regions",
        "--workerMachineType=n2d-standard-4 | machineSeries",
        "--workerMachineType=custom-2-7680 | machineSeries",
        "--experiments=enable_prime | machineSeries",
        "--resourceHints=min_ram=17GB | machineSeries",
        "--dataflowServiceOptions=worker_accelerator=type:nvidia-l4;count:1;machine_type:g2-standard-4"
            + " | machineSeries maxUsdPerHour",
        "--maxNumWorkers=21 | maxWorkers",
        "--numWorkers=21 --autoscalingAlgorithm=NONE | maxWorkers",
        "--autoscalingAlgorithm=NONE | ",
        "--experiments=min_num_workers=21 | maxWorkers",
        "--maxNumWorkers=0 | maxWorkers maxUsdPerHour",
        "--workerMachineType=n2-standard-8 | maxUsdPerHour",
        "--workerMachineType=n2-huge | maxUsdPerHour",
        "--diskSizeGb=10000 | maxUsdPerHour",
        "--resourceHints=accelerator=type:nvidia-l4;count:1 | machineSeries maxUsdPerHour",
        "--labels={\"team\":\"\"} | requiredLabels",
        "--usePublicIps | privateIps"
      })
  void noFlagOrWaiverGetsRoundIt(String flags, String keys) {
    DataflowJob job = JOB.args(flags.split(" "));
    String[] everyWaiver =
        Topic.allRules().map(rule -> "--allowRules=" + rule.id()).toArray(String[]::new);

    assertThat(breaches(TEAM, job.args(everyWaiver)))
        .isEqualTo(keys == null ? List.of() : List.of(keys.split(" ")));
  }

  @Test
  void whatIsMissingIsABreachAtLaunch() {
    assertThat(breaches(TEAM, DataflowJob.batch()))
        .containsExactly(
            "regions",
            "machineSeries",
            "maxWorkers",
            "maxUsdPerHour",
            "requiredLabels",
            "privateIps",
            "requireServiceAccount",
            "requireKmsKey");
    assertThat(
            breaches(
                Team.withPolicy("privateIps = false\nmaxWorkers = 100"), DataflowJob.streaming()))
        .isEmpty();
  }

  @Test
  void findingSaysWhatWouldFitAndHowToBeExempt() {
    assertThat(
            TWENTY
                .get(
                    DataflowJob.of(Backfill.class)
                            .args("--maxNumWorkers=900")
                            .allow("policy-breach")
                        ::check)
                .findings())
        .extracting(Finding::fix)
        .containsExactly(
            "Write --maxNumWorkers=20, or have that file say"
                + " exempt.io.github.dataflowintent.dsl.PolicyTest.Backfill = maxWorkers.",
            "Remove the waiver, and correct what the rule reports.");
  }

  @Test
  void exemptionLiftsOnlyItsKeysForItsClassInItsFile() {
    String[] large =
        Stream.concat(
                COMPLIANT.stream().filter(flag -> !flag.startsWith("--max")),
                Stream.of("--maxNumWorkers=900"))
            .toArray(String[]::new);
    DataflowJob backfill = DataflowJob.of(Backfill.class).flags(large);

    assertThat(breaches(TEAM, backfill)).isEmpty();
    assertThat(breaches(Team.withPolicy(POLICY.replace("Test.Back", "Test$Back")), backfill))
        .isEmpty();
    assertThat(breaches(TEAM, backfill.region("us-east1"))).containsExactly("regions");
    assertThat(breaches(TEAM, DataflowJob.of(Subclass.class).flags(large)))
        .containsExactly("maxWorkers", "maxUsdPerHour");
    assertThat(breaches(Team.withPolicy(POLICY, "maxWorkers = 500"), backfill))
        .containsExactly("maxWorkers");
  }

  @Test
  void raisedRuleIsAnErrorThatNothingWaives() {
    DataflowJob pinned = JOB.zone("us-central1-a").allow("zone-pinned");

    assertThat(Team.withPolicy("allow = zone-pinned", POLICY).get(pinned::check).errors())
        .singleElement()
        .asString()
        .contains(
            "[dataflow:zone-pinned]",
            "\"errors = zone-pinned, streaming-engine-off\" in ",
            "policy.properties");
    assertThat(TEAM.get(pinned.args("--runner=DirectRunner")::check).findings()).isEmpty();
  }

  @Test
  void runOnALaptopIsFree() {
    TEAM.run(
        () ->
            assertThat(
                    withStep(IntentPipeline.create(DataflowJob.batch().maxWorkers(900).build()))
                        .run()
                        .waitUntilFinish())
                .isEqualTo(PipelineResult.State.DONE));
  }

  @Test
  void buildAndExportsAreBound() {
    DataflowJob large = DataflowJob.batch().jobName("large").maxWorkers(900);

    assertRefused(() -> assertThat(large.args(OfflineDataflow.flags()).build()).isNull());
    assertRefused(() -> assertThat(large.toArgs()).isNull());
    assertRefused(() -> assertThat(DataflowJob.batch().toArgs()).isNull());
    assertRefused(
        () ->
            assertThat(large.args("--runner=DirectRunner").toFlexLaunch("gs://my-bucket/t.json"))
                .isNull());
  }

  static Stream<Consumer<PipelineOptions>> waysToRun() {
    return Stream.of(
        options -> withStep(IntentPipeline.create(options)).run(),
        options -> withStep(Pipeline.create(options)).run(),
        options -> {
          options.setRunner(DirectRunner.class);
          DataflowRunner.fromOptions(options).run(withStep(IntentPipeline.create(options)));
        },
        options -> {
          options.as(DataflowPipelineOptions.class).setStager(new OfflineDataflow.InMemoryStager());
          withStep(Pipeline.create(options)).run();
        });
  }

  @ParameterizedTest
  @MethodSource("waysToRun")
  void laterChangeInCodeIsBound(Consumer<PipelineOptions> run) {
    assertRefused(
        () -> {
          DataflowPipelineOptions options =
              DataflowJob.batch().maxWorkers(20).args(OfflineDataflow.flags()).build();
          options.setMaxNumWorkers(900);
          run.accept(options);
        });
  }

  @ParameterizedTest
  @MethodSource("waysToRun")
  void runnerThatIsChosenLaterIsBound(Consumer<PipelineOptions> run) {
    String[] local =
        Stream.of(OfflineDataflow.flags())
            .filter(flag -> !flag.startsWith("--runner"))
            .toArray(String[]::new);
    DataflowPipelineOptions options =
        TWENTY.get(DataflowJob.batch().maxWorkers(900).args(local)::build);
    options.setRunner(DataflowRunner.class);

    assertRefused(() -> run.accept(options));
  }

  @Test
  void optionsThatNoBuilderMadeAreBound() {
    assertRefused(
        () ->
            withStep(
                    IntentPipeline.create(
                        PipelineOptionsFactory.fromArgs(
                                OfflineDataflow.flags("--maxNumWorkers=900"))
                            .create()))
                .run());
  }

  @Test
  void budgetsCapStaysWithinThePolicyButTheBudgetMustFitToo() {
    DataflowJob job = DataflowJob.batch().budget(100);

    assertThat(TWENTY.get(job::toArgs)).contains("--maxNumWorkers=20");
    assertThat(Team.withPolicy("maxUsdPerHour = 7.5").get(job::check).errors())
        .extracting(Finding::fix)
        .containsExactly("Write .budget(7.5).");
  }

  static Stream<String> asPeopleSaveIt() {
    return Stream.of(
        "\uFEFF" + POLICY.replace("\n", "\r\n"),
        POLICY.replace("\n", " \t\n\n  "),
        POLICY.replace(" = ", ": ").replace(", ", ",\\\n    "),
        POLICY.replace(" = ", "=").replace(", ", " ").replace("true", "TRUE").replace("n2", "N2"),
        POLICY.replaceAll("= (.*)", "= \"$1\""),
        POLICY.replace(", ", ",\u00a0").replace("e2", "e2,").replace("= 10", "= $10.00"),
        POLICY + POLICY.replace("n2, e2", "e2, n2"));
  }

  @ParameterizedTest
  @MethodSource
  void asPeopleSaveIt(String file) {
    assertThat(Team.withPolicy(file).get(JOB::check).findings()).isEmpty();
    assertThat(breaches(Team.withPolicy(file), DataflowJob.batch()))
        .isEqualTo(breaches(TEAM, DataflowJob.batch()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "maxWorker = 5 | unknown key \"maxWorker\". Fix: Write maxWorkers.",
        "max_usd_per_hour = 5 | Write maxUsdPerHour.",
        "[policy] | unknown key \"[policy]\"",
        "maxWorkers = | gives maxWorkers no value",
        "maxWorkers = 1,000 | \"1,000\" for maxWorkers",
        "maxWorkers = 0 | above zero",
        "maxWorkers = 5 # for now | on a line of its own",
        "maxWorkers = 5~maxWorkers = 50 | maxWorkers twice",
        "maxUsdPerHour = 7,50 | without a comma",
        "maxUsdPerHour = NaN | above zero",
        "privateIps = yes | true or false",
        "regions = europe-west1-b | \"europe-west1-b\" for regions",
        "regions = europe-* | for regions",
        "machineSeries = n2-standard-4 | such as n2",
        "requiredLabels = costCenter | in lower case",
        "requiredLabels = team=shop | keys of labels",
        "errors = workers-uncaped | Use the id workers-uncapped.",
        "allow = no-such-rule | names no rule",
        "allow = policy-breach | cannot be waived",
        "errors = zone-pinned~allow = zone-pinned | for errors too",
        "exempt.com.example.* = regions | does not name one class",
        "exempt.com.example.Job = region | unknown key \"region\" in exempt.com.example.Job. Fix:"
            + " Write regions.",
        "exempt.com.example.Job = allow | asks nothing",
        "regions = \\users | backslash"
      })
  void faultInTheFileIsAnErrorThatNamesIt(String lines, String cause) {
    DataflowJob job = DataflowJob.batch().maxWorkers(1).allow("policy-invalid");

    assertThat(Team.withPolicy(lines.replace('~', '\n')).get(job::check).errors())
        .singleElement()
        .asString()
        .contains("policy-invalid", "META-INF/dataflow/policy.properties", cause);
  }

  @Test
  void nameThatTheCatalogueLacksMayBeNew() {
    Report report = Team.withPolicy("regions = europe-wets1, us-central1").get(JOB::check);

    assertThat(report.hasErrors()).isFalse();
    assertThat(report.toString()).contains("team-file-unknown-name", "Write europe-west1, if");
  }

  @Test
  void valuesOfAnotherFileAreNotShown() {
    assertThat(Team.withPolicy("db.password = hunter2").get(JOB::check).toString())
        .contains("db.password")
        .doesNotContain("hunter2");
  }

  @Test
  void valueThatCodeBlanksIsMissing() {
    DataflowPipelineOptions options = TEAM.get(JOB.args(OfflineDataflow.flags())::build);
    options.setServiceAccount("");
    options.setDataflowKmsKey("");
    options.setWorkerMachineType("");

    assertThat(TEAM.get(withStep(IntentPipeline.create(options))::plan).report().toString())
        .contains("no service account is given", "no key is given", "no machine type is named");
  }

  @Test
  void flagsAreNotExportedPastARuleThatOnlyALaunchDraws() {
    assertThatThrownBy(
            () -> Team.withPolicy("errors = workers-uncapped").get(DataflowJob.streaming()::toArgs))
        .hasMessageContaining("[dataflow:workers-uncapped]");
  }

  @Test
  void fixForATypicalCountWorks() {
    DataflowJob job = DataflowJob.batch().typicalWorkers(50);

    assertThat(TWENTY.get(job::check).errors())
        .extracting(Finding::fix)
        .containsExactly("Write .maxWorkers(20) and .typicalWorkers(20).");
    assertThat(TWENTY.get(job.maxWorkers(20).typicalWorkers(20)::check).errors()).isEmpty();
  }

  @Test
  void fileThatSaysNothingIsPointedOut() {
    assertThat(List.of(Team.withPolicy("# maxWorkers = 5"), Team.withPrices("region\titem\tusd")))
        .allSatisfy(
            team ->
                assertThat(Plans.grades(team.get(DataflowJob.batch()::plan)))
                    .containsExactly("WARNING team-file-empty"));
  }

  static Stream<Arguments> machineThatIsOfferedWorks() {
    return Stream.of(
        Arguments.of("n2", DataflowJob.batch(), "n2-standard-2"),
        Arguments.of("n2, e2", DataflowJob.batch().minResources(16, 100), "n2-highmem-16"),
        Arguments.of(
            "e2", DataflowJob.batch().costOptimized().minResources(8, 32), "e2-standard-8"),
        Arguments.of("n1, g2", DataflowJob.batch().gpu("nvidia-l4", 2), "g2-standard-24"));
  }

  @ParameterizedTest
  @MethodSource
  void machineThatIsOfferedWorks(String series, DataflowJob job, String type) {
    Team team = Team.withPolicy("machineSeries = " + series);
    Report pinned = team.get(job.args("--workerMachineType=" + type)::check);

    assertThat(team.get(job::check).errors())
        .extracting(Finding::fix)
        .containsExactly("Add --workerMachineType=" + type + ".");
    assertThat(pinned.errors()).isEmpty();
    assertThat(pinned.findings()).extracting(Finding::rule).doesNotContain("machine-pinned");
  }

  @PrivateIps
  @Allow("intent-not-applied")
  static class Careless {
    static Pipeline create() {
      return IntentPipeline.create(
          PipelineOptionsFactory.fromArgs(OfflineDataflow.flags()).create());
    }
  }

  @Test
  void raisedRuleHoldsBeforeThereIsAJobToJudge() {
    assertThat(Careless.create()).isInstanceOf(IntentPipeline.class);
    assertThatThrownBy(() -> Team.withPolicy("errors = intent-not-applied").get(Careless::create))
        .hasMessageContaining("[dataflow:intent-not-applied]");
  }
}
