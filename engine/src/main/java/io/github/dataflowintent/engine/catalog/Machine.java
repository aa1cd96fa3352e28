package io.github.dataflowintent.engine.catalog;

import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.Text;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A machine type whose size is known. Memory is the nominal figure in Google's tables. */
public record Machine(String name, int cpu, double ramGb, boolean sharedCore) {
  private static final Map<String, Machine> PREDEFINED = new LinkedHashMap<>();

  static {
    for (List<String> row : Table.rows("machine-sizes.tsv")) {
      double gbPerCpu = Double.parseDouble(row.get(1));
      for (String size : Table.items(row.get(2))) {
        String[] parts = size.split(":", -1);
        int cpu = Integer.parseInt(parts[0]);
        add(
            new Machine(
                row.get(0) + "-" + cpu,
                cpu,
                parts.length > 1 ? Double.parseDouble(parts[1]) : cpu * gbPerCpu,
                false));
      }
    }
    for (List<String> row : Table.rows("machine-names.tsv")) {
      add(
          new Machine(
              row.get(0),
              Integer.parseInt(row.get(1)),
              Double.parseDouble(row.get(2)),
              row.get(3).equals("shared")));
    }
  }

  private static void add(Machine machine) {
    PREDEFINED.put(machine.name, machine);
  }

  /** Returns the predefined or custom type of this name, if its size can be told. */
  public static @Nullable Machine named(String name) {
    CustomMachine custom = name.contains("custom") ? CustomMachine.parse(name) : null;
    return custom == null
        ? PREDEFINED.get(name)
        : new Machine(name, custom.cpu(), custom.memoryMb() / 1024.0, false);
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(PREDEFINED.keySet());
  }

  public static Collection<Machine> predefined() {
    return Collections.unmodifiableCollection(PREDEFINED.values());
  }

  /**
   * Returns the N2 standard or highmem type with the fewest vCPUs, then the least memory, that
   * fits.
   */
  public static @Nullable Machine smallestN2(int cpu, double ramGb) {
    Machine best = null;
    for (Machine machine : PREDEFINED.values()) {
      boolean candidate =
          machine.name.startsWith("n2-standard-") || machine.name.startsWith("n2-highmem-");
      if (candidate
          && machine.fits(cpu, ramGb)
          && (best == null
              || machine.cpu < best.cpu
              || (machine.cpu == best.cpu && machine.ramGb < best.ramGb))) {
        best = machine;
      }
    }
    return best;
  }

  /** Returns the vCPUs of a machine that meets a hint for this many, since sizes come in steps. */
  public static int roundUpCpus(int cpu) {
    Machine next = cpu <= 1 ? null : smallestN2(cpu, 0);
    return next == null ? cpu : next.cpu;
  }

  /**
   * Returns the machine that stands in for declared size hints where there can be none, if one
   * fits.
   */
  public static @Nullable Machine smallestFor(Declarations intent) {
    return smallestN2(intent.valueOr(Attribute.CPU, 0), intent.valueOr(Attribute.RAM_GB, 0));
  }

  public boolean fits(int leastCpu, double leastRamGb) {
    return cpu >= leastCpu && ramGb >= leastRamGb;
  }

  /** Returns the size in words, for a message. */
  public String size() {
    return cpu + " vCPUs and " + Text.number(ramGb) + " GB";
  }
}
