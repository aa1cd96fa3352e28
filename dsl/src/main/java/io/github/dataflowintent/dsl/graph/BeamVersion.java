package io.github.dataflowintent.dsl.graph;

import io.github.dataflowintent.dsl.rules.BuildRules;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.util.ReleaseInfo;

/** Refuses a Beam that is older than any this library was tested with. */
public final class BeamVersion {
  private static final int OLDEST_MINOR = 66;

  private BeamVersion() {}

  public static void requireSupported() {
    requireSupported(ReleaseInfo.getReleaseInfo().getVersion());
  }

  static void requireSupported(String version) {
    Matcher release = Pattern.compile("2\\.([0-9]{1,4})\\..*").matcher(version);
    if (release.matches() && Integer.parseInt(release.group(1)) < OLDEST_MINOR) {
      throw BuildRules.BEAM_VERSION.failure(
          "Beam "
              + version
              + " is on the class path, and dataflow-intent needs 2."
              + OLDEST_MINOR
              + ".0 or later.",
          "Upgrade every org.apache.beam dependency.");
    }
  }
}
