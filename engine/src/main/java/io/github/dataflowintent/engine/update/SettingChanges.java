package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.Sdk;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a job's settings against those of its baseline. What either launch left out is unknown. */
record SettingChanges(
    Baseline.Job old, Baseline.Job now, ResolvedJob job, Setting flag, Reporter out) {
  static void check(
      Baseline.Job old, Baseline.Job now, ResolvedJob job, Setting flag, Reporter out) {
    SettingChanges changes = new SettingChanges(old, now, job, flag, out);
    changes.checkIdentity();
    changes.checkPlace(Keys.REGION, "region", old.region(), now.region());
    changes.checkPlace(Keys.WORKER_REGION, "worker region", old.workerRegion(), now.workerRegion());
    changes.checkPlace(Keys.WORKER_ZONE, "zone", old.zone(), now.zone());
    changes.checkEngine();
    changes.checkRunner();
    changes.checkPrime();
    changes.checkBeam();
  }

  private void checkIdentity() {
    Setting name = job.get(Keys.JOB_NAME);
    // A job that starts from a snapshot takes over its data under any name.
    if (name != null
        && old.name() != null
        && !old.name().equals(now.name())
        && job.get(Key.of("createFromSnapshot")) == null) {
      out.report(UpdateRules.OTHER_JOB, name)
          .problem(
              "%s is not the baseline's job, %s. An update keeps the name.",
              name, Text.excerpt(old.name()))
          .fix(
              "Write %s, or check against this job's own baseline.",
              name.rewrite(Text.excerpt(old.name())));
    }
    if (!old.streaming().equals(now.streaming())) {
      out.report(UpdateRules.OTHER_JOB, flag)
          .problem(
              "The baseline is of a %s job, and this is a %s job. Only a stream can be updated, and"
                  + " only by a stream.",
              mode(old), mode(now))
          .fix("Check with the flags and the sources of the deployment, or launch a new job.");
    }
  }

  private static String mode(Baseline.Job job) {
    return job.streaming() ? "streaming" : "batch";
  }

  private void checkPlace(Key key, String what, @Nullable String before, @Nullable String after) {
    Setting setting = job.get(key);
    String place = Text.excerpt(requireNonNullElse(before, ""));
    if (before != null && setting != null && !before.equals(after)) {
      out.report(UpdateRules.LOCATION, setting)
          .problem(
              "%s moves the job from the %s %s. Dataflow refuses such an update.",
              setting, what, place)
          .fix("Write %s, or %s.", setting.rewrite(place), UpdateRules.RELAUNCH);
    } else if (!Objects.equals(before, after)
        && !key.equals(Keys.REGION)
        && namesAPlace(old)
        && namesAPlace(now)) {
      out.report(UpdateRules.ZONE, setting != null ? setting : flag)
          .problem(
              "%s. Dataflow refuses an update that moves the workers.",
              setting != null
                  ? setting + " sets a " + what + ", and the baseline's job left that to Dataflow"
                  : "The baseline's job has the "
                      + what
                      + " "
                      + place
                      + ", and this one leaves that to Dataflow")
          .fix(
              "%s, or %s.",
              setting != null ? "Remove " + setting : "Add " + key.flag(place),
              UpdateRules.ASK_GOOGLE);
    }
  }

  /** A launch that names none may be a check that leaves them all out. */
  private static boolean namesAPlace(Baseline.Job job) {
    return job.region() != null || job.workerRegion() != null || job.zone() != null;
  }

  private void checkEngine() {
    if (!old.streaming()
        || !now.streaming()
        || old.streamingEngine().equals(now.streamingEngine())) {
      return;
    }
    if (!now.streamingEngine()) {
      reportOff("Streaming Engine", Keys.STREAMING_ENGINE.flag(true));
      return;
    }
    Setting cause =
        Stream.of(
                job.runnerV2On(),
                job.on(Keys.STREAMING_ENGINE),
                job.streamingEngineExperiment(),
                job.on(Keys.AT_LEAST_ONCE))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(flag);
    Origin streaming = job.intent().origin(IntentKind.STREAMING);
    out.report(UpdateRules.ENGINE_ON, cause)
        .problem(
            "%s turns Streaming Engine on, and the baseline's job runs without it. An update cannot"
                + " do that.",
            cause)
        .fix(
            "%s, or %s.",
            cause.origin().equals(streaming)
                ? "Declare "
                    + cause
                        .origin()
                        .wording("@Streaming(engine = false)", "streaming(mode, false)", "")
                : "Remove " + cause,
            UpdateRules.RELAUNCH);
  }

  private void checkRunner() {
    Setting on = job.runnerV2On();
    if (old.runnerV2().equals(now.runnerV2())) {
      return;
    }
    String undo =
        on == null
            ? "Add " + Keys.RUNNER_V2.flag("")
            : on.derived() ? "Add " + Key.experiment("disable_runner_v2").flag("") : "Remove " + on;
    out.report(UpdateRules.RUNNER, on != null ? on : flag)
        .problem(
            "%s. The runners send different names and coders, so expect Dataflow to refuse the"
                + " update.",
            on != null
                ? on + " moves the job to Runner v2, and the baseline's job runs without it"
                : "The baseline's job runs on Runner v2, and this one does not ask for it")
        .fix("%s, or %s.", undo, UpdateRules.RELAUNCH);
  }

  private void checkPrime() {
    Setting prime = job.on(Keys.PRIME);
    if (prime != null && !old.prime()) {
      out.report(UpdateRules.PRIME_ON, prime)
          .problem(
              "%s turns Prime on, and the baseline's job runs without it. That takes a new job.",
              prime)
          .fix("Remove %s, or %s.", prime, UpdateRules.RELAUNCH);
    } else if (prime == null && old.prime()) {
      reportOff("Prime", Keys.PRIME.flag(""));
    }
  }

  private void reportOff(String feature, String turnOn) {
    out.report(UpdateRules.TURNED_OFF, flag)
        .problem(
            "The baseline's job runs on %s, and this one does not. Google documents no update that"
                + " turns it off.",
            feature)
        .fix("Turn it on, as with %s, or %s.", turnOn, UpdateRules.RELAUNCH);
  }

  private void checkBeam() {
    String before = Text.excerpt(requireNonNullElse(old.compatibilityVersion(), old.beam()));
    String after = requireNonNullElse(now.compatibilityVersion(), now.beam());
    if (isOlder(now.beam(), old.beam())) {
      String newer = Text.excerpt(old.beam());
      reportBeam(newer, now.beam(), "Build with Beam " + newer + " or later");
    } else if (!before.equals(after)) {
      reportBeam(
          before,
          after,
          "Pass " + Keys.COMPATIBILITY_VERSION.flag(before) + ", now and with each later update");
    }
  }

  private void reportBeam(String before, String after, String fix) {
    out.report(UpdateRules.BEAM, flag)
        .problem(
            "The baseline's job has the transforms of Beam %s, and this one those of %s. Their"
                + " parts and coders can differ.",
            before, after)
        .fix("%s.", fix);
  }

  private static boolean isOlder(String version, String than) {
    Integer minor = Sdk.minorOf(version);
    Integer other = Sdk.minorOf(than);
    return minor != null && other != null && minor < other;
  }
}
