package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The size of the worker pool.
 *
 * <p>Do not use it for a size that differs between environments: pass {@code --maxNumWorkers}
 * there, which also overrides the value given here.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Workers {
  /** The fewest workers. Becomes the service option {@code min_num_workers}. */
  int min() default -1;

  /** Workers at the start. Becomes {@code --numWorkers}. */
  int initial() default -1;

  /** The most workers. Becomes {@code --maxNumWorkers}. */
  int max() default -1;

  /**
   * Enough workers 80% of the time. Without {@link #max}, becomes a {@code --maxNumWorkers} ten
   * higher.
   */
  int typical() default -1;

  /**
   * Exactly this many. Becomes {@code --numWorkers} and {@code --autoscalingAlgorithm=NONE}, and
   * excludes every other attribute.
   */
  int fixed() default -1;

  /**
   * The CPU use, from 0.1 to 0.9, that streaming autoscaling aims for. Becomes the service option
   * {@code worker_utilization_hint}.
   */
  double utilization() default -1;
}
