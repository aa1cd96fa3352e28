package io.github.dataflowintent.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.engine.finding.Severity;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.Sdk;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From Beam 2.74, three more experiments choose the runner. */
class BeamVersionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          73 | --streaming --experiments=enable_portable_runner --autoscalingAlgorithm=THROUGHPUT_BASED | ERROR streaming-max-workers, WARNING streaming-engine-off, WARNING runner-flag-too-new
          76 | --streaming --experiments=enable_portable_runner --autoscalingAlgorithm=THROUGHPUT_BASED | WARNING workers-uncapped
             | --streaming --experiments=enable_portable_runner --autoscalingAlgorithm=THROUGHPUT_BASED | WARNING workers-uncapped, WARNING runner-flag-too-new
          73 | --experiments=use_runner_v2,enable_streaming_java_runner | WARNING runner-flag-too-new
          76 | --experiments=use_runner_v2,enable_streaming_java_runner | ERROR runner-v2-conflict
             | --experiments=use_runner_v2,enable_streaming_java_runner | WARNING runner-v2-conflict, WARNING runner-flag-too-new
             | --experiments=enable_portable_runner --numWorkers=3 --maxNumWorkers=2 | ERROR workers-order, WARNING runner-flag-too-new
          """)
  void jobIsJudgedByTheBeamInUseAndWithNoErrorOnAGuess(
      Integer minor, String flags, String expected) {
    JobInputs job =
        JobInputs.EMPTY
            .with(LaunchInputs.NONE.plusArgs(List.of(flags.split(" "))))
            .with(Sdk.UNKNOWN.withMinor(minor));

    assertThat(Engine.judge(job, Moment.LAUNCH).findings())
        .filteredOn(finding -> finding.severity() != Severity.NOTE)
        .map(finding -> finding.severity() + " " + finding.rule())
        .containsExactly(expected.split(", "));
  }
}
