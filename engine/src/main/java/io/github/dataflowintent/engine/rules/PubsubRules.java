package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Reads from Pub/Sub that miss messages, and writes that Dataflow does not take. */
final class PubsubRules {
  static final RuleSet RULES = new RuleSet("Pub/Sub");

  private static final Rule TOPIC = RULES.warning("pubsub-topic-read", Docs.PUBSUB);
  private static final Rule SHARED = RULES.warning("pubsub-subscription-shared", Docs.PUBSUB);
  private static final Rule ORDERING = RULES.badValue("pubsub-ordering-keys", Docs.BEAM_RUNNER);

  private static final Key BEAMS_SINK = Key.experiment("enable_custom_pubsub_sink");

  private PubsubRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Map<UUID, Step> readers = new HashMap<>();
    job.graph()
        .having(Connector.PubsubRead.class)
        .forEach(
            (source, read) -> {
              Step step = source.visible();
              Step other =
                  read.subscription() == null
                      ? null
                      : readers.putIfAbsent(read.subscription(), step);
              if (read.fromTopic()) {
                out.report(TOPIC, step)
                    .problem(
                        "%s reads a topic, through a subscription that lasts only as long as the"
                            + " job. What is published between two launches, or unread when one"
                            + " stops, is lost.",
                        step)
                    .fix("Create a subscription, and read it with fromSubscription(...).");
              } else if (other != null) {
                out.report(SHARED, step)
                    .problem(
                        "%s and %s read one subscription, so each gets only some of the messages.",
                        other, step)
                    .fix(
                        "Read it once and apply both branches to the result, or give each a"
                            + " subscription.");
              }
            });
    job.graph()
        .having(Connector.PubsubWrite.class)
        .forEach(
            (sink, write) -> {
              if (write.ordered()
                  && Graph.anyUnbounded(sink.inputs())
                  && job.streaming() != null
                  && job.runnerV2On() == null
                  && job.on(BEAMS_SINK) == null) {
                out.report(ORDERING, sink.visible())
                    .problem(
                        "%s publishes with ordering keys, which Beam refuses for Dataflow's own"
                            + " sink.",
                        sink.visible())
                    .fix("Add %s, or remove withOrderingKey().", BEAMS_SINK.flag(""));
              }
            });
  }
}
