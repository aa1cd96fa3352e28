package io.github.dataflowintent.engine.input;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The Beam that will launch the job.
 *
 * @param minor 73 for 2.73.0; null where there is no telling, as in the compiler and the checker
 * @param runners the simple names of the runners on its class path, if they were looked up
 */
public record Sdk(@Nullable Integer minor, Set<String> runners) {
  public static final Sdk UNKNOWN = new Sdk(null, Set.of());

  public Sdk {
    runners = Set.copyOf(runners);
  }

  public Sdk withMinor(int newMinor) {
    return new Sdk(newMinor, runners);
  }

  public boolean isAtLeast(int least) {
    return minor != null && minor >= least;
  }

  /** Returns 73 for 2.73.0, and null for what is no release of Beam 2. */
  public static @Nullable Integer minorOf(String version) {
    Matcher release = Pattern.compile("2\\.([0-9]{1,4})\\..*").matcher(version);
    return release.matches() ? Integer.valueOf(release.group(1)) : null;
  }
}
