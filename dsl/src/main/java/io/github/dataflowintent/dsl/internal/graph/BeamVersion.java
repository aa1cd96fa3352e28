package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.input.Sdk;
import java.util.HashSet;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.runners.PipelineRunnerRegistrar;
import org.apache.beam.sdk.util.ReleaseInfo;
import org.jspecify.annotations.Nullable;

/** The Beam on the class path. */
public final class BeamVersion {

  private BeamVersion() {}

  public static Sdk inUse() {
    return new Sdk(minorOf(ReleaseInfo.getReleaseInfo().getVersion()), Set.of());
  }

  public static Sdk inUseWithRunners() {
    Set<String> runners = new HashSet<>();
    for (PipelineRunnerRegistrar registrar : ServiceLoader.load(PipelineRunnerRegistrar.class)) {
      registrar.getPipelineRunners().forEach(runner -> runners.add(runner.getSimpleName()));
    }
    return new Sdk(inUse().minor(), runners);
  }

  static @Nullable Integer minorOf(String version) {
    Matcher release = Pattern.compile("2\\.([0-9]{1,4})\\..*").matcher(version);
    return release.matches() ? Integer.valueOf(release.group(1)) : null;
  }
}
