package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The pipeline ships as a Flex Template. It sets no flag: the processor writes {@code
 * META-INF/dataflow/<qualified class name>/metadata.json}, with a parameter for each property of
 * {@link UsesOptions}.
 *
 * <p>Do not use it for a classic template, whose launches never run your {@code main}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FlexTemplate {
  /** The template's name; the class's simple name if left out. */
  String name() default "";

  /** What the template does. */
  String description() default "";

  /** The machine that runs {@code main}. Exported launch commands carry it. */
  String launcherMachineType() default "";
}
