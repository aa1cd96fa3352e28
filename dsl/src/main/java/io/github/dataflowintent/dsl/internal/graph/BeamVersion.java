package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.input.Sdk;
import java.util.HashSet;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.beam.sdk.runners.PipelineRunnerRegistrar;
import org.apache.beam.sdk.util.ReleaseInfo;

/** The Beam on the class path. */
public final class BeamVersion {

  private BeamVersion() {}

  public static Sdk inUse() {
    return new Sdk(Sdk.minorOf(ReleaseInfo.getReleaseInfo().getVersion()), Set.of());
  }

  public static Sdk inUseWithRunners() {
    Set<String> runners = new HashSet<>();
    for (PipelineRunnerRegistrar registrar : ServiceLoader.load(PipelineRunnerRegistrar.class)) {
      registrar.getPipelineRunners().forEach(runner -> runners.add(runner.getSimpleName()));
    }
    return new Sdk(inUse().minor(), runners);
  }
}
