package io.github.dataflowintent.dsl.internal.connector;

import io.github.dataflowintent.engine.graph.Connector;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.WriteFiles;
import org.jspecify.annotations.Nullable;

/** Tells which connector a step belongs to, and has its file read it. */
public final class Connectors {
  private static final String IO = "org.apache.beam.sdk.io.";

  private Connectors() {}

  /**
   * Returns null for anything else, and for a version whose fields cannot be read.
   *
   * @param part a transform, or the {@code DoFn} of a leaf
   * @param parts the full names of the transform's parts
   */
  public static @Nullable Connector read(Object part, Stream<String> parts) {
    String name = part.getClass().getName();
    if (!name.startsWith(IO)) {
      return null;
    }
    Peek peek = new Peek(part);
    return Peek.attempt(
        () ->
            switch (name.substring(IO.length(), name.lastIndexOf('.') + 1)) {
              case "" -> part instanceof WriteFiles ? FileSinks.read(peek) : null;
              case "gcp.bigquery." -> BigQuery.read(peek, parts);
              case "gcp.pubsub." -> Pubsub.read(peek);
              case "jdbc." -> Jdbc.read(peek);
              case "kafka." -> Kafka.read(peek);
              default -> null;
            });
  }
}
