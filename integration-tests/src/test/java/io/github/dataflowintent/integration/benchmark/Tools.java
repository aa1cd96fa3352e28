package io.github.dataflowintent.integration.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Jars;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The JDK's commands and this build's jars. */
final class Tools {
  static final String CLASS_PATH = jarsMatching("(?!dataflow-intent-processor).*");
  static final String OUR_PROCESSOR =
      String.join(
          File.pathSeparator,
          Jars.of("processor", "").toString(),
          jarsMatching("(dataflow-intent-(engine|annotations)|gson)-.*(?<!tests)\\.jar"));

  private Tools() {}

  static String jarsMatching(String fileName) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.endsWith(".jar") && new File(entry).getName().matches(fileName))
        .collect(joining(File.pathSeparator));
  }

  /** Returns an action that runs a JDK command in a new process, and fails unless it succeeds. */
  static Runnable command(String tool, String... arguments) {
    List<String> words =
        new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", tool).toString()));
    words.addAll(List.of(arguments));
    return () -> {
      Command run = Command.run(new ProcessBuilder(words));
      assertThat(run.status()).as(run.output()).isZero();
    };
  }
}
