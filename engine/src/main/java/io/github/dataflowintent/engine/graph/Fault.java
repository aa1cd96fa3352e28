package io.github.dataflowintent.engine.graph;

import org.jspecify.annotations.Nullable;

/**
 * Something in a pipeline for which Beam, or one of its runners, refuses to start it. The rules
 * know which runner this job has.
 *
 * @param step the full name of the step that it is in, if it is in one
 * @param cause words that name classes and fields, but no value: that may be a secret
 */
public record Fault(Kind kind, @Nullable String step, String cause) {
  /** What is wrong. */
  public enum Kind {
    /** A function cannot be serialized. */
    FUNCTION,
    /** Nor can the tag of a main output, which only Dataflow's runner tries. */
    MAIN_TAG,
    /** Nor can that of another output, which only Runner v1 tries. */
    OTHER_TAG,
    /** A transform of the user's applies no other. */
    NO_PARTS,
    SHARED_NAME,
    OPEN_ERROR_HANDLER,
    /** The output of a {@code GroupByKey} has been given another coder. */
    GROUPING_CODER,
    /** A {@code DoFn} has {@code @RequiresTimeSortedInput}. */
    SORTED_INPUT,
    /** A stateful {@code DoFn} takes a {@code BundleFinalizer}. */
    FINALIZER,
    /** A function was loaded from a jar or a folder inside another jar. */
    NESTED_JAR,
    /** A file that is to be staged does not exist. */
    MISSING_FILE,
    /** Beam threw when it was asked for the form in which the step is sent. */
    UNTRANSLATABLE
  }
}
