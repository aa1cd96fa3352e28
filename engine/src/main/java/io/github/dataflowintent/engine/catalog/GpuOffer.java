package io.github.dataflowintent.engine.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A number of GPUs of one type, and the machines that carry it.
 *
 * @param machines names, or one {@code series:vCPUs:GB} for any machine of a series up to that size
 * @param endOfLife the date on which a deprecated type ends
 */
public record GpuOffer(String type, int count, List<String> machines, @Nullable String endOfLife) {
  private static final List<GpuOffer> ALL =
      Table.rows("gpus.tsv").stream()
          .map(
              row ->
                  new GpuOffer(
                      row.get(0),
                      Integer.parseInt(row.get(1)),
                      Table.items(row.get(2)),
                      row.size() > 3 ? row.get(3) : null))
          .toList();

  public static List<String> types() {
    return ALL.stream().map(GpuOffer::type).distinct().toList();
  }

  public static List<GpuOffer> of(String type) {
    return ALL.stream().filter(offer -> offer.type.equals(type)).toList();
  }

  public boolean fits(Machine machine) {
    String[] limits = machines.get(0).split(":", -1);
    if (limits.length == 1) {
      return machines.contains(machine.name());
    }
    Series series = Series.of(machine.name());
    return series != null
        && series.name().equals(limits[0])
        && machine.cpu() <= Integer.parseInt(limits[1])
        && machine.ramGb() <= Integer.parseInt(limits[2]);
  }

  /** Returns one machine type that carries this offer. */
  public String exampleMachine() {
    String first = machines.get(0);
    return first.contains(":") ? first.substring(0, first.indexOf(':')) + "-standard-4" : first;
  }

  /** Returns the GPUs that every machine of the type has, if it has any. */
  public static @Nullable GpuOffer builtInto(Machine machine) {
    // A custom type has those of the predefined one with as many vCPUs.
    String name = machine.name().replaceFirst("-custom-.*", "-standard-" + machine.cpu());
    return ALL.stream().filter(offer -> offer.machines.contains(name)).findFirst().orElse(null);
  }
}
