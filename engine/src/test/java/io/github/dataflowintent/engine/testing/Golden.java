package io.github.dataflowintent.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Holds text against a checked-in file. {@code -Dgolden.update} rewrites the file instead. */
public final class Golden {
  private Golden() {}

  public static void assertMatches(Path file, String actual) throws IOException {
    if (System.getProperty("golden.update") != null) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, actual);
    }
    assertThat(actual)
        .as("%s; run with -Dgolden.update to accept a change", file)
        .isEqualTo(Files.readString(file));
  }
}
