package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The job runs until it is stopped. Becomes {@code --streaming} and {@code
 * --enableStreamingEngine}, which Beam's Java SDK leaves off by default.
 *
 * <p>Do not use it when all input is bounded: batch workers cost less.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Streaming {
  /**
   * Whether a record may be processed twice. {@code AT_LEAST_ONCE} becomes the service option
   * {@code streaming_mode_at_least_once}.
   */
  StreamingMode mode() default StreamingMode.EXACTLY_ONCE;

  /**
   * Whether state lives in Streaming Engine rather than on worker disks. Resource hints, Runner v2
   * and at-least-once mode all need it.
   */
  boolean engine() default true;
}
