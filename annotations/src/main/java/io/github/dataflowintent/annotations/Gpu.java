package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Workers need a GPU. With a machine type it becomes the service option {@code worker_accelerator},
 * otherwise the resource hint {@code accelerator}. It also installs the driver, turns on Runner v2
 * and implies {@code --diskSizeGb=50}. On a step class it hints that step alone.
 *
 * <p>Do not put it on the pipeline when one step needs it: every worker would get a GPU. FlexRS and
 * Arm machines have none.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Gpu {
  /** The accelerator's name on Compute Engine. */
  String type() default "nvidia-l4";

  /** GPUs per worker. */
  int count() default 1;
}
