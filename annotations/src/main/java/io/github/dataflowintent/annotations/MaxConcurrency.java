package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A {@code DoFn} must not run more than this many times at once, say because it calls a small
 * database. It sets no flag and changes no graph: it is an error when workers times threads can
 * exceed it.
 *
 * <p>Do not use it to limit calls per second, which it does not do.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MaxConcurrency {
  /** The most calls at once, over all workers. */
  int value();
}
