package io.github.dataflowintent.engine.model;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import java.util.List;

/** A typed name for one attribute of an annotation. For an array, {@code type} is its element's. */
public record Attribute<T>(IntentKind intent, String name, Class<T> type) {
  public static final Attribute<StreamingMode> STREAMING_MODE =
      new Attribute<>(IntentKind.STREAMING, "mode", StreamingMode.class);
  public static final Attribute<Boolean> STREAMING_ENGINE = yesNo(IntentKind.STREAMING, "engine");
  public static final Attribute<FlexRs> FLEX_RS =
      new Attribute<>(IntentKind.COST_OPTIMIZED, "flexRs", FlexRs.class);
  public static final Attribute<Integer> CPU = count(IntentKind.MIN_RESOURCES, "cpu");
  public static final Attribute<Integer> RAM_GB = count(IntentKind.MIN_RESOURCES, "ramGb");
  public static final Attribute<String> FAN_OUT_STEPS = text(IntentKind.HIGH_FAN_OUT, "after");
  public static final Attribute<Integer> MIN_WORKERS = count(IntentKind.WORKERS, "min");
  public static final Attribute<Integer> INITIAL_WORKERS = count(IntentKind.WORKERS, "initial");
  public static final Attribute<Integer> MAX_WORKERS = count(IntentKind.WORKERS, "max");
  public static final Attribute<Integer> TYPICAL_WORKERS = count(IntentKind.WORKERS, "typical");
  public static final Attribute<Integer> FIXED_WORKERS = count(IntentKind.WORKERS, "fixed");
  public static final Attribute<Double> UTILIZATION =
      new Attribute<>(IntentKind.WORKERS, "utilization", Double.class);
  public static final Attribute<Integer> THREADS = count(IntentKind.THREADS, "value");
  public static final Attribute<Boolean> DYNAMIC_THREADS = yesNo(IntentKind.THREADS, "dynamic");
  public static final Attribute<Integer> MB_PER_THREAD =
      count(IntentKind.MEMORY_INTENSIVE, "mbPerThread");
  public static final Attribute<String> MACHINE_TYPE = text(IntentKind.MACHINE_TYPE, "value");
  public static final Attribute<String> MIN_CPU_PLATFORM =
      text(IntentKind.MACHINE_TYPE, "minCpuPlatform");
  public static final Attribute<Integer> DISK_SIZE = count(IntentKind.DISK, "sizeGb");
  public static final Attribute<DiskType> DISK_TYPE =
      new Attribute<>(IntentKind.DISK, "type", DiskType.class);
  public static final Attribute<String> GPU_TYPE = text(IntentKind.GPU, "type");
  public static final Attribute<Integer> GPU_COUNT = count(IntentKind.GPU, "count");
  public static final Attribute<String> REGION = text(IntentKind.PLACEMENT, "region");
  public static final Attribute<String> ZONE = text(IntentKind.PLACEMENT, "zone");
  public static final Attribute<Integer> WRITE_FREQUENCY =
      count(IntentKind.STORAGE_WRITE_API, "triggeringFrequencySec");
  public static final Attribute<Boolean> WRITE_AT_LEAST_ONCE =
      yesNo(IntentKind.STORAGE_WRITE_API, "atLeastOnce");
  public static final Attribute<String> FLAGS = text(IntentKind.FLAGS, "value");
  public static final Attribute<String> ALLOWED_RULES = text(IntentKind.ALLOW, "value");
  public static final Attribute<String> TEMPLATE_NAME = text(IntentKind.FLEX_TEMPLATE, "name");
  public static final Attribute<String> TEMPLATE_DESCRIPTION =
      text(IntentKind.FLEX_TEMPLATE, "description");
  public static final Attribute<String> LAUNCHER_MACHINE_TYPE =
      text(IntentKind.FLEX_TEMPLATE, "launcherMachineType");
  public static final Attribute<Integer> HOT_KEY_FANOUT = count(IntentKind.HOT_KEYS, "fanout");
  public static final Attribute<String> HOT_KEY_STEPS = text(IntentKind.HOT_KEYS, "steps");
  public static final Attribute<Integer> MAX_CONCURRENCY =
      count(IntentKind.MAX_CONCURRENCY, "value");
  public static final Attribute<String> CAPPED_STEPS = text(IntentKind.MAX_CONCURRENCY, "steps");

  public static final Attribute<Double> BUDGET =
      new Attribute<>(IntentKind.BUDGET, "usdPerHour", Double.class);

  /** A {@code Duration} from the DSL need not be a whole number of them. */
  public static final Attribute<Number> MINUTES =
      new Attribute<>(IntentKind.TIME_LIMIT, "minutes", Number.class);

  /** The attributes by which a pipeline class names the steps that it wants wired. */
  public static final List<Attribute<String>> STEP_NAMES =
      List.of(FAN_OUT_STEPS, HOT_KEY_STEPS, CAPPED_STEPS);

  private static Attribute<Integer> count(IntentKind intent, String name) {
    return new Attribute<>(intent, name, Integer.class);
  }

  private static Attribute<String> text(IntentKind intent, String name) {
    return new Attribute<>(intent, name, String.class);
  }

  private static Attribute<Boolean> yesNo(IntentKind intent, String name) {
    return new Attribute<>(intent, name, Boolean.class);
  }
}
