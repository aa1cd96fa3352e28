package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.price.Item;
import io.github.dataflowintent.engine.resolve.Billing;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streaming Engine, at-least-once mode and updates. */
final class StreamingRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Streaming");

  private static final Rule ENGINE_CONFLICT =
      RULES.refusal("streaming-engine-conflict", Docs.BEAM_TRANSLATOR);
  private static final Rule MODES_CONFLICT =
      RULES.error("streaming-modes-conflict", Docs.STREAMING_MODES);
  private static final Rule AVAILABILITY_ZONE =
      RULES.error("high-availability-zone", Docs.HIGH_AVAILABILITY);
  private static final Rule AVAILABILITY_ENGINE =
      RULES.error("high-availability-engine", Docs.HIGH_AVAILABILITY);
  private static final Rule UPDATE_BATCH = RULES.error("update-batch", Docs.UPDATES);
  private static final Rule VALIDATE_ONLY = RULES.badValue("validate-only-update", Docs.UPDATES);
  private static final Rule REPLACED_NAME = RULES.badValue("parallel-replace-name", Docs.UPGRADES);
  private static final Rule UPDATE_NAME = RULES.warning("update-job-name", Docs.BEAM_RUNNER);
  private static final Rule ENGINE_OFF =
      RULES.warning("streaming-engine-off", Docs.STREAMING_ENGINE);
  private static final Rule ENGINE_FORCED =
      RULES.warning("streaming-engine-forced", Docs.BEAM_RUNNER);
  private static final Rule ENGINE_OPTION =
      RULES.warning("streaming-engine-option", Docs.STREAMING_ENGINE);
  private static final Rule LEGACY_BILLING =
      RULES.note("streaming-engine-billing", Docs.STREAMING_ENGINE);
  private static final Rule AS_EXPERIMENT =
      RULES.note("at-least-once-experiment", Docs.BEAM_RUNNER);

  private static final int POOL_WORTH_COMPARING_BILLS = 100;

  private static final Key EXACTLY_ONCE = Key.serviceOption("streaming_mode_exactly_once");

  private static final List<Key> ENGINE_ONLY =
      List.of(
          Keys.RESOURCE_BILLING,
          Key.experiment("enable_latency_tier_lightweight_update"),
          Key.serviceOption("enable_eager_watermark_advancement"));

  private StreamingRules() {}

  /** Returns a sentence, without its full stop, on why the job has no Streaming Engine. */
  static String whyNoEngine(ResolvedJob job) {
    Setting off = job.off(Keys.STREAMING_ENGINE);
    return off == null ? "Beam's Java SDK leaves it off by default" : off + " turns it off";
  }

  static String turnEngineOn(ResolvedJob job) {
    Setting off = job.off(Keys.STREAMING_ENGINE);
    return off == null ? "Add " + Keys.STREAMING_ENGINE.flag(true) : "Write " + off.rewrite(true);
  }

  static void check(ResolvedJob job, Reporter out) {
    checkEngine(job, out);
    checkDelivery(job, out);
    Setting availability = job.on(Keys.HIGH_AVAILABILITY);
    Setting zone = job.get(Keys.WORKER_ZONE);
    if (availability != null && zone != null) {
      out.report(AVAILABILITY_ZONE, zone)
          .problem("%s fails with %s, which spreads workers over zones.", zone, availability)
          .fix("Remove %s.", zone);
    }
    if (availability != null && job.streamsWithoutEngine()) {
      out.report(AVAILABILITY_ENGINE, availability)
          .problem(
              "%s is not supported without Streaming Engine. %s.", availability, whyNoEngine(job))
          .fix("%s.", turnEngineOn(job));
    }
    Setting update = job.on(Keys.UPDATE);
    if (update != null && job.batch() != null) {
      out.report(UPDATE_BATCH, update)
          .problem("%s is not supported for a batch job, which %s makes this.", update, job.batch())
          .fix("Remove %s, and launch a new job.", update);
    } else if (update != null && job.isLaunch() && job.get(Keys.JOB_NAME) == null) {
      out.report(UPDATE_NAME, update)
          .problem(
              "%s looks for a running job by name, and without jobName Beam makes up a new one.",
              update)
          .fix("Add --jobName=<name of the running job>.");
    }
    // A template's own launch says whether it updates, and under which name.
    if (job.isLaunch() && job.get(Keys.TEMPLATE_LOCATION) == null) {
      checkReplacement(job, update, out);
    }
  }

  private static void checkReplacement(ResolvedJob job, @Nullable Setting update, Reporter out) {
    Setting validateOnly = job.on(Keys.VALIDATE_ONLY);
    if (validateOnly != null && update == null) {
      out.report(VALIDATE_ONLY, validateOnly)
          .problem(
              "%s is supported only for an update. It is no dry run of a new job.", validateOnly)
          .fix("Add --update, or use --explain to see the job without launching it.");
    }
    Setting old = job.get(Key.serviceOption("parallel_replace_job_name"));
    Setting name = job.get(Keys.JOB_NAME);
    if (old == null || name == null) {
      return;
    }
    boolean sameName = old.value().equalsIgnoreCase(name.value());
    if (update != null && !sameName) {
      out.report(REPLACED_NAME, old)
          .problem(
              "%s names the job to replace, but %s looks for a running job with %s.",
              old, update, name)
          .fix("Remove %s.", update);
    } else if (update == null && sameName) {
      out.report(REPLACED_NAME, old)
          .problem(
              "%s names the new job itself. The two run side by side, so their names must differ.",
              old)
          .fix("Give the new job another name than %s.", name);
    }
  }

  private static void checkEngine(ResolvedJob job, Reporter out) {
    Setting off = job.off(Keys.STREAMING_ENGINE);
    Setting experiment = job.streamingEngineExperiment();
    // Runner v2 overrides the option in a streaming job.
    boolean overridden = job.runnerV2On() != null && job.batch() == null;
    if (experiment != null && off != null && !overridden) {
      out.report(ENGINE_CONFLICT, experiment)
          .problem(
              "%s asks for Streaming Engine, but %s turns it off. Beam refuses the pair.",
              experiment, off)
          .fix("%s.", turnEngineOn(job));
      return;
    }
    Origin streaming = job.streaming();
    if (streaming == null) {
      return;
    }
    Setting forcing = job.runnerV2On() != null ? job.runnerV2On() : job.on(Keys.AT_LEAST_ONCE);
    if (off != null && forcing != null) {
      out.report(off.role() == Setting.Role.BINDING ? IntentRules.DEFEATED : ENGINE_FORCED, off)
          .problem("%s is ignored, because %s turns Streaming Engine on.", off, forcing)
          .fix("%s, or remove %s.", turnEngineOn(job), forcing);
    }
    Setting cap = job.count(Keys.MAX_WORKERS);
    if (!job.hasStreamingEngine()) {
      out.report(ENGINE_OFF, off != null ? off : streaming)
          .problem(
              "%s runs without Streaming Engine: %s. The job then stays in one zone, does not"
                  + " autoscale by default, and pays for a disk for each possible worker, however"
                  + " few run: %s.",
              streaming, whyNoEngine(job), Amounts.ofDataDisks(job))
          .fix("%s.", turnEngineOn(job));
      for (Key key : ENGINE_ONLY) {
        Setting setting = job.on(key);
        if (setting != null) {
          out.report(ENGINE_OPTION, setting)
              .problem("%s has no effect without Streaming Engine. %s.", setting, whyNoEngine(job))
              .fix("%s.", turnEngineOn(job));
        }
      }
    } else if (job.isLaunch()
        && cap != null
        && cap.intValue() >= POOL_WORTH_COMPARING_BILLS
        && job.get(Keys.RESOURCE_BILLING) == null
        && !job.billsEngineByResources()
        && job.on(Keys.PRIME) == null) {
      out.report(LEGACY_BILLING, streaming)
          .problem(
              "Streaming Engine bills this job of up to %s workers by data volume, the legacy way,"
                  + " at %s.",
              cap.value(), Billing.quote(Item.ENGINE_DATA, job))
          .fix(
              "Add %s to be billed for resources instead, at %s.",
              Keys.RESOURCE_BILLING.flag(""), Billing.quote(Item.ENGINE_UNIT, job));
    }
  }

  private static void checkDelivery(ResolvedJob job, Reporter out) {
    Setting atLeastOnce = job.on(Keys.AT_LEAST_ONCE);
    if (atLeastOnce == null) {
      return;
    }
    Setting exactlyOnce = job.on(EXACTLY_ONCE);
    if (exactlyOnce != null) {
      out.report(MODES_CONFLICT, exactlyOnce)
          .problem("%s contradicts %s.", exactlyOnce, atLeastOnce)
          .fix("Keep one of them.");
    }
    Origin declared =
        job.streaming() != null ? job.intent().origin(IntentKind.STREAMING) : job.batch();
    if (declared != null
        && declared.isIntent()
        && job.intent().valueOr(Attribute.STREAMING_MODE, StreamingMode.EXACTLY_ONCE)
            == StreamingMode.EXACTLY_ONCE) {
      out.report(IntentRules.DEFEATED, atLeastOnce)
          .problem(
              "%s defeats %s, under which each record counts exactly once.", atLeastOnce, declared)
          .fix(
              "Remove it, or declare %s.",
              declared.wording(
                  "@Streaming(mode = StreamingMode.AT_LEAST_ONCE)",
                  "DataflowJob.streaming(StreamingMode.AT_LEAST_ONCE)",
                  ""));
    } else if (job.settings().get(Keys.AT_LEAST_ONCE) == null && job.moment() != Moment.TEMPLATE) {
      out.report(AS_EXPERIMENT, atLeastOnce)
          .problem(
              "%s gives the mode as an experiment. Beam makes Redistribute cheaper only when it is"
                  + " a service option.",
              atLeastOnce)
          .fix("Add %s.", Keys.AT_LEAST_ONCE.flag(""));
    }
  }
}
