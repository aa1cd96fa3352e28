package io.github.dataflowintent.engine.wiring;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import org.jspecify.annotations.Nullable;

/**
 * Coders that are known to leave part of an element out, which does no harm until a shuffle uses
 * them.
 */
final class LossyCoders {
  private LossyCoders() {}

  /** Returns what a shuffle of the collection would lose, if that is known; or null. */
  static @Nullable Obstacle obstacleAt(Edge edge, Graph graph) {
    if (!requireNonNull(edge.coder()).contains("PubsubMessageWithAttributesCoder")) {
      return null;
    }
    // What a connector has just read holds no more than its coder keeps.
    Step producer = graph.producer(edge);
    return producer == null || producer.isInConnector()
        ? null
        : graph.having(Connector.PubsubWrite.class).entrySet().stream()
            .filter(write -> write.getValue().ordered() || write.getValue().byMessage())
            .findFirst()
            .map(
                write ->
                    new Obstacle(
                        "Beam's default coder drops the topic and the ordering key of a"
                            + " PubsubMessage, which "
                            + write.getKey().visible()
                            + " needs",
                        "Call setCoder(PubsubMessageSchemaCoder.getSchemaCoder()) on the messages"))
            .orElse(null);
  }
}
