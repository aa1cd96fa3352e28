package io.github.dataflowintent.dsl.internal.connector;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Connector.KafkaRead;
import io.github.dataflowintent.engine.graph.Connector.KafkaRead.Resumption;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code KafkaIO}. Its configuration holds passwords, so only two of its keys are looked at.
 */
final class Kafka {
  private static final String IO = "org.apache.beam.sdk.io.kafka.KafkaIO";

  private Kafka() {}

  static @Nullable Connector read(Peek transform) {
    if (transform.is(IO + "$Read")) {
      return new KafkaRead(
          transform.call("getStartReadTime").isNull()
              ? resumption(transform, "isCommitOffsetsInFinalizeEnabled", Resumption.NO_GROUP)
              : Resumption.CHOSEN,
          transform.call("isRedistributed").isTrue()
              && transform.call("getRedistributeNumKeys").as(Integer.class) == 0,
          Boolean.TRUE.equals(Peek.attempt(() -> isOnlySplittable(transform))));
    }
    if (transform.is(IO + "$ReadSourceDescriptors")) {
      // Without a group, its descriptors are likely to say where to start.
      return new KafkaRead(
          resumption(transform, "isCommitOffsetEnabled", Resumption.CHOSEN), false, false);
    }
    return transform.is(IO + "$WriteRecords")
        ? new Connector.KafkaWrite(transform.call("isEOS").isTrue())
        : null;
  }

  private static Resumption resumption(Peek read, String commits, Resumption withoutGroup) {
    Map<?, ?> config = read.call("getConsumerConfig").as(Map.class);
    if (config.get("group.id") == null) {
      return withoutGroup;
    }
    // Kafka takes a Boolean or a text.
    boolean automatic =
        Boolean.parseBoolean(String.valueOf(config.get("enable.auto.commit")).strip());
    return automatic || read.call(commits).isTrue() ? Resumption.CHOSEN : Resumption.STALE_GROUP;
  }

  /** Asks the table by which the connector itself refuses. */
  private static boolean isOnlySplittable(Peek read) {
    String table = IO + "ReadImplementationCompatibility";
    Peek legacy = read.callStatic(table + "$KafkaIOReadImplementation", "valueOf", "LEGACY");
    return !read.callStatic(table, "getCompatibility", read.as(Object.class))
        .call("supports", legacy.value())
        .isTrue();
  }
}
