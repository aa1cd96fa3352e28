package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runner, Runner v2, containers and Dataflow Shuffle. */
public final class RunnerRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Runner v2 and Shuffle");

  public static final Rule UNKNOWN = RULES.errorOnAnyRunner("runner-unknown", Docs.BEAM_FLAGS);
  private static final Rule V2_CONFLICT = RULES.refusal("runner-v2-conflict", Docs.BEAM_RUNNER);
  private static final Rule V2_REQUIRED = RULES.error("runner-v2-required", Docs.RUNNER_V2);
  private static final Rule V2_STATE = RULES.badValue("runner-v2-stateful-batch", Docs.RUNNER_V2);
  private static final Rule TWO_IMAGES =
      RULES.refusal("container-image-conflict", Docs.BEAM_RUNNER);
  private static final Rule OVERRIDES =
      RULES.refusedValue("container-overrides-malformed", Docs.BEAM_RUNNER);
  private static final Rule GBEK = RULES.refusal("gbek-missing", Docs.BEAM_RUNNER);
  static final Rule TOO_NEW = RULES.warning("runner-flag-too-new", Docs.RUNNER_V2);
  private static final Rule READER_LIMIT = RULES.warning("reader-limit-runner-v2", Docs.KAFKA);
  private static final Rule SHUFFLE_OFF = RULES.warning("shuffle-off", Docs.SHUFFLE);
  private static final Rule V2_CHOSEN = RULES.note("runner-v2-chosen", Docs.RUNNER_V2);

  private static final Map<String, String> NEWER_NAMES =
      Map.of(
          "enable_portable_runner",
          "use_runner_v2",
          "disable_portable_runner",
          "disable_runner_v2",
          "enable_streaming_java_runner",
          "disable_runner_v2");

  /** Names from before Beam 2, and slips in the packages of the two runners that we know whole. */
  private static final Pattern NO_SUCH_CLASS =
      Pattern.compile(
          "com\\.google\\.cloud\\.dataflow\\.sdk\\..*|org\\.apache\\.beam\\..*Pipeline\\w*"
              + "|org\\.apache\\.beam\\.runners\\.(dataflow\\.(?!(Test)?DataflowRunner$)|direct\\.(?!DirectRunner$))\\w*");

  private RunnerRules() {}

  private static void checkName(Setting runner, Set<String> onClassPath, Reporter out) {
    String name = runner.value();
    String simpleName = name.substring(name.lastIndexOf('.') + 1);
    boolean usersClass = name.contains(".") && !NO_SUCH_CLASS.matcher(name).matches();
    if (usersClass
        || Stream.concat(Names.RUNNERS.stream(), onClassPath.stream())
            .anyMatch(known -> Names.namesRunner(name, known))) {
      return;
    }
    // Releases before Beam 2 had names such as BlockingDataflowPipelineRunner.
    String nearest =
        Text.nearest(simpleName.replaceAll("Blocking|Pipeline|[\"']", ""), Names.RUNNERS);
    out.report(UNKNOWN, runner)
        .problem("%s does not name a runner that Beam has.", runner)
        .fix(
            "Write %s%s.",
            runner.rewrite(requireNonNullElse(nearest, "DataflowRunner")),
            nearest == null ? ", or a runner's full class name" : "");
  }

  private static void checkSwitch(ResolvedJob job, Setting chosen, Reporter out) {
    List<Step> stateful = job.graph().leaves().stream().filter(Step::isStateful).toList();
    if (job.batch() != null && !stateful.isEmpty()) {
      out.report(V2_STATE, chosen)
          .problem(
              "%s would move the whole job to Runner v2: %s. Dataflow keeps a batch job with state,"
                  + " such as %s, off that runner, where it can scale very poorly.",
              chosen, chosen.reason(), stateful.get(0).visible())
          .fix(
              "Choose the runner yourself, with %s or %s.",
              Keys.RUNNER_V2.flag(""), Key.experiment("disable_runner_v2").flag(""));
    } else {
      out.report(V2_CHOSEN, chosen)
          .problem("%s moves the whole job to Runner v2: %s.", chosen, chosen.reason())
          .fix(
              "Nothing, unless the job should stay off that runner. Adding %s makes the choice your"
                  + " own.",
              Keys.RUNNER_V2.flag(""));
    }
  }

  static void check(ResolvedJob job, Reporter out) {
    Setting chosen = job.isLaunch() ? job.runnerV2Switch() : null;
    if (chosen != null) {
      checkSwitch(job, chosen, out);
    }
    Setting runner = job.get(Keys.RUNNER);
    if (runner != null) {
      checkName(runner, job.inputs().sdk().runners(), out);
    }
    Setting legacyImage = job.get(Keys.LEGACY_CONTAINER_IMAGE);
    Setting on = job.runnerV2On();
    Setting off = job.runnerV2Off();
    if (on != null && off != null) {
      out.report(V2_CONFLICT, off)
          .problem("%s turns Runner v2 off, but %s turns it on. Beam refuses the pair.", off, on)
          .fix("Remove %s.", off);
    }
    // Batch jobs get Runner v2 by default; streaming jobs do not.
    if (on == null
        && (off != null || job.streaming() != null)
        && job.on(Key.experiment("enable_portable_runner")) == null) {
      // A custom image often comes with a cross-language step, for which Beam turns Runner v2 on.
      boolean awaitsGraph =
          off == null
              && (job.moment() == Moment.BUILD
                  || (job.moment() != Moment.RUN
                      && job.get(Key.of("sdkHarnessContainerImageOverrides")) != null));
      List<@Nullable Setting> needs =
          new ArrayList<>(
              Arrays.asList(
                  awaitsGraph ? null : job.containerImage(),
                  job.arm(),
                  job.streaming() == null ? job.on(Keys.THREAD_SCALING) : null));
      needs.addAll(job.gpus());
      for (Setting need : needs) {
        // Beam itself copies a legacy worker image into sdkContainerImage, and runs it without v2.
        if (need != null && !(legacyImage != null && need.agreesWith(legacyImage))) {
          out.report(V2_REQUIRED, need)
              .problem(
                  "%s is not supported without Runner v2, which %s.",
                  need,
                  off != null ? off + " turns off" : "a streaming job does not get by default")
              .fix("%s.", off != null ? "Remove " + off : "Add " + Keys.RUNNER_V2.flag(""));
        }
      }
    }
    for (Setting experiment : job.settings().entries(Key.EXPERIMENTS)) {
      String older = NEWER_NAMES.get(experiment.key().entry());
      if (older != null
          && job.on(Key.experiment(older)) == null
          && !job.inputs().sdk().isAtLeast(ResolvedJob.PORTABLE_NAMES_SINCE)) {
        Setting opposite = older.equals(Keys.RUNNER_V2.entry()) ? off : on;
        out.report(TOO_NEW, experiment)
            .problem("%s is a name from Beam 2.74. Earlier versions do not act on it.", experiment)
            .fix(
                "%s.",
                opposite == null
                    ? "Add " + Key.experiment(older).flag("")
                    : "Remove it or " + opposite + ", which says the opposite");
      }
    }
    for (String limit : List.of("Elements", "ReadTimeMs", "ReadTimeSec", "WaitForElementsMs")) {
      Setting reader = job.get(Key.of("unboundedReaderMax" + limit));
      if (reader != null && on != null) {
        out.report(READER_LIMIT, reader)
            .problem("%s is ignored on Runner v2, which %s turns on.", reader, on)
            .fix(
                "Remove it. The service options sdf_checkpoint_after_duration and"
                    + " sdf_checkpoint_after_output_bytes tune reads there.");
      }
    }

    Setting image = job.get(Keys.CONTAINER_IMAGE);

    if (image != null && legacyImage != null && !image.agreesWith(legacyImage)) {
      out.report(TWO_IMAGES, legacyImage)
          .problem("%s contradicts %s. Beam refuses the pair.", legacyImage, image)
          .fix("Remove %s.", legacyImage);
    }
    Setting overrides = job.get(Key.of("sdkHarnessContainerImageOverrides"));
    if (overrides != null
        && !overrides.isBlank()
        && overrides.raw().split(",", -1).length % 2 != 0) {
      out.report(OVERRIDES, overrides)
          .problem("%s is not a list of pairs, so Beam refuses it.", overrides)
          .fix("Give a pattern and an image for each, as in .*python.*,<image>.");
    }
    Setting useGbek = job.settings().get(Key.serviceOption("use_gbek"));
    if (useGbek != null && job.get(Keys.GBEK) == null) {
      out.report(GBEK, useGbek)
          .problem("Beam refuses %s without the secret that it needs.", useGbek)
          .fix("Remove it, and pass --gbek=<secret>, which sets it.");
    }
    Setting shuffleOff = job.shuffleOff();
    if (shuffleOff != null) {
      out.report(SHUFFLE_OFF, shuffleOff)
          .problem(
              "%s turns Dataflow Shuffle off. Workers then get 250 GB disks, stay in one zone and"
                  + " scale down poorly, and the job cannot be paused.",
              shuffleOff)
          .fix("Remove %s.", shuffleOff);
    }
  }

  /** Returns the start of a fix for what needs Runner v2. */
  static String turnRunnerV2On(ResolvedJob job) {
    Setting off = job.runnerV2Off();
    return (off == null ? "Add " : "Replace " + off + " with ") + Keys.RUNNER_V2.flag("");
  }
}
