package io.github.dataflowintent.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The most that the job's workers and their disks may cost. Where no worker cap is given, it
 * becomes the largest {@code --maxNumWorkers} that fits, and never one above Dataflow's default.
 * Settings that cost more are an error.
 *
 * <p>It goes by list prices, or by those in {@code META-INF/dataflow/prices.tsv}. Without a machine
 * type, or in a region without prices, it rests on an estimate.
 *
 * <p>Do not use it as a limit on the whole bill: Shuffle, Streaming Engine and other services come
 * on top, and nothing is metered while the job runs.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Budget {
  /** US dollars an hour, for the largest pool that the settings allow. */
  double usdPerHour();
}
