package io.github.dataflowintent.engine.graph;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of some kinds of step, beyond what every step has. */
public sealed interface Detail
    permits Detail.State,
        Detail.CompressedInput,
        Detail.HotKeyFanout,
        Detail.BigQueryWrite,
        Connector {
  /** The state and timers of a {@code DoFn} that has any, by their ids. */
  record State(List<String> cells, List<String> timers) implements Detail {}

  /** A read of compressed files. Their pattern is left out, because it may be a secret. */
  record CompressedInput(String compression) implements Detail {}

  /**
   * A {@code withHotKeyFanout} that was written by hand.
   *
   * @param parts null if they are a function of the key
   */
  record HotKeyFanout(@Nullable Integer parts) implements Detail {}

  /** A {@code BigQueryIO.Write}. */
  record BigQueryWrite(Method method, Set<Trait> traits) implements Detail {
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
}
