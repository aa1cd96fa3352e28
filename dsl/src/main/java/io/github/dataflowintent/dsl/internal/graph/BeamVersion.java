package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.catalog.BeamModule;
import io.github.dataflowintent.engine.input.Sdk;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.beam.sdk.runners.PipelineRunnerRegistrar;
import org.apache.beam.sdk.util.ReleaseInfo;

/** The Beam on the class path. */
public final class BeamVersion {

  private static final Sdk IN_USE =
      new Sdk(
          Sdk.minorOf(ReleaseInfo.getReleaseInfo().getVersion()),
          Set.of(),
          modules(),
          Runtime.version().feature());

  private BeamVersion() {}

  public static Sdk inUse() {
    return IN_USE;
  }

  public static Sdk inUseWithRunners() {
    Set<String> runners = new HashSet<>();
    for (PipelineRunnerRegistrar registrar : ServiceLoader.load(PipelineRunnerRegistrar.class)) {
      registrar.getPipelineRunners().forEach(runner -> runners.add(runner.getSimpleName()));
    }
    return IN_USE.withRunners(runners);
  }

  /** Reads resources, because loading a class of another version may already throw. */
  private static Map<BeamModule, Integer> modules() {
    Map<BeamModule, Integer> versions = new EnumMap<>(BeamModule.class);
    for (BeamModule module : BeamModule.values()) {
      // The runner needs its own file, so no shading drops that.
      String version =
          module == BeamModule.DATAFLOW_RUNNER
              ? property(
                  "org/apache/beam/runners/dataflow/dataflow.properties",
                  "legacy.container.version")
              : property(
                  "META-INF/maven/org.apache.beam/" + module.artifact() + "/pom.properties",
                  "version");
      versions.compute(module, (same, none) -> Sdk.minorOf(version));
    }
    return versions;
  }

  private static String property(String resource, String name) {
    Properties properties = new Properties();
    try (InputStream in = ReleaseInfo.class.getResourceAsStream("/" + resource)) {
      if (in != null) {
        properties.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties.getProperty(name, "");
  }
}
