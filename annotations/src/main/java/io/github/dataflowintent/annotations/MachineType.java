package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Run on exactly this machine. Becomes {@code --workerMachineType}; an Arm machine also turns on
 * Runner v2.
 *
 * <p>Do not use it when any large enough machine would do: one type can be out of stock, and {@link
 * MinResources} lets Dataflow choose.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MachineType {
  /** A Compute Engine machine type, such as {@code "n2-standard-4"}. */
  String value();

  /** A platform name, such as {@code "AMD Milan"}. Becomes {@code --minCpuPlatform}. */
  String minCpuPlatform() default "";
}
