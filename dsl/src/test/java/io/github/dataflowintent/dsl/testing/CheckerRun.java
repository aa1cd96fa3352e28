package io.github.dataflowintent.dsl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dataflowintent.dsl.internal.cli.Checker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the checker in this JVM. */
public final class CheckerRun {
  private CheckerRun() {}

  public static Command run(String... args) {
    return withInput("", List.of(args));
  }

  /** Runs it with the words of one line, which has no quotes, and then with more. */
  public static Command line(String words, String... more) {
    return withInput("", Stream.concat(Stream.of(words.split(" +")), Stream.of(more)).toList());
  }

  public static Command withInput(String input, List<String> args) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, UTF_8);
    int status =
        Checker.run(
            args, new Checker.Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, out));
    return new Command(status, bytes.toString(UTF_8));
  }

  /** Returns the path of a new file that holds a policy. */
  public static String policy(String text) {
    try {
      return Files.writeString(
              Files.createTempFile(
                  Files.createDirectories(Path.of("target/teams")), "policy", ".properties"),
              text)
          .toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
