package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Flags that every launch gets, checked by the same rules as a command line.
 *
 * <p>Do not use it for what another annotation says: a launch may override a flag, but may not
 * defeat an intent.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Flags {
  /** One flag each, such as {@code "--experiments=upload_graph"}. */
  String[] value();
}
