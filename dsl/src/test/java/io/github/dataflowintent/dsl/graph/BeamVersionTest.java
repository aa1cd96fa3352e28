package io.github.dataflowintent.dsl.graph;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BeamVersionTest {
  @Test
  void olderBeamIsRefusedByName() {
    assertThatThrownBy(() -> BeamVersion.requireSupported("2.65.0"))
        .hasMessageContainingAll("[dataflow:beam-version] Beam 2.65.0", "2.66.0 or later");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.66.0", "2.100.0-SNAPSHOT", "3.0.0", "unknown"})
  void anyOtherIsAccepted(String version) {
    assertThatCode(() -> BeamVersion.requireSupported(version)).doesNotThrowAnyException();
  }
}
