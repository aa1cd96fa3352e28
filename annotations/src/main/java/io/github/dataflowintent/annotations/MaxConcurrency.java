package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A step must not run more than this many times at once, say because it calls a small database. It
 * goes on a {@code DoFn}, a function or a {@code PTransform}, or on a pipeline class with {@link
 * #steps}.
 *
 * <p>It sets no flag. Unless workers times threads already fit, {@code IntentPipeline} groups the
 * step's input into that many keys, and Dataflow runs each key on one thread. That costs a shuffle,
 * and does not keep the order of elements. Retries and worker failures can briefly exceed the cap.
 *
 * <p>It is refused where the cap would not hold: on a stateful or splittable {@code DoFn}, and on a
 * composite that shuffles before its work.
 *
 * <p>Do not use it to limit calls per second, or connections that are opened in {@code @Setup}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MaxConcurrency {
  /** The most calls at once, over all workers. Each step that it covers gets this many. */
  int value();

  /** Full step names, for steps that are not yours to annotate. Only on a pipeline class. */
  String[] steps() default {};
}
