package io.github.dataflowintent.dsl.internal.connector;

import io.github.dataflowintent.engine.graph.Connector;
import org.jspecify.annotations.Nullable;

/** Reads the source and the write that all of {@code PubsubIO}'s entry points come to. */
final class Pubsub {
  private static final String PACKAGE = "org.apache.beam.sdk.io.gcp.pubsub.";

  private Pubsub() {}

  static @Nullable Connector read(Peek transform) {
    if (transform.is(PACKAGE + "PubsubUnboundedSource")) {
      Peek subscription = transform.call("getSubscriptionProvider");
      return new Connector.PubsubRead(subscription.isNull(), subscription.provided().fingerprint());
    }
    return transform.is(PACKAGE + "PubsubIO$Write")
        ? new Connector.PubsubWrite(
            transform.call("getPublishWithOrderingKey").isTrue(),
            transform.call("getTopicProvider").isNull()
                && transform.call("getTopicFunction").isNull())
        : null;
  }
}
