package io.github.dataflowintent.engine.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A custom machine type, such as {@code n2-custom-4-20480}.
 *
 * @param prefix the name up to its vCPUs
 * @param extended whether it ends in {@code -ext}, which lifts the ceiling on memory
 */
public record CustomMachine(String prefix, int cpu, int memoryMb, boolean extended) {
  private static final Pattern NAME =
      Pattern.compile("((?:[a-z0-9]+-)?custom)-([0-9]{1,4})-([0-9]{1,8})(-ext)?");
  private static final int MEMORY_STEP_MB = 256;

  /**
   * What a series allows in its custom types.
   *
   * @param listed whether Dataflow's documentation names them
   */
  public record Limits(
      List<Integer> cpus, double leastGbPerCpu, double mostGbPerCpu, boolean listed) {}

  private static final Map<String, Limits> LIMITS = new HashMap<>();

  static {
    for (List<String> row : Table.rows("machine-custom.tsv")) {
      LIMITS.put(
          row.get(0),
          new Limits(
              counts(row.get(1)),
              Double.parseDouble(row.get(2)),
              Double.parseDouble(row.get(3)),
              row.get(4).equals("yes")));
    }
  }

  private static List<Integer> counts(String ranges) {
    List<Integer> counts = new ArrayList<>();
    for (String range : Table.items(ranges)) {
      int[] parts = Arrays.stream(range.split("[-/]")).mapToInt(Integer::parseInt).toArray();
      int last = parts.length == 1 ? parts[0] : parts[1];
      for (int count = parts[0]; count <= last; count += parts.length == 1 ? 1 : parts[2]) {
        counts.add(count);
      }
    }
    return List.copyOf(counts);
  }

  public static @Nullable CustomMachine parse(String name) {
    Matcher matcher = NAME.matcher(name);
    return matcher.matches()
        ? new CustomMachine(
            matcher.group(1),
            Integer.parseInt(matcher.group(2)),
            Integer.parseInt(matcher.group(3)),
            matcher.group(4) != null)
        : null;
  }

  /** Returns the limits of this type's series, if the catalogue has them. */
  public @Nullable Limits limits() {
    Series series = Series.of(toString());
    return series == null ? null : LIMITS.get(series.name());
  }

  /** Returns the closest type within the limits, which is this one if it keeps to them. */
  public CustomMachine closestWithin(Limits limits) {
    List<Integer> cpus = limits.cpus();
    int validCpu =
        cpus.stream().filter(count -> count >= cpu).findFirst().orElse(cpus.get(cpus.size() - 1));
    // N1 asks for a whole GB for each of one or two vCPUs.
    double leastGbPerCpu =
        validCpu <= 2 && cpus.get(0) == 1
            ? Math.max(1, limits.leastGbPerCpu())
            : limits.leastGbPerCpu();
    double wanted = Math.max(memoryMb, leastGbPerCpu * 1024 * validCpu);
    int validMb = (int) Math.ceil(wanted / MEMORY_STEP_MB) * MEMORY_STEP_MB;
    int mostMb = (int) (limits.mostGbPerCpu() * 1024 * validCpu);
    return new CustomMachine(
        prefix, validCpu, extended ? validMb : Math.min(validMb, mostMb), extended);
  }

  @Override
  public String toString() {
    return prefix + "-" + cpu + "-" + memoryMb + (extended ? "-ext" : "");
  }
}
