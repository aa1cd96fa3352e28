package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The pipeline's own options. It sets no flag: the generated builder gets a typed setter for each
 * property, and its {@code build()} returns this type.
 *
 * <p>Do not use it when Beam's options are enough: {@code build()} then returns {@code
 * DataflowPipelineOptions}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface UsesOptions {
  /** A public interface that extends {@code PipelineOptions}. */
  Class<?> value();
}
