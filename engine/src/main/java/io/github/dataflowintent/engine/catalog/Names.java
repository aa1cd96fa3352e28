package io.github.dataflowintent.engine.catalog;

import java.util.List;

/**
 * Plain lists of names. Google adds to them, so a missing region or disk type is never an error.
 */
public final class Names {
  public static final List<String> REGIONS = Table.column("regions.tsv");
  public static final List<String> RUNNERS = Table.column("runners.tsv");
  public static final List<String> DISK_TYPES = Table.column("disk-types.tsv");

  private Names() {}

  /** Returns whether Beam takes the name for the runner with this simple class name. */
  public static boolean namesRunner(String name, String simpleName) {
    return simpleName.equalsIgnoreCase(name) || simpleName.equalsIgnoreCase(name + "Runner");
  }
}
