package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.engine.catalog.BeamModule;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.Sdk;
import io.github.dataflowintent.engine.rules.Engine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BeamVersionTest {
  private static List<Finding> check(String version) {
    return Engine.judge(
            JobInputs.EMPTY.with(Sdk.UNKNOWN.withMinor(Sdk.minorOf(version))), Moment.BUILD)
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

  private static List<String> lines(int core, Map<BeamModule, Integer> modules, String... flags) {
    JobInputs job =
        JobInputs.EMPTY
            .with(LaunchInputs.NONE.plusArgs(List.of(flags)))
            .with(new Sdk(core, Set.of(), modules, 17));
    return Engine.judge(job, Moment.BUILD).findings().stream()
        .filter(finding -> finding.rule().matches("beam-.*|container-image-version"))
        .map(Finding::line)
        .toList();
  }

  @Test
  void newerConnectorIsReportedBeforeThereIsAGraph() {
    assertThat(lines(73, Map.of(BeamModule.KAFKA, 74)))
        .singleElement()
        .asString()
        .contains("WARNING [dataflow:beam-module-version]", "io-kafka is 2.74");
    assertThat(lines(73, Map.of(BeamModule.KAFKA, 72, BeamModule.DATAFLOW_RUNNER, 73))).isEmpty();
  }

  @Test
  void deprecationConcernsOnlyDataflow() {
    assertThat(lines(70, Map.of(), "--runner=DataflowRunner"))
        .singleElement()
        .asString()
        .contains("NOTE [dataflow:beam-deprecated]");
    assertThat(List.of(lines(70, Map.of()), lines(71, Map.of(), "--runner=DataflowRunner")))
        .containsOnly(List.of());
  }

  @Test
  void onlyApachesOwnImagesAreJudged() {
    Function<String, List<String>> with =
        image -> lines(73, Map.of(), "--sdkContainerImage=" + image);

    assertThat(with.apply("apache/beam_java11_sdk:2.48.0"))
        .singleElement()
        .asString()
        .contains("WARNING", "Java 11", "Beam 2.48");
    assertThat(with.apply("docker.io/apache/beam_java17_sdk:2.72.0"))
        .singleElement()
        .asString()
        .doesNotContain("Java 17");
    assertThat(
            List.of(
                "apache/beam_java17_sdk:2.73.0",
                "apache/beam_java21_sdk:latest",
                "example.com/beam_java11_sdk:2.48.0"))
        .map(with)
        .containsOnly(List.of());
  }
}
