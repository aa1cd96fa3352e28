package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.annotations.Flags;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.PrivateIps;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import java.util.List;
import java.util.Map;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.junit.jupiter.api.Test;

/** Options that {@code PipelineOptionsFactory} made. */
public class OptionsFromElsewhereTest {
  public interface Query extends PipelineOptions {
    boolean getExplain();

    void setExplain(boolean value);

    String getTable();

    void setTable(String value);

    String getZone();

    void setZone(String value);

    List<String> getAllowRules();

    void setAllowRules(List<String> value);
  }

  public interface Table extends PipelineOptions {
    @Validation.Required
    String getTable();

    void setTable(String value);
  }

  public interface TableWithWaivers extends Table {
    List<String> getAllowRules();

    void setAllowRules(List<String> value);
  }

  @PrivateIps
  @Workers(max = 5, min = 2)
  @MinResources(cpu = 4)
  @HighFanOut(after = "Ids")
  @UsesOptions(Table.class)
  @Flags({"--table=orders", "--labels={\"team\":\"data\"}"})
  static class Template {
    static IntentPipeline forgetting(PipelineOptions options) {
      return create(options);
    }
  }

  private static IntentPipeline create(PipelineOptions options) {
    return IntentPipeline.create(options);
  }

  private static PipelineOptions parse(String... flags) {
    return PipelineOptionsFactory.fromArgs(OfflineDataflow.flags(flags)).create();
  }

  private static Submission submit(Pipeline pipeline) {
    pipeline.apply("Ids", Create.of(1L)).apply(Filter.equal(1L));
    return OfflineDataflow.capture(pipeline::run);
  }

  @Test
  void ourJarAloneAddsNoFlagAndTakesNoName() {
    assertThatThrownBy(() -> parse("--explain"))
        .hasMessageContaining("missing a property named 'explain'");

    Query query =
        PipelineOptionsFactory.fromArgs("--explain", "--zone=Europe/Paris").as(Query.class);
    Pipeline pipeline = IntentPipeline.create(query);
    pipeline.apply(Create.of(1));

    assertThat(pipeline.run().waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
    assertThat(query.getExplain()).isTrue();
  }

  /** Parses as many real programs do, and says what became of the job. */
  static class Lenient {
    public static void main(String[] args) {
      try {
        IntentPipeline.create(PipelineOptionsFactory.fromArgs(args).withoutStrictParsing().create())
            .run();
        System.out.println("The job ran.");
      } catch (InvalidJobException refusal) {
        System.out.println(refusal.getMessage());
      }
    }
  }

  @Test
  void explainThatBeamDropsRunsNothing() throws Exception {
    assertThat(Command.java(Map.of(), Lenient.class, "--explain").output())
        .contains("[dataflow:explain-unread]");
    assertThat(Command.java(Map.of(), Lenient.class, "--explain=false").output())
        .contains("The job ran.");
  }

  @Test
  void classIntentIsAppliedAndTheirValuesRetuneIt() {
    PipelineOptions options =
        parse(
            "--maxNumWorkers=7",
            "--dataflowServiceOptions=enable_secure_boot",
            "--labels={\"tier\":\"dev\"}");

    Submission sent = submit(IntentPipeline.create(options, Template.class));

    assertThat(sent.pool().getIpConfiguration()).isEqualTo("WORKER_IP_PRIVATE");
    assertThat(sent.pool().getAutoscalingSettings().getMaxNumWorkers()).isEqualTo(7);
    assertThat(sent.serviceOptions()).containsExactly("enable_secure_boot", "min_num_workers=2");
    assertThat(sent.job().getLabels()).isEqualTo(Map.of("team", "data", "tier", "dev"));
    assertThat(sent.hintsOf("Ids")).containsExactly(Map.of("cpu_count", "4"));
    assertThat(sent.redistributes()).containsExactly("Ids/Redistribute");
    assertThat(options.as(Table.class).getTable()).isEqualTo("orders");
  }

  @Test
  void theirValuesCannotDefeatIt() {
    assertThatThrownBy(() -> IntentPipeline.create(parse("--usePublicIps=true"), Template.class))
        .hasMessageContaining("[dataflow:intent-defeated] --usePublicIps=true defeats @PrivateIps");
  }

  @Test
  void classThatForgetsItsIntentIsTold() {
    for (PipelineOptions options : List.of(parse(), DataflowJob.batch().build())) {
      assertThatThrownBy(() -> Template.forgetting(options))
          .hasMessageContainingAll(
              "intent-not-applied", "IntentPipeline.create(options, Template.class)");
    }
    assertThatCode(() -> Template.forgetting(DataflowJob.of(Template.class).build()))
        .doesNotThrowAnyException();
    assertThatCode(
            () -> Template.forgetting(DataflowJob.batch().allow("intent-not-applied").build()))
        .doesNotThrowAnyException();
  }

  @Test
  void theirOwnListOfWaiversCounts() {
    Query query =
        PipelineOptionsFactory.fromArgs(
                OfflineDataflow.flags("--maxNumWorkers=5000", "--allowRules=workers-limit"))
            .as(Query.class);

    assertThat(
            submit(IntentPipeline.create(query)).pool().getAutoscalingSettings().getMaxNumWorkers())
        .isEqualTo(5000);
  }

  @Test
  void waiversCanStandBesideTheClassesOwnOptions() {
    PipelineOptions options =
        PipelineOptionsFactory.fromArgs(
                OfflineDataflow.flags("--maxNumWorkers=5000", "--allowRules=workers-limit"))
            .as(TableWithWaivers.class);

    assertThat(
            submit(IntentPipeline.create(options, Template.class))
                .pool()
                .getAutoscalingSettings()
                .getMaxNumWorkers())
        .isEqualTo(5000);
  }

  @Test
  void everyOptionThatCodeSetsIsSeenAndNoDefaultIs() {
    DataflowPipelineOptions options =
        DataflowJob.create().args("--experiments=use_runner_v2").build();
    options.setUnboundedReaderMaxElements(10);
    options.setSubnetwork("");
    options.setNumberOfWorkerHarnessThreads(7);
    assertThat(options.getReaderCacheTimeoutSec()).isPositive();
    options.setHotKeyLoggingEnabled(true);
    assertThat(options.getWorkerCacheMb()).isPositive();

    Plan plan = IntentPipeline.create(options).plan();
    assertThat(Plans.rules(plan)).contains("reader-limit-runner-v2", "value-left-empty");
    assertThat(plan.toJson())
        .contains("--hotKeyLoggingEnabled=true", "Threads=7")
        .doesNotContain("workerCacheMb", "readerCacheTimeoutSec", "stagerClass");
  }
}
