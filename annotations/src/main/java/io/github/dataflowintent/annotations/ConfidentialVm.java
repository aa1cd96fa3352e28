package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Workers are Confidential VMs. Becomes {@code enable_confidential_compute}, as both a service
 * option and an experiment, because sources differ on which one Dataflow reads.
 *
 * <p>Do not use it without a {@link MachineType} whose series offers it, such as N2D.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ConfidentialVm {}
