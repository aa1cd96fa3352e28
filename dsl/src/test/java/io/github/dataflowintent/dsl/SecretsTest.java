package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a command line is mangled, the value of one of the user's options is never printed. */
class SecretsTest {
  private static final String SECRET = "hunter2";

  private static final List<String> NEIGHBOURS =
      List.of(
          "--streaming",
          "--update=false",
          "--region=us-east1",
          "--region",
          "--region=",
          "--maxNumWorkers=3",
          "--max_num_workers=3",
          "--jobName=daily",
          "--tempLocation=gs://my-bucket/temp",
          "--labels={\"a\":\"b\"}",
          "--labels=a=b",
          "--experiments=upload_graph",
          "--experiments=use_network_tags=ssh",
          "--experiments=novel",
          "--resourceHints=min_ram=4GB",
          "--dataflowServiceOptions=min_num_workers=2",
          "--allowRules=zone-pinned",
          "--workerLogLevelOverrides={\"a\":\"WARN\"}",
          "--workerMachineType=n2-standard-4",
          "--runner=DirectRunner",
          "--minCpuPlatform=AMD Milan",
          "--flexRSGoal=COST_OPTIMIZED",
          "--filesToStage=a.jar",
          "--enable_prime",
          "--min_ram=4GB",
          "--explain",
          "--batchSize=5",
          "--dryRun",
          "--stagerClass=A",
          "--machine_type=e2-small");

  /** Stands for the boundary between two arguments. */
  private static final String BREAK = "|";

  @Provide
  Arbitrary<String> mangled() {
    Arbitrary<String> neighbour = Arbitraries.of(NEIGHBOURS);
    Arbitrary<String> joint =
        Arbitraries.of(
            BREAK, BREAK, " ", "\u00a0", "\t", "\n", "\r\n", " \\\n ", "\u2003", "\u200b", ",", ";",
            "");
    Arbitrary<String> dashes =
        Arbitraries.of(
            "--",
            "--",
            "-",
            "\u2013",
            "\u2014",
            "\u2013\u2013",
            "---",
            "",
            "--|",
            "-- ",
            "\ufeff--");
    Arbitrary<String> equals =
        Arbitraries.of("=", "=", " ", BREAK, " = ", "|=|", "=|", "|=", "= ", "\u00a0");
    Arbitrary<String> quotes =
        Arbitraries.of("%s", "%s", "%s", "'%s'", "\"%s\"", "\u201c%s\u201d", "\u2018%s\u2019");
    Arbitrary<String> value =
        Arbitraries.of(
            SECRET,
            SECRET + "==",
            "a " + SECRET,
            "a|" + SECRET,
            "-" + SECRET,
            "a=" + SECRET,
            "a|project=" + SECRET,
            "a|b|region=" + SECRET);
    Arbitrary<String> flag =
        Combinators.combine(dashes, equals, value, quotes, quotes)
            .as(
                (d, e, v, inner, outer) ->
                    outer.formatted(d + "password" + e + inner.formatted(v)));
    return Combinators.combine(neighbour, joint, flag, joint, neighbour)
        .as((a, b, c, d, e) -> a + b + c + d + e);
  }

  /** Returns every finding, plan, log line and exception that the flags lead to. */
  private static String allOutput(DataflowJob job) {
    DataflowJob waived = WaiversTest.waived(job);
    StringWriter trace = new StringWriter();
    String printed =
        Console.of(
            () -> {
              Throwable thrown =
                  catchThrowable(
                      () ->
                          IntentPipeline.create(
                                  waived.args("--explain").build(UserOptionsTest.Options.class))
                              .run());
              if (thrown != null) {
                thrown.printStackTrace(new PrintWriter(trace));
              }
            });
    return job.explain()
        + waived.explain()
        + job.plan().toJson()
        + waived.plan().toJson()
        + printed
        + trace;
  }

  @Property(seed = "6", tries = 2000)
  void ownValueIsInNoFindingPlanLogOrException(
      @ForAll("mangled") String line, @ForAll boolean knowsItsOptions) {
    DataflowJob job =
        knowsItsOptions
            ? DataflowJob.create().usesOptions(UserOptionsTest.Options.class)
            : DataflowJob.create();

    assertThat(allOutput(job.args(line.split("\\|")))).contains("Findings").doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--openTelemetryProperties={\"otel.exporter.otlp.headers\":\"api-key=hunter2\"}",
        "--openTelemetryProperties={key:hunter2}",
        "--open_telemetry_properties=hunter2",
        "--gbek=type:GcpSecret;version_name:hunter2",
        "--gbek|hunter2",
        "--resourceHints=min_ram=4GB --password=hunter2",
        "--gbek=a|--gbek=hunter2",
        "--gcsCustomAuditEntries={\"user\":\"hunter2\"}",
        "--googleApiTrace={\"Dataflow\":\"hunter2\"}",
        "--gcpCredential=hunter2",
        "--gcsEndpoint=http://me:hunter2@127.0.0.1/",
        "--pubsubRootUrl=http://127.0.0.1/?key=hunter2",
        "--experiments=vendor_token=hunter2",
        "--experiments=upload_graph;--password=a,hunter2",
        "--allowRules=zone-pinned;--password=a,hunter2",
        "--resourceHints=min_ram=4GB;--password=a,hunter2",
        "--query=select|id|where|project=hunter2",
      })
  void beamsOptionsThatMayHoldSecretsAreHiddenToo(String line) {
    assertThat(allOutput(DataflowJob.create().args("--password=x").args(line.split("\\|"))))
        .contains("Findings")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @CsvSource({
    "--machine-type, machine_type",
    "--Experiment, experiment",
    "-machine_type, machine_type"
  })
  void slipInAnOwnNameIsNotTakenForBeamsOption(String typed, String meant) {
    assertThat(
            DataflowJob.create()
                .usesOptions(AsBeamReadsThemTest.Lab.class)
                .args(typed + "=" + SECRET)
                .explain())
        .contains("Write --" + meant + "=<value>")
        .doesNotContain(SECRET);
  }

  @Test
  void whatCodeSetsIsCutToo() {
    DataflowPipelineOptions options =
        DataflowJob.create().label("team", "a password=" + SECRET).args("--explain").build();
    IntentPipeline pipeline = IntentPipeline.create(options);
    options
        .as(ResourceHintsOptions.class)
        .setResourceHints(List.of("min_ram=4GB;--password=" + SECRET));

    assertThat(Plans.rules(pipeline.plan())).contains("hints-too-late");
    assertThat(
            pipeline.plan().toJson()
                + Console.of(
                    () -> assertThatThrownBy(pipeline::run).hasMessageNotContaining(SECRET)))
        .doesNotContain(SECRET);
  }

  @Test
  void hiddenValuesReachBeamWhole() {
    String[] flags = {
      "--appName=Daily load",
      "--experiments=vendor_token=a b",
      "--filesToStage=a.jar=/b c.jar",
      "--openTelemetryProperties={\"key\":\"hunter2\"}",
      "--tempLocation=gs://my-bucket/day=1/temp"
    };

    assertThat(DataflowJob.create().onDataflow().args(flags).toArgs()).contains(flags);
  }
}
