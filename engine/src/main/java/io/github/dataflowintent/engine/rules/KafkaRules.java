package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Connector.KafkaRead;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;

/**
 * Reads from Kafka that cannot resume or cannot start, and writes that cannot keep their promise.
 */
final class KafkaRules {
  static final RuleSet RULES = new RuleSet("Kafka");

  private static final Rule NEEDS_V2 = RULES.badValue("kafka-needs-runner-v2", Docs.BEAM_KAFKA);
  private static final Rule UNCOMMITTED = RULES.warning("kafka-offsets-uncommitted", Docs.KAFKA);
  private static final Rule EXACTLY_ONCE =
      RULES.warning("kafka-exactly-once-defeated", Docs.BEAM_KAFKA);
  private static final Rule NO_GROUP = RULES.note("kafka-no-group", Docs.KAFKA);
  private static final Rule KEY_PER_RECORD = RULES.note("kafka-redistribute-keys", Docs.KAFKA);

  private KafkaRules() {}

  static void check(ResolvedJob job, Reporter out) {
    job.graph()
        .having(KafkaRead.class)
        .forEach(
            (step, read) -> {
              // A plain read holds one of source descriptors.
              if (!step.isInside(outer -> outer.detail() instanceof KafkaRead)) {
                checkRead(job, step, read, out);
              }
            });
    Setting atLeastOnce = job.atLeastOnce();
    job.graph()
        .having(Connector.KafkaWrite.class)
        .forEach(
            (step, write) -> {
              if (write.exactlyOnce() && atLeastOnce != null) {
                out.report(EXACTLY_ONCE, step.visible())
                    .problem(
                        "%s writes with withEOS, but %s lets records repeat before they reach it.",
                        step.visible(), atLeastOnce)
                    .fix("Run exactly-once, or remove withEOS and save its shuffles.");
              }
            });
  }

  private static void checkRead(ResolvedJob job, Step part, KafkaRead read, Reporter out) {
    Step step = part.visible();
    if (read.needsRunnerV2() && job.streaming() != null && job.runnerV2On() == null) {
      out.report(NEEDS_V2, step)
          .problem(
              "%s has a setting that Beam refuses without Runner v2, such as an error handler, a"
                  + " stop time or a dynamic read.",
              step)
          .fix("%s.", RunnerRules.turnRunnerV2On(job));
    }
    if (read.resumption() == KafkaRead.Resumption.STALE_GROUP) {
      out.report(UNCOMMITTED, step)
          .problem(
              "%s has a group.id, but commits no offsets to it. A new launch repeats or skips"
                  + " records.",
              step)
          .fix(
              "Call commitOffsetsInFinalize(), or commitOffsets() on a read of source"
                  + " descriptors.");
    } else if (read.resumption() == KafkaRead.Resumption.NO_GROUP && job.streaming() != null) {
      out.report(NO_GROUP, step)
          .problem("%s has no group.id, so a new launch does not go on where this one stops.", step)
          .fix(
              "Nothing, if only --update replaces the job. Otherwise set a group.id and call"
                  + " commitOffsetsInFinalize().");
    }
    if (read.keyPerRecord()) {
      out.report(KEY_PER_RECORD, step)
          .problem("%s redistributes with a key for each record, which lowers throughput.", step)
          .fix("Call withRedistributeNumKeys(n), with more keys than the job has vCPUs.");
    }
  }
}
