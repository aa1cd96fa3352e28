package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Where the job runs unless a launch says otherwise.
 *
 * <p>Do not set a zone unless something requires it: Dataflow can then no longer move to a zone
 * that has capacity.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Placement {
  /** Becomes {@code --region}. */
  String region() default "";

  /** Becomes {@code --workerZone}. */
  String zone() default "";
}
