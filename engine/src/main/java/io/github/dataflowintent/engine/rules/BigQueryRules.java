package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.Arrays;

/** The options for BigQuery's Storage Write API. A sink can override them, so most are warnings. */
final class BigQueryRules {
  static final RuleSet RULES = new RuleSet("BigQuery");

  private static final Rule NOT_ON = RULES.warning("storage-write-api-off", Docs.BEAM_BIGQUERY);
  private static final Rule FREQUENCY =
      RULES.warning("storage-write-frequency", Docs.BEAM_BIGQUERY);
  private static final Rule ENGINE = RULES.warning("storage-write-engine", Docs.BEAM_BIGQUERY);
  private static final Rule IGNORED =
      RULES.warning("storage-write-option-ignored", Docs.BEAM_BIGQUERY);
  private static final Rule EXACTLY_ONCE =
      RULES.warning("storage-write-exactly-once", Docs.STREAMING_MODES);
  private static final Rule QUOTA = RULES.warning("storage-write-quota", Docs.BIGQUERY);

  private static final int CPUS_THAT_STRAIN_QUOTA = 1000;

  private BigQueryRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting api = job.on(Keys.STORAGE_WRITE_API);
    Setting atLeastOnce = job.on(Keys.WRITE_AT_LEAST_ONCE);
    if (api == null) {
      if (atLeastOnce != null) {
        out.report(NOT_ON, atLeastOnce)
            .problem("%s is ignored without useStorageWriteApi.", atLeastOnce)
            .fix("Write %s as well.", Keys.STORAGE_WRITE_API.flag(true));
      }
      return;
    }
    HasOrigin commitsAtOnce = atLeastOnce != null ? atLeastOnce : job.batch();
    for (Setting tuning :
        Arrays.asList(job.count(Keys.WRITE_FREQUENCY), job.count(Keys.WRITE_STREAMS))) {
      if (tuning != null && commitsAtOnce != null && tuning.role() != Setting.Role.DEFAULT) {
        out.report(IGNORED, tuning)
            .problem(
                "%s is ignored with %s. It tunes only exactly-once writes of unbounded input.",
                tuning, commitsAtOnce)
            .fix("Remove %s.", tuning);
      }
    }
    if (atLeastOnce == null && job.streaming() != null) {
      checkExactlyOnceStream(job, api, out);
    }
    Capacity capacity = Capacity.of(job);

    // What is unknown counts as the least that it can be.
    long cpus =
        (long) requireNonNullElse(capacity.workers(), 1) * requireNonNullElse(capacity.cpu(), 1);
    if (atLeastOnce == null
        && job.batch() != null
        && job.hasWorkerCap()
        && cpus >= CPUS_THAT_STRAIN_QUOTA) {
      out.report(QUOTA, api)
          .problem("%s in a batch job of up to %d vCPUs can exhaust the API's quota.", api, cpus)
          .fix("Remove it, so that the job uses file loads, or lower the worker cap.");
    }
  }

  private static void checkExactlyOnceStream(ResolvedJob job, Setting api, Reporter out) {
    if (job.get(Keys.WRITE_FREQUENCY) == null) {
      out.report(FREQUENCY, api)
          .problem(
              "With %s, Beam refuses to write unbounded input unless the sink sets a triggering"
                  + " frequency.",
              api)
          .fix("Add %s.", Keys.WRITE_FREQUENCY.flag(5));
    }
    if (!job.beamSeesStreamingEngine() && job.count(Keys.WRITE_STREAMS) == null) {
      out.report(api.role() == Setting.Role.BINDING ? IntentRules.DEFEATED : ENGINE, api)
          .problem(
              "%s shards its writes automatically, which Beam refuses without Streaming Engine."
                  + " %s.",
              api, StreamingRules.whyNoEngine(job))
          .fix("%s, or set numStorageWriteApiStreams.", StreamingRules.turnEngineOn(job));
    }
    Setting mode = job.on(Keys.AT_LEAST_ONCE);
    if (mode != null) {
      out.report(EXACTLY_ONCE, api)
          .problem(
              "%s pays for exactly-once writes, although %s already lets records repeat.",
              api, mode)
          .fix(
              "Write %s.",
              api.origin()
                  .wording(
                      "@StorageWriteApi(atLeastOnce = true)",
                      ".storageWriteApiAtLeastOnce()",
                      Keys.WRITE_AT_LEAST_ONCE.flag(true)));
    }
  }
}
