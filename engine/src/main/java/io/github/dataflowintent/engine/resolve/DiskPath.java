package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.engine.model.Text;

/** The long form in which Dataflow takes a disk type. */
public final class DiskPath {
  private DiskPath() {}

  /** Returns the path for a type such as {@code pd-ssd}. The service fills in project and zone. */
  public static String of(String type) {
    return "compute.googleapis.com/projects//zones//diskTypes/" + type;
  }

  public static String of(DiskType type) {
    return of(Text.lower(type.name()).replace('_', '-'));
  }

  /** Returns the type that a path, or a bare name, ends in. */
  public static String type(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public static boolean isPath(String value) {
    return value.matches(
        "compute\\.googleapis\\.com/projects/[^/]*/(zones|regions)/[^/]*/diskTypes/[^/]+");
  }
}
