package io.github.dataflowintent.engine.model;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;

/** A typed name for one attribute of an annotation. For an array, {@code type} is its element's. */
public record Attribute<T>(Intent intent, String name, Class<T> type) {
  public static final Attribute<StreamingMode> STREAMING_MODE =
      new Attribute<>(Intent.STREAMING, "mode", StreamingMode.class);
  public static final Attribute<Boolean> STREAMING_ENGINE = yesNo(Intent.STREAMING, "engine");
  public static final Attribute<FlexRs> FLEX_RS =
      new Attribute<>(Intent.COST_OPTIMIZED, "flexRs", FlexRs.class);
  public static final Attribute<Integer> CPU = count(Intent.MIN_RESOURCES, "cpu");
  public static final Attribute<Integer> RAM_GB = count(Intent.MIN_RESOURCES, "ramGb");
  public static final Attribute<String> FAN_OUT_STEPS = text(Intent.HIGH_FAN_OUT, "after");
  public static final Attribute<Integer> MIN_WORKERS = count(Intent.WORKERS, "min");
  public static final Attribute<Integer> INITIAL_WORKERS = count(Intent.WORKERS, "initial");
  public static final Attribute<Integer> MAX_WORKERS = count(Intent.WORKERS, "max");
  public static final Attribute<Integer> TYPICAL_WORKERS = count(Intent.WORKERS, "typical");
  public static final Attribute<Integer> FIXED_WORKERS = count(Intent.WORKERS, "fixed");
  public static final Attribute<Double> UTILIZATION =
      new Attribute<>(Intent.WORKERS, "utilization", Double.class);
  public static final Attribute<Integer> THREADS = count(Intent.THREADS, "value");
  public static final Attribute<Boolean> DYNAMIC_THREADS = yesNo(Intent.THREADS, "dynamic");
  public static final Attribute<Integer> MB_PER_THREAD =
      count(Intent.MEMORY_INTENSIVE, "mbPerThread");
  public static final Attribute<String> MACHINE_TYPE = text(Intent.MACHINE_TYPE, "value");
  public static final Attribute<String> MIN_CPU_PLATFORM =
      text(Intent.MACHINE_TYPE, "minCpuPlatform");
  public static final Attribute<Integer> DISK_SIZE = count(Intent.DISK, "sizeGb");
  public static final Attribute<DiskType> DISK_TYPE =
      new Attribute<>(Intent.DISK, "type", DiskType.class);
  public static final Attribute<String> GPU_TYPE = text(Intent.GPU, "type");
  public static final Attribute<Integer> GPU_COUNT = count(Intent.GPU, "count");
  public static final Attribute<String> REGION = text(Intent.PLACEMENT, "region");
  public static final Attribute<String> ZONE = text(Intent.PLACEMENT, "zone");
  public static final Attribute<Integer> WRITE_FREQUENCY =
      count(Intent.STORAGE_WRITE_API, "triggeringFrequencySec");
  public static final Attribute<Boolean> WRITE_AT_LEAST_ONCE =
      yesNo(Intent.STORAGE_WRITE_API, "atLeastOnce");
  public static final Attribute<String> FLAGS = text(Intent.FLAGS, "value");
  public static final Attribute<String> ALLOWED_RULES = text(Intent.ALLOW, "value");
  public static final Attribute<String> TEMPLATE_NAME = text(Intent.FLEX_TEMPLATE, "name");
  public static final Attribute<String> TEMPLATE_DESCRIPTION =
      text(Intent.FLEX_TEMPLATE, "description");
  public static final Attribute<String> LAUNCHER_MACHINE_TYPE =
      text(Intent.FLEX_TEMPLATE, "launcherMachineType");
  public static final Attribute<Integer> HOT_KEY_FANOUT = count(Intent.HOT_KEYS, "fanout");
  public static final Attribute<String> HOT_KEY_STEPS = text(Intent.HOT_KEYS, "steps");
  public static final Attribute<Integer> MAX_CONCURRENCY = count(Intent.MAX_CONCURRENCY, "value");

  private static Attribute<Integer> count(Intent intent, String name) {
    return new Attribute<>(intent, name, Integer.class);
  }

  private static Attribute<String> text(Intent intent, String name) {
    return new Attribute<>(intent, name, String.class);
  }

  private static Attribute<Boolean> yesNo(Intent intent, String name) {
    return new Attribute<>(intent, name, Boolean.class);
  }
}
