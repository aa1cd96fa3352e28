package io.github.dataflowintent.engine.model;

import static io.github.dataflowintent.engine.model.ClassKind.COMBINE_FN;
import static io.github.dataflowintent.engine.model.ClassKind.DO_FN;
import static io.github.dataflowintent.engine.model.ClassKind.FUNCTION;
import static io.github.dataflowintent.engine.model.ClassKind.PIPELINE;
import static io.github.dataflowintent.engine.model.ClassKind.TRANSFORM;

import io.github.dataflowintent.annotations.Allow;
import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.Budget;
import io.github.dataflowintent.annotations.ConfidentialVm;
import io.github.dataflowintent.annotations.CostOptimized;
import io.github.dataflowintent.annotations.Disk;
import io.github.dataflowintent.annotations.Flags;
import io.github.dataflowintent.annotations.FlexTemplate;
import io.github.dataflowintent.annotations.Gpu;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.HotKeys;
import io.github.dataflowintent.annotations.MachineType;
import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.annotations.MemoryIntensive;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.Placement;
import io.github.dataflowintent.annotations.Prime;
import io.github.dataflowintent.annotations.PrivateIps;
import io.github.dataflowintent.annotations.StorageWriteApi;
import io.github.dataflowintent.annotations.Streaming;
import io.github.dataflowintent.annotations.Threads;
import io.github.dataflowintent.annotations.TimeCritical;
import io.github.dataflowintent.annotations.TimeLimit;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.annotations.Workers;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The things that can be declared: one for each annotation, with the kinds of class that it may
 * stand on. One that lists none is for the pipeline class alone.
 */
public enum IntentKind {
  BATCH(Batch.class),
  STREAMING(Streaming.class),
  COST_OPTIMIZED(CostOptimized.class),
  TIME_CRITICAL(TimeCritical.class),
  MIN_RESOURCES(MinResources.class, PIPELINE, DO_FN, TRANSFORM, FUNCTION, COMBINE_FN),
  HIGH_FAN_OUT(HighFanOut.class, PIPELINE, DO_FN, TRANSFORM, FUNCTION),
  WORKERS(Workers.class),
  THREADS(Threads.class),
  MEMORY_INTENSIVE(MemoryIntensive.class),
  MACHINE_TYPE(MachineType.class),
  DISK(Disk.class),
  GPU(Gpu.class, PIPELINE, DO_FN, TRANSFORM, FUNCTION, COMBINE_FN),
  PRIME(Prime.class),
  CONFIDENTIAL_VM(ConfidentialVm.class),
  PRIVATE_IPS(PrivateIps.class),
  PLACEMENT(Placement.class),
  STORAGE_WRITE_API(StorageWriteApi.class),
  FLAGS(Flags.class),
  USES_OPTIONS(UsesOptions.class),
  ALLOW(Allow.class, PIPELINE, DO_FN, TRANSFORM, FUNCTION, COMBINE_FN),
  FLEX_TEMPLATE(FlexTemplate.class),
  HOT_KEYS(HotKeys.class, PIPELINE, TRANSFORM, COMBINE_FN),
  MAX_CONCURRENCY(MaxConcurrency.class, PIPELINE, DO_FN, TRANSFORM, FUNCTION),
  BUDGET(Budget.class),
  TIME_LIMIT(TimeLimit.class);

  private static final Map<String, IntentKind> BY_ANNOTATION = new HashMap<>();

  static {
    for (IntentKind intent : values()) {
      BY_ANNOTATION.put(intent.annotation.getName(), intent);
    }
  }

  private final Class<? extends Annotation> annotation;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<ClassKind> homes;

  IntentKind(Class<? extends Annotation> annotation, ClassKind... homes) {
    this.annotation = annotation;
    this.homes = homes.length == 0 ? List.of(PIPELINE) : List.of(homes);
  }

  /** Returns the kinds of class on which the annotation has an effect. */
  public List<ClassKind> homes() {
    return homes;
  }

  public boolean standsOn(ClassKind kind) {
    return homes.contains(kind);
  }

  public boolean suitsAStep() {
    return !homes.equals(List.of(PIPELINE));
  }

  public Class<? extends Annotation> annotation() {
    return annotation;
  }

  /** Returns whether a superclass hands this down past what its subclasses declare. */
  public boolean isInheritedPast(Collection<IntentKind> nearer) {
    boolean mode = this == BATCH || this == STREAMING;
    return mode ? !nearer.contains(BATCH) && !nearer.contains(STREAMING) : !nearer.contains(this);
  }

  /** Returns the intent whose annotation has this qualified name, if one has. */
  public static @Nullable IntentKind named(String annotationName) {
    return BY_ANNOTATION.get(annotationName);
  }
}
