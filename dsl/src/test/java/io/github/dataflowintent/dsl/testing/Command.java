package io.github.dataflowintent.dsl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A finished child process, with its standard output and standard error as one text. */
public record Command(int status, String output) {
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** Runs a class of the test's own class path in a fresh JVM. */
  public static Command java(Map<String, String> environment, Class<?> main, String... args) {
    List<String> words =
        new ArrayList<>(
            List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    words.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().putAll(environment);
    return run(builder);
  }

  public static Command run(ProcessBuilder builder) {
    try {
      Process process = builder.redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Command(process.waitFor(), output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Returns the words that a real shell makes of a text. */
  public static List<String> words(String text) {
    return Pattern.compile("([^\0]*)\0")
        .matcher(run(new ProcessBuilder("/bin/sh", "-c", "printf '%s\\0' " + text)).output())
        .results()
        .map(word -> word.group(1))
        .toList();
  }
}
