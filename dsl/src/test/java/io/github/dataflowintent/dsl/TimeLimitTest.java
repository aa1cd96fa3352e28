package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.TimeLimit;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.time.Duration;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeLimitTest {
  private static final DataflowJob LIMITED = DataflowJob.create().timeLimit(Duration.ofMinutes(90));

  @TimeLimit(minutes = 90)
  static class Nightly {}

  @Test
  void limitReachesDataflowAsAServiceOption() {
    Pipeline pipeline =
        IntentPipeline.create(DataflowJob.of(Nightly.class).args(OfflineDataflow.flags()).build());
    pipeline.apply(Create.of(1));

    assertThat(OfflineDataflow.capture(pipeline::run).serviceOptions())
        .containsExactly("max_workflow_runtime_walltime_seconds=5400");
    assertThat(LIMITED.toArgs()).isEqualTo(DataflowJob.of(Nightly.class).toArgs());
    assertThat(LIMITED.check().toString()).contains("is not punctual");
  }

  @ParameterizedTest
  @CsvSource({
    "PT0.001S, 1",
    "PT61S, 61",
    "PT7M0.5S, 421",
    "P240D, 20736000",
    "P99999999D, 999999999"
  })
  void durationIsRoundedUpToSeconds(Duration limit, int seconds) {
    assertThat(DataflowJob.batch().timeLimit(limit).build().getDataflowServiceOptions())
        .containsExactly("max_workflow_runtime_walltime_seconds=" + seconds);
  }

  @ParameterizedTest
  @CsvSource({"PT0S, number-out-of-range", "PT-0.5S, number-out-of-range", ", value-empty"})
  void nonsenseIsAFinding(Duration limit, String rule) {
    assertThat(DataflowJob.batch().timeLimit(limit).check().errors())
        .extracting(Finding::rule)
        .containsExactly(rule);
  }

  @Test
  void streamNeverGetsIt() {
    assertThat(
            DataflowJob.streaming()
                .timeLimit(Duration.ofHours(1))
                .allow("time-limit-streaming")
                .check()
                .errors())
        .extracting(Finding::rule)
        .containsExactly("time-limit-streaming");
    assertThat(LIMITED.args("--streaming").check().errors())
        .extracting(Finding::rule)
        .containsExactly("intent-defeated");
    assertThat(
            Plans.grades(
                Plans.of(LIMITED, pipeline -> pipeline.apply("Ticks", GenerateSequence.from(0)))))
        .contains("ERROR batch-unbounded-source Ticks");
  }

  @Test
  void findingsAreAboutTheLimitThatIsSent() {
    String flag = "--dataflowServiceOptions=max_workflow_runtime_walltime_seconds=";

    assertThat(LIMITED.args(flag + "61").check().toString())
        .contains("=61, which replaces .timeLimit(PT1H30M)");
    assertThat(LIMITED.args(flag + "61").plan().cost().toString()).contains("after 61 seconds");
    assertThat(Plans.rules(LIMITED.args(flag + "5000000").plan()))
        .containsExactly("time-limit-too-long");
    assertThat(LIMITED.args(flag + "5000000").plan().cost().toString())
        .contains("after 14400 minutes");
  }
}
