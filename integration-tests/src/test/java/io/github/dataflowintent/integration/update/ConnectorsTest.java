package io.github.dataflowintent.integration.update;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Jdks;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves the baselines of a job with real connectors and types in several JVMs, on both runners. */
class ConnectorsTest {
  private static final List<String> FILES = List.of("disable_runner_v2.json", "use_runner_v2.json");
  private static final String CLEAN = "Checked: NO_KNOWN_INCOMPATIBILITY []";

  @TempDir static Path folder;
  private static Path classes;
  private static Path deployed;

  @BeforeAll
  static void deploy() throws IOException {
    classes = compile(Jdks.CURRENT);
    deployed = folder.resolve("deployed");
    assertThat(launch(Jdks.CURRENT, classes, deployed, "hunter2")).containsExactly(CLEAN, CLEAN);
  }

  private static Path compile(Path jdk) throws IOException {
    Path out = Files.createTempDirectory(folder, "classes");
    Path source =
        Files.writeString(
            out.resolve("Connectors.java"),
            Sources.text(
                "test.Connectors", Files.readString(Edit.FOLDER.resolve("Connectors.java.txt"))));
    run(
        jdk,
        "javac",
        out,
        "-processor",
        "com.google.auto.value.processor.AutoValueProcessor",
        "-d",
        out.toString(),
        source.toString());
    return out;
  }

  /**
   * Returns what the job says of its baselines: names that its runner did not send, and each check.
   */
  private static List<String> launch(
      Path jdk, Path compiled, Path saveIn, String secret, String... jvmOptions) {
    List<String> words = new ArrayList<>(List.of(jvmOptions));
    words.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Djdk.net.hosts.file=../.ci/hosts",
            "test.Connectors",
            saveIn.toString(),
            deployed.toString(),
            secret));
    return run(jdk, "java", compiled, words.toArray(String[]::new))
        .lines()
        .filter(line -> line.matches("(Not sent|Checked): .*"))
        .toList();
  }

  @CanIgnoreReturnValue
  private static String run(Path jdk, String tool, Path compiled, String... arguments) {
    ProcessBuilder process =
        new ProcessBuilder(
            Stream.concat(
                    Stream.of(jdk.resolve("bin").resolve(tool).toString()), Stream.of(arguments))
                .toList());
    process
        .environment()
        .put("CLASSPATH", compiled + File.pathSeparator + System.getProperty("java.class.path"));
    Command command = Command.run(process);
    assertThat(command.status()).as(command.output()).isZero();
    return command.output();
  }

  private static void assertSameAsDeployed(Path saved) {
    FILES.forEach(
        file ->
            assertThat(saved.resolve(file))
                .hasSameTextualContentAs(deployed.resolve(file))
                .hasSameBinaryContentAs(deployed.resolve(file)));
  }

  @Test
  void anotherJvmWithAnotherSecretLocaleAndTimeZoneSavesTheSameBytes() {
    Path saved = folder.resolve("elsewhere");
    assertThat(
            launch(
                Jdks.CURRENT,
                classes,
                saved,
                "swordfish",
                "-Duser.language=tr",
                "-Duser.country=TR",
                "-Duser.timezone=Asia/Kathmandu",
                "-Dfile.encoding=ISO-8859-1"))
        .containsExactly(CLEAN, CLEAN);
    assertSameAsDeployed(saved);
  }

  @Test
  void soDoesABuildWithJdk25() throws IOException {
    Path jdk = Jdks.assume25();
    Path saved = folder.resolve("jdk25");
    assertThat(launch(jdk, compile(jdk), saved, "hunter2")).containsExactly(CLEAN, CLEAN);
    assertSameAsDeployed(saved);
  }

  @Test
  void baselineDescribesEachKindOfTypeAndHoldsNoSecret() {
    for (String file : FILES) {
      assertThat(deployed.resolve(file))
          .content()
          .contains(
              "KafkaRecordCoder",
              "PubsubUnboundedSource",
              "StorageApiLoads",
              "AvroCoder(test.Connectors.Av)",
              "ProtoCoder(com.google.protobuf.Timestamp)",
              "SchemaCoder(test.Connectors$Bean)",
              "SchemaCoder(test.Connectors$Item)")
          .doesNotContain("hunter2", "my-project", "my-bucket");
    }
  }
}
