package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.catalog.BeamModule;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The Beam that will launch the job.
 *
 * @param minor 73 for 2.73.0; null where there is no telling, as in the compiler and the checker
 * @param runners the simple names of the runners on its class path, if they were looked up
 * @param modules the minor versions of those of its other jars that say theirs
 * @param java the Java that runs it, such as 17; null where there is no telling
 */
public record Sdk(
    @Nullable Integer minor,
    Set<String> runners,
    Map<BeamModule, Integer> modules,
    @Nullable Integer java) {
  public static final Sdk UNKNOWN = new Sdk(null, Set.of(), Map.of(), null);

  public Sdk {
    runners = Set.copyOf(runners);
    modules = Map.copyOf(modules);
  }

  public Sdk withMinor(@Nullable Integer newMinor) {
    return new Sdk(newMinor, runners, modules, java);
  }

  public Sdk withRunners(Set<String> names) {
    return new Sdk(minor, names, modules, java);
  }

  /** Returns whether any of its jars has another version than its core. */
  public boolean isMixed() {
    return modules.values().stream().anyMatch(version -> !version.equals(minor));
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
