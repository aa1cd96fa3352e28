package io.github.dataflowintent.dsl.internal.connector;

import io.github.dataflowintent.engine.graph.Connector;
import java.util.function.Supplier;
import org.apache.beam.sdk.io.WriteFiles;
import org.jspecify.annotations.Nullable;

/** Tells which connector a step belongs to, and has its file read it. */
public final class Connectors {
  private static final String IO = "org.apache.beam.sdk.io.";

  private Connectors() {}

  /** Returns whether the class is part of one of Beam's connectors. */
  public static boolean owns(Class<?> type) {
    return type.getName().startsWith(IO);
  }

  /**
   * Returns null for anything else, and for a version whose fields cannot be read.
   *
   * @param part a transform, or the {@code DoFn} of a leaf
   */
  public static @Nullable Connector read(Object part, Supplier<Site> site) {
    if (!owns(part.getClass())) {
      return null;
    }
    String name = part.getClass().getName();
    Peek peek = new Peek(part);
    return Peek.attempt(
        () ->
            switch (name.substring(IO.length(), name.lastIndexOf('.') + 1)) {
              case "" -> part instanceof WriteFiles ? FileSinks.read(peek, site.get()) : null;
              case "gcp.bigquery." -> BigQuery.read(peek, site.get().parts().stream());
              case "gcp.pubsub." -> Pubsub.read(peek);
              case "jdbc." -> Jdbc.read(peek);
              case "kafka." -> Kafka.read(peek);
              default -> null;
            });
  }
}
