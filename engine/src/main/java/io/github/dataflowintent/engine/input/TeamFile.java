package io.github.dataflowintent.engine.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file that holds for all of a team's jobs.
 *
 * @param name where it is, as findings say
 * @param text null if the file is past the limit
 */
public record TeamFile(Kind kind, String name, @Nullable String text) {
  public static final int MOST_BYTES = 1_000_000;

  private static final Pattern SCHEME = Pattern.compile("^(jar:)?file:/*(?=/)");

  /** The files that a team can have. */
  public enum Kind {
    POLICY("META-INF/dataflow/policy.properties"),
    PRICES("META-INF/dataflow/prices.tsv");

    private final String resource;

    Kind(String resource) {
      this.resource = resource;
    }

    /** Returns its name on a class path. */
    public String resource() {
      return resource;
    }
  }

  /** Reads and closes the stream from this path or URL. */
  public static TeamFile read(Kind kind, String location, InputStream in) throws IOException {
    try (in) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      return new TeamFile(
          kind,
          SCHEME.matcher(location).replaceFirst(""),
          bytes.length > MOST_BYTES ? null : new String(bytes, UTF_8));
    }
  }

  /** Returns the files without their repeats. One jar is often on several paths. */
  static List<TeamFile> distinct(List<TeamFile> files) {
    Set<TeamFile> contents = new HashSet<>();
    return files.stream()
        .filter(file -> contents.add(new TeamFile(file.kind, "", file.text)))
        .toList();
  }
}
