package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The job reads bounded input and ends. Becomes {@code --streaming=false}.
 *
 * <p>Beam turns a job with an unbounded source into a streaming job whatever that flag says, so
 * {@code IntentPipeline} refuses such a source. Do not use it on a pipeline that runs in both
 * modes: declare no mode there.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Batch {}
