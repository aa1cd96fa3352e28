package io.github.dataflowintent.samples.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.InvalidJobException;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.Team;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Boots a real container on real MicroProfile Config. */
class GreetingServiceTest {
  @TempDir Path folder;

  @AfterEach
  void forgetConfiguration() {
    System.getProperties()
        .keySet()
        .removeIf(key -> key.toString().matches("(dataflow|mp\\.config)\\..*"));
    ConfigProviderResolver.instance().releaseConfig(ConfigProvider.getConfig());
  }

  private static List<String> injectedFlags() {
    try (WeldContainer container = new Weld().initialize()) {
      return List.of(container.select(GreetingsOptionsBuilder.class).get().toArgs());
    }
  }

  @Test
  void launchesWithAValueThatOnlyTheLaunchSupplies() {
    Path output = folder.resolve("greeting.txt");
    assertThat(Console.of(() -> GreetingService.main(new String[] {output.toString()})))
        .contains("DONE");
    assertThat(output).hasContent("Hello, world");
  }

  @Test
  void profileChoosesItsValues() {
    System.setProperty("mp.config.profile", "dev");
    assertThat(injectedFlags())
        .containsExactly(
            "--maxNumWorkers=3", "--region=us-central1", "--streaming=false", "--salutation=Hi");
  }

  @Test
  void environmentVariablesOverrideTheFile() {
    Path output = folder.resolve("greeting.txt");
    Command run =
        Command.java(
            Map.of(
                "DATAFLOW_GREETINGS_SALUTATION",
                "Hej",
                "DATAFLOW_JOBNAME",
                "greet",
                "DATAFLOW_FIRESTOREDB",
                "orders",
                "DATAFLOW_GREETINGS_TARGETPARALLELISM",
                "2"),
            GreetingService.class,
            output.toString());
    assertThat(run.status()).as(run.output()).isZero();
    assertThat(output).hasContent("Hej, world");
  }

  @ParameterizedTest
  @CsvSource({
    "DATAFLOW_MAX_NUM_WORKERS, Write dataflow.maxNumWorkers=9.",
    "DATAFLOW_GREETINGS_MAX_NUM_WORKERS, Write dataflow.Greetings.maxNumWorkers=9.",
    "DATAFLOW_GREETINGS_MAXWORKERS, Rename it to maxNumWorkers",
    "DATAFLOW_OUT_PUT, Write dataflow.output=<value>."
  })
  void misspeltEnvironmentVariableFailsTheDeployment(String variable, String fix) {
    Command run = Command.java(Map.of(variable, "9"), GreetingService.class);
    assertThat(run.status()).isNotZero();
    assertThat(run.output()).contains(fix).doesNotContain("does not name the class");
  }

  @ParameterizedTest
  @CsvSource({
    "dataflow.Greetings.numWorkers, 10, workers-order",
    "dataflow.Greetings.salutaton, Hi, flag-unknown",
    "dataflow.maxnumworkers, 3, flag-spelling",
    "dataflow.Greetings.subnetwork, ${not.set}, value-empty"
  })
  void invalidConfigurationFailsTheDeployment(String key, String value, String rule) {
    System.setProperty(key, value);
    assertThatThrownBy(() -> new Weld().initialize())
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining("[dataflow:" + rule + "]");
  }

  @Test
  void threadsShareOneBuilder() {
    try (WeldContainer container = new Weld().initialize()) {
      GreetingsOptionsBuilder shared = container.select(GreetingsOptionsBuilder.class).get();
      List<String> outputs = IntStream.range(0, 50).mapToObj(i -> "out-" + i).toList();
      assertThat(
              outputs.parallelStream()
                  .map(output -> shared.output(output).build().getOutput())
                  .toList())
          .isEqualTo(outputs);
      assertThat(shared.check().errors())
          .extracting(Finding::rule)
          .containsExactly("option-required");
    }
  }

  @Test
  void policyFailsTheDeploymentForAValueButNotForWhatALaunchMaySupply() {
    Team.withPolicy("maxWorkers = 20\nrequiredLabels = team")
        .run(() -> new Weld().initialize().close());
    System.setProperty("dataflow.Greetings.maxNumWorkers", "900");
    assertThatThrownBy(() -> Team.withPolicy("maxWorkers = 20").run(() -> new Weld().initialize()))
        .hasMessageContaining("breaks \"maxWorkers = 20\"");
  }
}
