/**
 * Annotations that say what a Dataflow job is for.
 *
 * <p>Any of them on a pipeline class makes the processor check the class and generate its {@code
 * <Class>OptionsBuilder}. A few also go on a step class: a {@code DoFn}, {@code PTransform}, {@code
 * SimpleFunction}, {@code InferableFunction} or {@code CombineFn}.
 *
 * <p>A subclass inherits each annotation that it does not repeat. A number that defaults to -1 is
 * optional; writing zero or less is an error.
 */
package io.github.dataflowintent.annotations;
