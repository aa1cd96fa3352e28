package io.github.dataflowintent.engine.input;

import java.util.Set;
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
}
