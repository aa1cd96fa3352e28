package io.github.dataflowintent.integration.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.FlexLaunch;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.Launches;
import io.github.dataflowintent.engine.deploy.Deployment;
import io.github.dataflowintent.engine.deploy.JsonFile;
import io.github.dataflowintent.engine.deploy.RequestBody;
import io.github.dataflowintent.engine.deploy.ShellCommand;
import io.github.dataflowintent.engine.read.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real gcloud, against a mock. */
class GcloudIT {
  private static final String FLEX =
      "gcloud dataflow flex-template run orders --project=my-project"
          + " --template-file-gcs-location=gs://specs/a.json ";
  private static final String CLASSIC =
      "gcloud dataflow jobs run orders --project=my-project --gcs-location=gs://specs/a ";

  @TempDir Path home;

  private Sandbox sandbox;
  private TemplateService service;

  @BeforeEach
  void start() throws IOException {
    sandbox = new Sandbox(home);
    service = new TemplateService();
  }

  @AfterEach
  void stop() {
    service.close();
  }

  private Command gcloud(String command) throws IOException {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "CLOUDSDK_CONFIG",
                Files.createDirectories(home.resolve("config")).toString(),
                "CLOUDSDK_API_ENDPOINT_OVERRIDES_DATAFLOW",
                service.url(),
                "CLOUDSDK_CORE_CHECK_GCE_METADATA",
                "false"));
    for (String on :
        List.of(
            "AUTH_DISABLE_CREDENTIALS",
            "COMPONENT_MANAGER_DISABLE_UPDATE_CHECK",
            "CORE_DISABLE_USAGE_REPORTING",
            "CORE_DISABLE_PROMPTS")) {
      settings.put("CLOUDSDK_" + on, "true");
    }
    return Command.run(
        sandbox.process(
            settings,
            List.of("/bin/sh", Files.writeString(home.resolve("launch.sh"), command).toString())));
  }

  /** Returns the settings that the checker reads in the request that gcloud last sent. */
  private List<String> sent() {
    TemplateService.Launch launch = service.launches().get(service.launches().size() - 1);
    Matcher url = Pattern.compile("projects/([^/]+)/locations/([^/]+)/").matcher(launch.path());
    assertThat(url.find()).isTrue();
    JsonObject request = Json.under("body", launch.body());
    request.addProperty("project_id", url.group(1));
    request.addProperty("location", url.group(2));
    return settings(RequestBody.read(new JsonFile("request", request)));
  }

  /** gcloud says outright that Streaming Engine is off. */
  private static List<String> settings(Deployment launch) {
    return Stream.concat(launch.settings().stream(), launch.parameters().stream())
        .map(given -> given.raw().key().flag(given.raw().value()))
        .filter(flag -> !flag.equals("--enableStreamingEngine=false"))
        .sorted()
        .toList();
  }

  static List<List<String>> launches() {
    JqwikSession.start();
    try {
      return Launches.valid().generator(100).stream(new Random(14))
          .map(Shrinkable::value)
          .limit(25)
          .toList();
    } finally {
      JqwikSession.finish();
    }
  }

  @ParameterizedTest
  @MethodSource("launches")
  void exportedCommandSendsWhatTheExportedBodyHolds(List<String> flags) throws IOException {
    FlexLaunch launch =
        DataflowJob.create()
            .args(flags.toArray(String[]::new))
            .toFlexLaunch("gs://specs/orders.json");
    JsonObject body = Json.under("body", JsonParser.parseString(launch.requestBody()));
    body.addProperty("project_id", "my-project");
    body.addProperty("location", "us-east1");

    Command run = gcloud(launch.gcloudCommand());

    assertThat(run.status()).as(run.output()).isZero();
    assertThat(sent()).isEqualTo(settings(RequestBody.read(new JsonFile("export", body))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FLEX
            + "--max-workers 9 --max-workers=5 -q --format json --disable-public-ips"
            + " --no-disable-public-ips",
        FLEX
            + "--region us-east1 --parameters '^~^query=a,b=c~maxNumWorkers=6~' --parameters"
            + " empty=,twice=1,twice=2",
        FLEX
            + "--additional-pipeline-options=resourceHints=min_ram=16GB,diskSizeGb=40"
            + " --additional-experiments= --flexrs-goal COST_OPTIMIZED",
        CLASSIC
            + "--staging-location gs://my-bucket --zone us-central1-b --enable-streaming-engine"
            + " --additional-user-labels a=b",
        CLASSIC + "--region=us-east1 --update --transform-name-mappings a=b"
      })
  void checkerReadsWhatGcloudSends(String command) throws IOException {
    Deployment read = ShellCommand.read(Command.words(command));
    assertThat(gcloud(command).status()).isZero();
    assertThat(read.launcher().slips()).isEmpty();
    assertThat(settings(read)).isEqualTo(sent());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FLEX + "--max-num-workers=5",
        FLEX + "--max-worker=5",
        FLEX + "--zone=us-central1-b",
        FLEX + "--enable-streaming-engine=true",
        FLEX + "--disable-public-ips true",
        FLEX + "--flexrs-goal=cost_optimized",
        FLEX + "--network --max-workers=3",
        FLEX + "--max-workers=",
        FLEX + "--temp-location=",
        FLEX + "--staging-location=staging",
        FLEX + "--service-account-email=",
        FLEX + "--parameters query=a,b",
        FLEX + "--parameters ^^a=1",
        FLEX + "--parameters a=1 --parameters a=2",
        FLEX + "--additional-experiments=upload_graph,upload_graph",
        FLEX + "--transform-name-mappings a=b",
        FLEX + "''",
        FLEX + "--worker-zone=us-central1-b --worker-region=us-central1",
        CLASSIC + "--temp-location=gs://scratch/temp",
        CLASSIC + "--worker-zone="
      })
  void whatGcloudRefusesIsAnError(String command) throws IOException {
    assertThat(gcloud(command).status()).isEqualTo(2);
    assertThat(
            sandbox
                .checker(
                    Stream.concat(Stream.of("check", "--"), Command.words(command).stream())
                        .toList())
                .status())
        .isEqualTo(1);
  }
}
