package io.github.dataflowintent.integration;

import java.nio.file.Path;

/** The jars that this build packaged. */
public final class Jars {
  private Jars() {}

  /** Returns a module's jar. The classifier starts with a hyphen unless it is empty. */
  public static Path of(String module, String classifier) {
    String name =
        "dataflow-intent-" + module + "-" + System.getProperty("project.version") + classifier;
    return Path.of("..", module, "target", name + ".jar").toAbsolutePath();
  }
}
