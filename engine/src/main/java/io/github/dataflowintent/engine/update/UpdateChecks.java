package io.github.dataflowintent.engine.update;

import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.baseline.StoredBaseline;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the rules on updates, each where the job has what it needs. */
public final class UpdateChecks {
  private UpdateChecks() {}

  public static void check(ResolvedJob job, Reporter out) {
    Setting check = job.get(Keys.CHECK_BASELINE);
    StoredBaseline stored = job.inputs().update().stored();
    Baseline found = check == null || stored == null ? null : opened(stored, check, out);
    // A waiver that was meant for the first launch may have stayed.
    boolean stillMissing =
        stored instanceof StoredBaseline.Missing && job.waives(UpdateRules.MISSING.id());
    if (!replacesInParallel(job) && (!asksForCheck(job) || stillMissing)) {
      UncheckedUpdate.check(job, out);
    }
    if (!job.graph().isLive()) {
      return;
    }
    checkSaving(job, out);
    if (job.streaming() != null || updates(job) || !job.baselineFlags().isEmpty()) {
      NameChanges.checkLambdas(job.graph(), out);
    }
    if (found != null && check != null && !replacesInParallel(job)) {
      compare(found, job, check, out);
    } else if (job.get(Keys.NAME_MAPPING) != null) {
      NameChanges.checkMapping(job, null, Outline.wired(job, job.runnerV2On() != null), out);
    }
  }

  private static void compare(Baseline old, ResolvedJob job, Setting flag, Reporter out) {
    // A switch of runners is one finding, so names are compared as the old job's runner has them.
    WiredGraph graph = Outline.wired(job, old.job().runnerV2());
    NameMapping mapping = NameChanges.checkMapping(job, old, graph, out);
    Baseline now = Outline.of(job, graph);
    SettingChanges.check(old.job(), now.job(), job, flag, out);
    if (!mapping.entries().isEmpty()
        || !old.steps().equals(now.steps())
        || !old.types().equals(now.types())) {
      Handover handover = new Handover(old, now, graph, mapping);
      new NameChanges(old, now, graph, mapping, handover).check(flag, out);
      DataChanges.check(old, now, graph, handover, out);
    }
  }

  /**
   * Returns whether the job has {@code --checkBaseline}, or may have once its own options are
   * known.
   */
  public static boolean asksForCheck(ResolvedJob job) {
    String name = Keys.CHECK_BASELINE.option();
    return job.get(Keys.CHECK_BASELINE) != null
        || (job.userValues().containsKey(name)
            && !job.inputs().userOptions().byName().containsKey(name));
  }

  /** Returns whether the launch asks to take a running job's place. */
  public static boolean updates(ResolvedJob job) {
    return job.on(Keys.UPDATE) != null || job.on(Key.experiment("create_or_update_job")) != null;
  }

  /** Returns whether the new job starts beside the old one, and takes over none of its data. */
  public static boolean replacesInParallel(ResolvedJob job) {
    return Stream.of(
            "update_strategy_parallel_job_update",
            "parallel_replace_job_name",
            "parallel_replace_job_id")
        .anyMatch(option -> job.on(Key.serviceOption(option)) != null);
  }

  /**
   * Returns why a run leaves the baseline as it is, in words that can follow "because"; or null.
   */
  public static @Nullable String whyNotSaved(ResolvedJob job) {
    Setting save = job.get(Keys.SAVE_BASELINE);
    Setting check = job.get(Keys.CHECK_BASELINE);
    if (job.on(Keys.EXPLAIN) != null) {
      boolean preview = updates(job) && save != null && check != null && save.agreesWith(check);
      return preview ? "this only previews an update of the job that the file describes" : null;
    }
    if (job.isOffDataflow()) {
      return "the job does not run on Dataflow";
    }
    Setting validateOnly = job.on(Keys.VALIDATE_ONLY);
    if (validateOnly != null) {
      return validateOnly + " replaces no job";
    }
    return updates(job) && job.get(Keys.TEMPLATE_LOCATION) != null
        ? "only a template is written here, and Dataflow may yet refuse the update"
        : null;
  }

  private static void checkSaving(ResolvedJob job, Reporter out) {
    Setting save = job.get(Keys.SAVE_BASELINE);
    String why = save == null ? null : whyNotSaved(job);
    if (save != null && why != null) {
      out.report(UpdateRules.NOT_SAVED, save)
          .problem(
              "%s writes nothing, because %s. A baseline stands for the job that is running there.",
              save, why)
          .fix(
              "Nothing, unless this build is running. Then save with --explain, and without"
                  + " --checkBaseline.");
    }
  }

  private static @Nullable Baseline opened(StoredBaseline stored, Setting flag, Reporter out) {
    if (stored instanceof StoredBaseline.Found found) {
      return found.baseline();
    }
    String saveAgain =
        "build the code that is running, and launch it with --explain and --saveBaseline=<file>";
    if (stored instanceof StoredBaseline.Newer newer) {
      out.report(UpdateRules.NEWER, flag)
          .problem(
              "%s names a baseline of format %d, which a newer dataflow-intent wrote. This one"
                  + " reads up to format %d.",
              flag, newer.version(), Baseline.VERSION)
          .fix("Upgrade dataflow-intent.");
    } else if (stored instanceof StoredBaseline.Unreadable unreadable) {
      out.report(UpdateRules.UNREADABLE, flag)
          .problem("%s cannot be used, because %s.", flag, unreadable.why())
          .fix("Restore the file, or %s.", saveAgain);
    } else {
      out.report(UpdateRules.MISSING, flag)
          .problem("%s names a file that does not exist.", flag)
          .fix(
              "Correct the path, or leave the flag out of a job's first launch. If the job has no"
                  + " baseline yet, %s.",
              saveAgain);
    }
    return null;
  }
}
