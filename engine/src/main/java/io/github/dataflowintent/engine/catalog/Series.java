package io.github.dataflowintent.engine.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A Compute Engine machine series, such as N2.
 *
 * @param disks the disk types that it takes; empty when the catalogue does not know
 * @param doubtfulDisks types that it takes only by arrangement, or that are not confirmed
 */
public record Series(
    String name,
    boolean isArm,
    List<String> disks,
    List<String> doubtfulDisks,
    List<Trait> traits) {
  /** What sets a series apart on Dataflow. */
  public enum Trait {
    /** Offers Confidential VM. */
    CONFIDENTIAL,
    /** Missing from Dataflow's list of supported machines. */
    UNLISTED,
    /** Dataflow does not choose its disk type by itself. */
    NEEDS_HYPERDISK,
    NO_FLEXRS
  }

  private static final Map<String, Series> BY_NAME = new HashMap<>();

  static {
    for (List<String> row : Table.rows("machine-series.tsv")) {
      List<Trait> traits = new ArrayList<>();
      for (String trait : Table.items(row.get(4))) {
        traits.add(Trait.valueOf(trait));
      }
      List<String> disks = row.get(2).equals("?") ? List.of() : Table.items(row.get(2));
      BY_NAME.put(
          row.get(0),
          new Series(
              row.get(0),
              row.get(1).equals("arm"),
              disks,
              Table.items(row.get(3)),
              List.copyOf(traits)));
    }
  }

  /** Returns the series that a machine type's name starts with, if the catalogue has it. */
  public static @Nullable Series of(String machineType) {
    return BY_NAME.get(nameIn(machineType));
  }

  /** Returns the name of a machine type's series, whether or not the catalogue has it. */
  public static String nameIn(String machineType) {
    int dash = machineType.indexOf('-');
    String prefix = dash < 0 ? "" : machineType.substring(0, dash);
    return prefix.equals("custom") ? "n1" : prefix;
  }

  public static Set<String> names() {
    return new TreeSet<>(BY_NAME.keySet());
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
