package io.github.dataflowintent.engine.price;

import io.github.dataflowintent.engine.model.DeclaredHints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that Dataflow charges for.
 *
 * @param id its name in a price file
 * @param words its name in a sentence
 */
public record Item(String id, String unit, String words) {
  public static final Item BATCH_VCPU = new Item("batch_vcpu", "vCPU-hour", "vCPUs");
  public static final Item BATCH_MEMORY = new Item("batch_memory", "GiB-hour", "memory");
  public static final Item FLEXRS_VCPU = new Item("flexrs_vcpu", "vCPU-hour", "FlexRS vCPUs");
  public static final Item FLEXRS_MEMORY = new Item("flexrs_memory", "GiB-hour", "FlexRS memory");
  public static final Item STREAMING_VCPU = new Item("streaming_vcpu", "vCPU-hour", "vCPUs");
  public static final Item STREAMING_MEMORY = new Item("streaming_memory", "GiB-hour", "memory");
  public static final Item PRIME_BATCH = new Item("prime_batch_dcu", "DCU", "DCUs");
  public static final Item PRIME_STREAMING = new Item("prime_streaming_dcu", "DCU", "DCUs");
  public static final Item STANDARD_DISK = new Item("disk_standard", "GiB-hour", "disks");
  public static final Item SSD = new Item("disk_ssd", "GiB-hour", "SSDs");
  public static final Item SHUFFLE = new Item("shuffle", "billable GiB", "Shuffle");
  public static final Item ENGINE_DATA =
      new Item("streaming_engine_data", "GiB", "Streaming Engine");
  public static final Item ENGINE_UNIT =
      new Item("streaming_engine_unit", "compute unit", "Streaming Engine");

  private static final String GPU = "gpu:";
  private static final List<Item> FIXED =
      List.of(
          BATCH_VCPU,
          BATCH_MEMORY,
          FLEXRS_VCPU,
          FLEXRS_MEMORY,
          STREAMING_VCPU,
          STREAMING_MEMORY,
          PRIME_BATCH,
          PRIME_STREAMING,
          STANDARD_DISK,
          SSD,
          SHUFFLE,
          ENGINE_DATA,
          ENGINE_UNIT);

  /** Returns the id of everything but GPUs. */
  public static List<String> ids() {
    return FIXED.stream().map(Item::id).toList();
  }

  public static @Nullable Item named(String id) {
    if (id.startsWith(GPU)) {
      String type = id.substring(GPU.length()).strip();
      return DeclaredHints.isGpuType(type) ? gpu(type) : null;
    }
    return FIXED.stream().filter(item -> item.id.equals(id)).findFirst().orElse(null);
  }

  public @Nullable String gpuType() {
    return id.startsWith(GPU) ? id.substring(GPU.length()) : null;
  }

  public static Item gpu(String type) {
    return new Item(GPU + type, "GPU-hour", type + " GPUs");
  }

  /** Returns this as what another item is paid in. */
  public Item spentOn(Item other) {
    return new Item(id, unit, other.words);
  }
}
