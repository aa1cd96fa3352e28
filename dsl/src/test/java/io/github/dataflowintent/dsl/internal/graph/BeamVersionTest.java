package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.Sdk;
import io.github.dataflowintent.engine.rules.Engine;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BeamVersionTest {
  private static List<Finding> check(String version) {
    return Engine.judge(JobInputs.EMPTY.with(new Sdk(Sdk.minorOf(version), Set.of())), Moment.BUILD)
        .findings();
  }

  @Test
  void olderBeamIsRefusedByName() {
    assertThat(check("2.65.0"))
        .map(Finding::line)
        .singleElement()
        .asString()
        .contains("ERROR [dataflow:beam-version] Beam 2.65", "2.66.0 or later");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.66.0", "2.100.0-SNAPSHOT", "3.0.0", "unknown"})
  void anyOtherIsAccepted(String version) {
    assertThat(check(version)).isEmpty();
  }
}
