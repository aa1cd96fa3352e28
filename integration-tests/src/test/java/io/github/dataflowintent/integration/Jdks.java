package io.github.dataflowintent.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The JDKs that tests can start. */
public final class Jdks {
  public static final Path CURRENT = Path.of(System.getProperty("java.home"));

  private Jdks() {}

  /** Returns the JDK 25 that is installed beside the current one, or else skips the test. */
  public static Path assume25() throws IOException {
    try (Stream<Path> siblings = Files.list(CURRENT.getParent())) {
      return siblings
          .filter(
              home ->
                  home.getFileName().toString().matches(".*\\b25\\b.*")
                      && Files.exists(home.resolve("bin/javac")))
          .findFirst()
          .orElseGet(() -> Assumptions.abort("No JDK 25 is installed beside this one."));
    }
  }
}
