package io.github.dataflowintent.engine.model;

/** What a BigQuery sink is like. The details of a fact about one are the names of its traits. */
public enum SinkTrait {
  /** It calls {@code withMethod}, so the options have no say. */
  OWN_METHOD,
  UNBOUNDED,
  TRUNCATES,
  /** It has {@code WRITE_EMPTY}. */
  NEEDS_EMPTY_TABLE,
  /** It has {@code WRITE_EMPTY}, and Beam will not look at the table before the launch. */
  UNCHECKED_EMPTY,
  /** It writes to one table, and creates it if need be. */
  CREATES_ITS_TABLE,
  UPDATES_SCHEMA,
  JSON_COLUMN,
  /** Nothing takes the rows that the Storage Write API rejects. */
  ROWS_UNREAD;

  public boolean isOf(GraphFact sink) {
    return sink.details().contains(name());
  }
}
