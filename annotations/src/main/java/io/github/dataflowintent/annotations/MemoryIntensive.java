package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Each thread holds a lot of memory. Lowers {@code --numberOfWorkerHarnessThreads} until the
 * threads fit in 70% of a worker's memory, and never raises it. The memory must be known, from
 * {@link MinResources#ramGb} or {@link MachineType}.
 *
 * <p>Do not use it for memory that threads share, such as a static model: raise {@code ramGb}
 * instead.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MemoryIntensive {
  /** What one thread holds, in MB; 1,000 MB count as one GB. */
  int mbPerThread();
}
