package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.catalog.Feature;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Service options and experiments in general: their names, and the kind of job that they act on.
 */
final class FeatureRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Service options and experiments");

  private static final Rule UNKNOWN = RULES.warning("feature-unknown", Docs.SERVICE_OPTIONS);
  private static final Rule OTHER_MODE = RULES.warning("feature-other-mode", Docs.SERVICE_OPTIONS);
  private static final Rule CHANNEL = RULES.warning("feature-is-experiment", Docs.SERVICE_OPTIONS);
  private static final Rule PAUSE = RULES.error("pause-duration", Docs.PAUSE);
  private static final Rule SCHEDULE = RULES.warning("autoscaling-schedule", Docs.TUNING);

  private static final Pattern PAUSE_DURATION = Pattern.compile("pause_duration:([0-9]+)([smhd])");

  private FeatureRules() {}

  static void check(ResolvedJob job, Reporter out) {
    List<Setting> features = job.settings().entries(Key.SERVICE_OPTIONS);
    features.addAll(job.settings().entries(Key.EXPERIMENTS));
    for (Setting setting : features) {
      Feature feature = Feature.named(setting.key().entry());
      if (feature == null) {

        out.report(UNKNOWN, setting)
            .problem(
                "%s is not in the catalogue. Beam sends any name without a word, whether or not"
                    + " Dataflow knows it.",
                setting)
            .fix(() -> renaming(setting.key().entry()));
      } else if (setting.isOn()) {
        checkKnown(job, setting, feature, out);
      }
    }
    Setting engine = job.on(Keys.STREAMING_ENGINE);
    if (engine != null && job.batch() != null) {
      reportOtherMode(engine, "streaming", job.batch(), out);
    }
  }

  private static String renaming(String entry) {
    String nearest = Text.nearest(entry.split("=", 2)[0].replace('-', '_'), Feature.names());
    return nearest == null
        ? "Check the name."
        : "Rename it to " + nearest + ", if that is what you meant.";
  }

  private static void checkKnown(ResolvedJob job, Setting setting, Feature feature, Reporter out) {
    Origin otherMode =
        feature.jobs().equals("streaming")
            ? job.batch()
            : feature.jobs().equals("batch") ? job.streaming() : null;
    if (otherMode != null) {
      reportOtherMode(setting, feature.jobs(), otherMode, out);
    }
    Key asExperiment = Key.experiment(feature.name());
    if (!feature.isServiceOption() && job.get(asExperiment) == null) {
      out.report(CHANNEL, setting)
          .problem(
              "%s gives an experiment as a service option, where Beam does not look for it.",
              setting)
          .fix("Add %s.", asExperiment.flag(setting.value()));
    }
    Matcher pause =
        PAUSE_DURATION.matcher(feature.name().equals("pause_on_failure") ? setting.value() : "");
    if (pause.matches()) {
      long seconds =
          Long.parseLong(pause.group(1))
              * List.of(1, 60, 3600, 86_400).get("smhd".indexOf(pause.group(2)));
      if (seconds < 3600 || seconds > 7 * 86_400 || "sm".contains(pause.group(2))) {
        String closest = seconds > 7 * 86_400 ? "7d" : Math.max(1, seconds / 3600) + "h";
        out.report(PAUSE, setting)
            .problem("%s is not supported. A pause lasts from 1h to 7d, in hours or days.", setting)
            .fix("Write %s.", setting.rewrite("pause_duration:" + closest));
      }
    }
    if (feature.name().equals("autoscaling_schedule")
        && !Stream.of("name", "crontab", "duration").allMatch(setting.value()::contains)) {
      out.report(SCHEDULE, setting)
          .problem(
              "%s lacks a name, a crontab or a duration. A comma ends the value early.", setting)
          .fix("Give all three without commas, with a duration of at least five minutes.");
    }
  }

  private static void reportOtherMode(Setting setting, String jobs, Origin mode, Reporter out) {
    out.report(OTHER_MODE, setting)
        .problem(
            "%s is documented for %s jobs only, and %s makes this the other kind.",
            setting, jobs, mode)
        .fix("Remove %s.", setting);
  }
}
