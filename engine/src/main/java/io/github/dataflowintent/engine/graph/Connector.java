package io.github.dataflowintent.engine.graph;

import java.time.Duration;
import java.util.Set;
import java.util.UUID;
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
  record JdbcCalls(@Nullable Integer pool) implements Connector {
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

  /**
   * A {@code BigQueryIO.Write}.
   *
   * @param settings null in a staged graph, and for a version whose fields cannot be read
   */
  record BigQueryWrite(Method method, Set<Trait> traits, @Nullable Settings settings)
      implements Connector {
    /**
     * What only the sink's fields tell.
     *
     * @param frequency how often a stream's rows are committed, if the sink says
     */
    public record Settings(
        @Nullable Duration frequency, boolean givesUpOnRows, boolean hasTempLocation) {}

    /** How the rows are written. The sink has a part with a name of its own for each. */
    public enum Method {
      STORAGE_WRITE("StorageApiLoads"),
      FILE_LOADS("BatchLoads"),
      STREAMING_INSERTS("StreamingInserts");

      private final String part;

      Method(String part) {
        this.part = part;
      }

      /** Returns the method whose part has this full name, if one has. */
      public static @Nullable Method ofPart(String name) {
        for (Method method : values()) {
          if (name.endsWith("/" + method.part)) {
            return method;
          }
        }
        return null;
      }
    }

    /** What the sink asks for. */
    public enum Trait {
      /** It calls {@code withMethod}, so the options have no say. */
      OWN_METHOD,
      TRUNCATES,
      /** It has {@code WRITE_EMPTY}. */
      NEEDS_EMPTY_TABLE,
      /** It has {@code WRITE_EMPTY}, and Beam will not look at the table before the launch. */
      UNCHECKED_EMPTY,
      /** It writes to one table, and creates it if need be. */
      CREATES_ITS_TABLE,
      UPDATES_SCHEMA,
      JSON_COLUMN
    }

    public boolean has(Trait trait) {
      return traits.contains(trait);
    }
  }

  /**
   * A {@code WriteFiles}, which every file sink ends in.
   *
   * @param names what tells its files apart; null if the user's own code names them
   * @param shards null unless it is a number that is known before the launch
   * @param shardedByRunner whether it leaves the number of shards to the runner
   * @param local whether it writes to the disk of the machine that it runs on
   * @param files the same for sinks that name the same files; null if unknown
   */
  record FileSink(
      boolean windowed,
      @Nullable Set<NamePart> names,
      @Nullable Integer shards,
      boolean shardedByRunner,
      boolean local,
      @Nullable UUID files)
      implements Connector {
    /** A placeholder of a shard name template, which is the constant's first letter. */
    public enum NamePart {
      SHARD,
      WINDOW,
      PANE
    }

    public boolean leavesOut(NamePart part) {
      return names != null && !names.contains(part);
    }
  }

  /**
   * The source inside every {@code PubsubIO} read.
   *
   * @param subscription the same for reads of the same one; null if unknown
   */
  record PubsubRead(boolean fromTopic, @Nullable UUID subscription) implements Connector {}

  /**
   * A {@code PubsubIO} write.
   *
   * @param byMessage whether each message names its own topic
   */
  record PubsubWrite(boolean ordered, boolean byMessage) implements Connector {}

  /**
   * A {@code KafkaIO.read()} or {@code readSourceDescriptors()}.
   *
   * @param keyPerRecord whether it redistributes without a number of keys
   * @param needsRunnerV2 whether it has settings that only its splittable form can meet
   */
  record KafkaRead(Resumption resumption, boolean keyPerRecord, boolean needsRunnerV2)
      implements Connector {
    /** Where a new launch starts to read. */
    public enum Resumption {
      /** At committed offsets, or at a time or at offsets that the user gives. */
      CHOSEN,
      /** It names a consumer group, but commits nothing to it. */
      STALE_GROUP,
      NO_GROUP
    }
  }

  /** A {@code KafkaIO} write. */
  record KafkaWrite(boolean exactlyOnce) implements Connector {}

  /**
   * A {@code BigQueryIO.TypedRead}.
   *
   * @param exports whether it has BigQuery write the rows to files first
   * @param validatesTooEarly whether Beam would look at a table or a query that a template gives
   *     later
   * @param repeatable whether it has {@code withTemplateCompatibility}
   */
  record BigQueryRead(
      boolean exports, boolean validatesTooEarly, boolean hasErrorHandler, boolean repeatable)
      implements Connector {}
}
