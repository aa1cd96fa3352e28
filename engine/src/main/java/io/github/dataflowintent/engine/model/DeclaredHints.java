package io.github.dataflowintent.engine.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The resource hints that {@code @MinResources} and {@code @Gpu} stand for, on a pipeline or a
 * step.
 */
public final class DeclaredHints {
  public static final String DEFAULT_GPU = "nvidia-l4";

  private static final Pattern GPU_TYPE = Pattern.compile("[a-z][a-z0-9-]*");

  private DeclaredHints() {}

  public static List<Setting> of(Declarations intent) {
    List<Setting> hints = size(intent);
    Setting gpu = gpu(intent, Keys.ACCELERATOR);
    if (gpu != null) {
      hints.add(gpu);
    }
    return hints;
  }

  public static List<Setting> size(Declarations intent) {
    String reason = "Dataflow picks a machine of at least this size";
    List<Setting> hints = new ArrayList<>();
    AttributeValue<Integer> cpu = intent.get(Attribute.CPU);
    AttributeValue<Integer> ram = intent.get(Attribute.RAM_GB);
    if (cpu != null && cpu.value() <= Limits.MOST_CPUS) {
      hints.add(
          Setting.derived(
              Keys.CPU_COUNT, cpu.value().toString(), cpu.origin(), Setting.Role.TUNABLE, reason));
    }
    if (ram != null && ram.value() <= Limits.MOST_RAM_GB) {
      hints.add(
          Setting.derived(
              Keys.MIN_RAM, ram.value() + "GB", ram.origin(), Setting.Role.TUNABLE, reason));
    }
    return hints;
  }

  /**
   * Returns the declared GPU as the hint or the service option, if one is declared and well-formed.
   */
  public static @Nullable Setting gpu(Declarations intent, Key key) {
    Origin origin = intent.origin(IntentKind.GPU);
    if (origin == null) {
      return null;
    }
    String value =
        Accelerator.gpu(
                intent.valueOr(Attribute.GPU_TYPE, DEFAULT_GPU).strip(),
                intent.valueOr(Attribute.GPU_COUNT, 1))
            .toString();
    boolean wellFormed =
        isGpuType(intent.valueOr(Attribute.GPU_TYPE, DEFAULT_GPU))
            && Accelerator.parse(value) != null;
    return wellFormed
        ? Setting.derived(key, value, origin, Setting.Role.TUNABLE, "the GPU and its driver")
        : null;
  }

  public static boolean isGpuType(String type) {
    return GPU_TYPE.matcher(type.strip()).matches();
  }
}
