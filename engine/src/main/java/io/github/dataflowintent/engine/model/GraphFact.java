package io.github.dataflowintent.engine.model;

import java.util.List;

/**
 * Something seen in a pipeline's graph, for the rules to judge.
 *
 * @param step the full name of the step, or the name that was asked for
 * @param details what the kind's own comment says
 * @param cause the declaration that asked for wiring there, or else the step itself
 * @param classes the binary names of the annotated classes at and around the step
 */
public record GraphFact(
    Kind kind, String step, List<String> details, Origin cause, List<String> classes) {
  public GraphFact {
    details = List.copyOf(details);
    classes = List.copyOf(classes);
  }

  /** What was seen. */
  public enum Kind {
    UNBOUNDED_SOURCE,
    /** Details: the kind of compression. The file pattern may be a secret. */
    COMPRESSED_READ,
    GROUP_THEN_COMBINE,
    AGGREGATION,
    UNNAMED_STEP,
    /** Details: the steps without hints that share a stage with it, or with its like. */
    HINTED_STEP_FUSED,
    /** Details: each hint that code set on the step, as name=value. */
    HINTS_SET_BY_HAND,
    AUTO_SHARDING,
    /** A DoFn with state or timers. */
    STATEFUL,
    CROSS_LANGUAGE,
    /** Details of this and the next two: the names of the sink's {@link SinkTrait}s. */
    BIGQUERY_STORAGE_WRITE,
    BIGQUERY_STREAMING_INSERTS,
    BIGQUERY_FILE_LOADS,
    /** Details: the names of the steps that there are. */
    NO_SUCH_STEP,
    /** Details: the names of the steps that there are. */
    NOTHING_FANS_OUT,
    NO_OUTPUT_TO_REDISTRIBUTE,
    /** Details: the stateful step. */
    FAN_OUT_BEFORE_STATE,
    /** Details: the combining steps beside it, if any. */
    HOT_KEYS_ON_GROUP_BY_KEY,
    HOT_KEYS_ON_JOIN,
    /** Details: what about its windows makes it so, to follow "has". */
    HOT_KEYS_CHANGE_PANES,
    /** Details: the fan-out that it has, to follow "has". */
    HOT_KEYS_SET_BY_HAND,
    /** Wiring inside this step would not outlast the runner's own replacement of it. */
    REBUILT_IN_BATCH_ON_V1,
    REBUILT_IN_STREAMING_ON_V1,
    HINTS_DROPPED_ON_V1,
    HOT_KEYS_WITHOUT_COMBINE,
    HOT_KEYS_IN_MERGING_WINDOWS,
    HOT_KEYS_NULL_ACCUMULATOR,
    /**
     * Details: each hint, as name=value, of the stage in which a step with a concurrency limit
     * runs.
     */
    HINTS_OF_LIMITED_STEP,
    /**
     * Intent that a plain {@code Pipeline} would lose. Details: what it needs, to follow it in a
     * sentence.
     */
    NOT_WIRED,
    /** A step class that the pipeline class declares is not in the graph. */
    STEP_NOT_APPLIED,
    /** The hints in the options are not those that the pipeline was created with. */
    HINTS_CHANGED
  }
}
