package io.github.dataflowintent.engine.catalog;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Plain lists of names. Google adds to them, so a missing region or disk type is never an error.
 */
public final class Names {
  public static final List<String> REGIONS = Table.column("regions.tsv");
  public static final List<String> RUNNERS = Table.column("runners.tsv");
  public static final List<String> DISK_TYPES = Table.column("disk-types.tsv");

  /** The shape of a region's name, whether or not the catalogue has it. */
  public static final Pattern REGION_NAME =
      Pattern.compile("[a-z][a-z-]{0,40}-[a-z]{1,20}[0-9]{1,3}");

  /** The inside of a character class. */
  public static final String LABEL_CHARACTERS = "\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}\\p{N}_-";

  private Names() {}

  public static boolean isLabelKey(String name) {
    return name.matches("[\\p{Ll}\\p{Lo}][" + LABEL_CHARACTERS + "]{0,62}");
  }

  /** Returns whether Beam takes the name for the runner with this simple class name. */
  public static boolean namesRunner(String name, String simpleName) {
    return simpleName.equalsIgnoreCase(name) || simpleName.equalsIgnoreCase(name + "Runner");
  }
}
