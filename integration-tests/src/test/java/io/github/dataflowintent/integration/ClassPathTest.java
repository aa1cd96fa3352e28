package io.github.dataflowintent.integration;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.loader.launch.JarLauncher;

/** Launches from class paths that cannot work, each in a JVM of its own. */
class ClassPathTest {
  private static final String MAIN =
      """
      public class Job {
        static class Call extends DoFn<Integer, Void> { @ProcessElement public void process() {} }

        public static void main(String[] args) {
          String[] flags = Arrays.copyOfRange(args, 1, args.length);
          Pipeline pipeline = IntentPipeline.create(args[0].equals("builder")
              ? DataflowJob.batch().args(flags).build() : PipelineOptionsFactory.fromArgs(flags).create());
          pipeline.apply(Create.of(1)).apply("Call", ParDo.of(new Call()));
          pipeline.run();
        }
      }
      """;

  @TempDir static Path folder;

  private static Map<String, byte[]> classes;
  private static Path plainJar;

  @BeforeAll
  static void compile() throws IOException {
    classes =
        Sources.compile(MAIN).generatedFiles().stream()
            .collect(toMap(file -> file.getName().replace("/CLASS_OUTPUT/", ""), Sources::bytes));
    plainJar = jar("plain.jar", new Manifest(), classes);
  }

  private static Path jar(String name, Manifest manifest, Map<String, byte[]> entries)
      throws IOException {
    Path jar = folder.resolve(name);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> entry : new TreeMap<>(entries).entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return jar;
  }

  private static String launch(List<Path> first, String main, String way, String... flags) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Command.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Djdk.net.hosts.file=../.ci/hosts",
                main,
                way));
    words.addAll(List.of(flags));
    ProcessBuilder process = new ProcessBuilder(words);
    process
        .environment()
        .put(
            "CLASSPATH",
            Stream.concat(
                    first.stream().map(Path::toString),
                    Stream.of(System.getProperty("java.class.path")))
                .collect(joining(File.pathSeparator)));
    return Command.run(process).output();
  }

  @ParameterizedTest
  @ValueSource(ints = {66, 70})
  void olderCoreIsReportedBeforeItCanThrow(int minor) {
    List<Path> mixed =
        List.of(Path.of("target/dependency/beam-sdks-java-core-2." + minor + ".0.jar"), plainJar);

    for (String way : List.of("builder", "factory")) {
      assertThat(launch(mixed, "test.Job", way, OfflineDataflow.flags()))
          .as(way)
          .contains(
              "InvalidJobException", "[dataflow:beam-runner-version] Beam's core is 2." + minor);
    }
  }

  private static Path bootJar() throws Exception {
    Map<String, byte[]> entries =
        new HashMap<>(Map.of("BOOT-INF/", new byte[0], "BOOT-INF/classes/", new byte[0]));
    classes.forEach((name, bytes) -> entries.put("BOOT-INF/classes/" + name, bytes));
    try (JarFile loader =
        new JarFile(
            new File(
                JarLauncher.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
      for (JarEntry entry :
          loader.stream()
              .filter(entry -> !entry.getName().equals(JarFile.MANIFEST_NAME))
              .toList()) {
        entries.put(entry.getName(), loader.getInputStream(entry).readAllBytes());
      }
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Start-Class", "test.Job");
    return jar("boot.jar", manifest, entries);
  }

  @Test
  void springBootJarIsRefusedUnlessFilesAreNamed() throws Exception {
    String[] named = OfflineDataflow.flags("--explain");
    String[] detected =
        Stream.of(named).filter(flag -> !flag.startsWith("--filesToStage")).toArray(String[]::new);
    List<Path> boot = List.of(bootJar());

    assertThat(launch(boot, JarLauncher.class.getName(), "builder", detected))
        .contains("ERROR [dataflow:nested-jar]");
    assertThat(
            List.of(
                launch(boot, JarLauncher.class.getName(), "builder", named),
                launch(List.of(plainJar), "test.Job", "builder", detected)))
        .allSatisfy(plan -> assertThat(plan).contains("Fused stages").doesNotContain("ERROR"));
  }
}
