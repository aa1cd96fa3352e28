package io.github.dataflowintent.engine.graph;

import org.jspecify.annotations.Nullable;

/** What is known of a step that reads or writes. Nothing here may hold an address or a password. */
public sealed interface Connector extends Detail {
  /** A {@code JdbcIO} read of one query. */
  record JdbcQuery() implements Connector {}

  /** A {@code JdbcIO} read of several ranges, which bound its connections. */
  record JdbcPartitions() implements Connector {}

  /**
   * The leaf of a {@code JdbcIO} transform that holds a connection while it works.
   *
   * @param pool the most connections from one worker; null if unlimited or unknown
   */
  record JdbcCalls(boolean writes, @Nullable Integer pool) implements Connector {
    /** Returns whether the leaf gets one query, or all of a stream's rows under one key. */
    public static boolean isSerial(Step leaf, Graph graph) {
      return leaf.isWithin(outer -> outer.detail() instanceof JdbcQuery)
          || batchesUnderOneKey(leaf, graph);
    }

    public static boolean batchesUnderOneKey(Step leaf, Graph graph) {
      Step connector = leaf.enclosing(outer -> outer.has(Step.Trait.CONNECTOR));
      return connector != null
          && graph.parts(connector).stream().anyMatch(part -> part.is(Operation.BATCH));
    }
  }
}
