package io.github.dataflowintent.integration.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample service as a WAR on Payara Micro. */
class ServerIT {
  private static final int PORT = 18080;
  private static final Path SERVER = Path.of("target/dependency/payara-micro.jar").toAbsolutePath();
  private static final Path WAR =
      Path.of("../samples/target/greetings.war").toAbsolutePath().normalize();

  @TempDir Path home;

  private record Deployed(String log, HttpResponse<String> greeting) {}

  /**
   * The server stays up whether or not the deployment fails, so only its log and a request tell.
   */
  private Deployed deploy(Map<String, String> variables) throws IOException, InterruptedException {
    Path commands =
        Files.writeString(
            home.resolve("preboot.txt"),
            """
            set configs.config.server-config.network-config.network-listeners.network-listener.http-listener.address=127.0.0.1
            set configs.config.server-config.phone-home-runtime-configuration.enabled=false
            """);
    Process server =
        new Sandbox(home)
            .process(
                variables,
                List.of(
                    Command.JAVA,
                    "-XX:TieredStopAtLevel=1",
                    "-Djava.io.tmpdir=" + home,
                    "-jar",
                    SERVER.toString(),
                    "--nohazelcast",
                    "--disablephonehome",
                    "--prebootcommandfile",
                    commands.toString(),
                    "--port",
                    String.valueOf(PORT),
                    "--deploy",
                    WAR.toString()))
            .redirectErrorStream(true)
            .start();
    try {
      String log =
          server
              .inputReader(UTF_8)
              .lines()
              .takeWhile(line -> !line.contains(" ready in "))
              .collect(joining("\n"));
      HttpRequest launch =
          HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + PORT + "/greetings/greeting"))
              .timeout(Duration.ofMinutes(3))
              .POST(HttpRequest.BodyPublishers.noBody())
              .build();
      assertThat(server.isAlive()).as(log).isTrue();
      return new Deployed(
          log, HttpClient.newHttpClient().send(launch, HttpResponse.BodyHandlers.ofString()));
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void serviceLaunchesAJobWithItsConfiguration() throws IOException, InterruptedException {
    Deployed deployed =
        deploy(
            Map.of(
                "DATAFLOW_GREETINGS_SALUTATION",
                "Hej",
                "DATAFLOW_FIRESTOREDB",
                "orders",
                "_TEST_DATAFLOW_MAX_NUM_WORKERS",
                "7"));
    assertThat(deployed.greeting().body())
        .as(deployed.log())
        .isEqualToIgnoringNewLines("DONE: Hej, world");
  }

  @ParameterizedTest
  @CsvSource({
    "DATAFLOW_GREETINGS_NUMWORKERS, [dataflow:workers-order]",
    "DATAFLOW_MAX_NUM_WORKERS, Write dataflow.maxNumWorkers=7."
  })
  void badConfigurationFailsTheDeployment(String variable, String finding)
      throws IOException, InterruptedException {
    Deployed deployed = deploy(Map.of(variable, "7"));
    assertThat(deployed.log()).contains(finding);
    assertThat(deployed.greeting().statusCode()).isEqualTo(404);
  }
}
