package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Threads per worker. Dataflow's default is one per vCPU in batch, and 300 in streaming (500 on
 * Runner v2).
 *
 * <p>Do not use it to avoid running out of memory: {@link MemoryIntensive} follows the machine when
 * it changes.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Threads {
  /** A fixed count. Becomes {@code --numberOfWorkerHarnessThreads}. */
  int value() default -1;

  /**
   * Lets a batch job move between one and two threads per vCPU. Becomes the service option {@code
   * enable_dynamic_thread_scaling} and Runner v2.
   */
  boolean dynamic() default false;
}
