package io.github.dataflowintent.engine.graph;

/** What a step does, for the transforms of Beam's that some rule or plan has to tell apart. */
public enum Operation {
  /** The composite that {@code ParDo.of} puts around a {@link #DO_FN} with one output. */
  PAR_DO,
  DO_FN,
  MAP,
  FLAT_MAP,
  FLAT_MAP_WITH_FAILURES,
  FLATTEN_ITERABLES,
  FLATTEN,
  ASSIGN_WINDOWS,
  GROUP_BY_KEY,
  /** The {@code Group} of Beam's schema transforms. */
  GROUP_BY_FIELDS,
  JOIN,
  COMBINE_PER_KEY,
  COMBINE_WITH_FANOUT,
  COMBINE_GLOBALLY,
  COMBINE_GROUPED_VALUES,
  COMBINE_TO_VIEW,
  COUNT_PER_ELEMENT,
  DISTINCT,
  DEDUPLICATE_VALUES,
  BATCH,
  BATCH_WITH_SHARDED_KEY,
  /** {@code Reshuffle} or {@code Redistribute}, by key. */
  REDISTRIBUTE_BY_KEY,
  /** {@code Reshuffle} or {@code Redistribute}, at random. */
  REDISTRIBUTE,
  SINGLETON_VIEW,
  /** A view as an iterable, a list, a map or a multimap. */
  COLLECTION_VIEW,
  /** {@code Create}, or a read of one of Beam's {@code Source}s. */
  SOURCE,
  /** A read of text or record files by their pattern. */
  READ_FILES,
  MATCH_FILES,
  OPEN_MATCHES,
  READ_OPENED_FILES,
  WRITE_FILES,
  CROSS_LANGUAGE,
  /**
   * What an earlier run put in a step's place: that step, after {@link #LANES} or before a {@link
   * #REDISTRIBUTE}.
   */
  REWIRED,
  /** The grouping with which an earlier run capped a step. */
  LANES,
  OTHER;

  /** Returns whether it sends its input through a shuffle before any of the user's code sees it. */
  public boolean shuffles() {
    return switch (this) {
      case GROUP_BY_KEY,
          JOIN,
          COMBINE_PER_KEY,
          COMBINE_WITH_FANOUT,
          COMBINE_GLOBALLY,
          COUNT_PER_ELEMENT,
          DISTINCT,
          BATCH,
          BATCH_WITH_SHARDED_KEY,
          REDISTRIBUTE_BY_KEY,
          REDISTRIBUTE,
          LANES ->
          true;
      default -> false;
    };
  }

  /** Returns whether its result depends on how often each element comes. */
  public boolean aggregates() {
    return switch (this) {
      case GROUP_BY_KEY,
          GROUP_BY_FIELDS,
          JOIN,
          COMBINE_PER_KEY,
          COMBINE_WITH_FANOUT,
          COMBINE_GLOBALLY,
          COMBINE_TO_VIEW,
          COUNT_PER_ELEMENT ->
          true;
      default -> false;
    };
  }

  public boolean makesView() {
    return this == SINGLETON_VIEW || this == COLLECTION_VIEW || this == COMBINE_TO_VIEW;
  }

  /** Returns whether it only hands its elements on. */
  public boolean doesNoWork() {
    return this == ASSIGN_WINDOWS || this == FLATTEN;
  }

  /**
   * Returns whether it is a plain composite, whose parts keep their names when it is wired.
   * Anything else is nested in its replacement, because a runner may have to recognise it.
   */
  public boolean isRewiredInPlace() {
    return this == PAR_DO || this == MAP || this == FLAT_MAP || this == FLATTEN_ITERABLES;
  }
}
