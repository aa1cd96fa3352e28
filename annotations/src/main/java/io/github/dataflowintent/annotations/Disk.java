package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Each worker's disk. It overrides the size that {@link Gpu} or {@link CostOptimized} implies.
 *
 * <p>Do not set a type with Streaming Engine, where Beam drops it, or with {@link MinResources},
 * where it narrows the choice of machines.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Disk {
  /** Becomes {@code --diskSizeGb}. Google asks for at least 30. */
  int sizeGb() default -1;

  /** Becomes {@code --workerDiskType}, in the long form that Dataflow expects. */
  DiskType type() default DiskType.UNSPECIFIED;
}
