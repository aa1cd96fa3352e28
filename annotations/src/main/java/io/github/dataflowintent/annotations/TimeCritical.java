package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The job has a deadline. It sets no flag, and makes FlexRS from any source an error, because
 * FlexRS may delay the start by six hours.
 *
 * <p>Do not use it to make a job faster: that takes {@link Workers} or {@link MinResources}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface TimeCritical {}
