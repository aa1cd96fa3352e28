package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Dataflow stops the job if it runs longer than this. It implies {@link Batch}, and becomes the
 * service option {@code max_workflow_runtime_walltime_seconds}.
 *
 * <p>The stop is not punctual: it can come minutes late.
 *
 * <p>Do not use it on a job that must not end halfway. What the job has written by then stays
 * written, and the rest never is.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface TimeLimit {
  /** How long the job may run. */
  int minutes();
}
