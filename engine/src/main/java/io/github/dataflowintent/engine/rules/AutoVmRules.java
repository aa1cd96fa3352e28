package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Location;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.DiskPath;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What turns off or narrows the automatic choice of machines that CPU and memory hints ask for. */
final class AutoVmRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Automatic VM selection");

  private static final Rule HYPERDISK = RULES.error("auto-vm-hyperdisk", Docs.AUTO_VM);
  private static final Rule OFF = RULES.warning("auto-vm-off", Docs.AUTO_VM);
  private static final Rule DISK_TYPE = RULES.warning("auto-vm-disk-type", Docs.AUTO_VM);
  private static final Rule RESERVATION = RULES.warning("auto-vm-reservation", Docs.AUTO_VM);
  private static final Rule FIXED_POOL = RULES.warning("auto-vm-fixed-pool", Docs.AUTO_VM);
  private static final Rule REPLACED = RULES.note("auto-vm-replaced", Docs.AUTO_VM);

  private AutoVmRules() {}

  /** Returns a hint that asks for automatic selection, if one does. */
  static @Nullable Setting trigger(ResolvedJob job) {
    for (Setting hint : job.hints()) {
      if (hint.key().equals(Keys.CPU_COUNT) || hint.key().equals(Keys.MIN_RAM)) {
        return job.flexRs() == null ? hint : null;
      }
    }
    return null;
  }

  static void check(ResolvedJob job, Reporter out) {
    Setting hint = trigger(job);
    if (hint == null) {
      return;
    }
    for (Setting chooser :
        Arrays.asList(job.on(Keys.PRIME), job.get(Keys.ACCELERATOR), stepGpuBeside(hint, job))) {
      if (chooser != null) {
        out.report(REPLACED, chooser)
            .problem(
                "%s turns automatic VM selection off. %s still applies, but Dataflow will not fall"
                    + " back on other machine families.",
                chooser, hint)
            .fix("Nothing, unless that fallback matters more. Then remove %s.", chooser);
      }
    }
    for (Setting blocker :
        Arrays.asList(job.minCpuPlatform(), job.on(Keys.CONFIDENTIAL_VM), job.shuffleOff())) {
      if (blocker != null) {
        out.report(OFF, blocker)
            .problem(
                "%s turns off the automatic VM selection that %s asks for. A shortage of one"
                    + " machine family can then stop the job.",
                blocker, hint)
            .fix("Remove %s, or name a machine type instead of hints.", blocker);
      }
    }
    if (job.streamsWithoutEngine() && job.on(Keys.RIGHT_FITTING) == null) {
      out.report(OFF, hint)
          .problem(
              "The automatic VM selection that %s asks for needs Streaming Engine. %s.",
              hint, StreamingRules.whyNoEngine(job))
          .fix("%s.", StreamingRules.turnEngineOn(job));
    }
    checkDisk(job, hint, out);
    Setting reservation = job.on(Keys.RESERVATION);
    if (reservation != null) {
      out.report(RESERVATION, reservation)
          .problem(
              "%s is used only if the machine that Dataflow picks for %s happens to match.",
              reservation, hint)
          .fix("Name the reserved machine type instead of hints.");
    }
    Setting fixed = job.autoscalingOff();
    if (fixed != null && (job.streaming() == null || job.on(Keys.RIGHT_FITTING) == null)) {
      out.report(FIXED_POOL, fixed)
          .problem(
              "%s turns autoscaling off, while %s lets Dataflow pick the machines. Parallelism may"
                  + " be lower than you expect.",
              fixed, hint)
          .fix("Remove %s, or name a machine type instead of hints.", fixed);
    }
  }

  /** Returns the GPU of the step that the hint is on. A GPU elsewhere leaves this pool alone. */
  private static @Nullable Setting stepGpuBeside(Setting hint, ResolvedJob job) {
    Location location = hint.origin().location();
    for (Setting gpu : job.stepHints()) {
      Location gpuLocation = gpu.origin().location();
      if (gpu.key().equals(Keys.ACCELERATOR)
          && location != null
          && gpuLocation != null
          && location.owner().equals(gpuLocation.owner())) {
        return gpu;
      }
    }
    return null;
  }

  private static void checkDisk(ResolvedJob job, Setting hint, Reporter out) {
    // Options from Beam 2.74, which the catalogue therefore lacks.
    for (String provisioned : List.of("diskProvisionedIops", "diskProvisionedThroughputMibps")) {
      UserValue value = job.userValues().get(provisioned);
      if (value != null) {
        out.report(HYPERDISK, value)
            .problem(
                "%s fails with the automatic VM selection that %s asks for, because it needs a"
                    + " Hyperdisk.",
                value, hint)
            .fix("Remove it, or name a machine type instead of hints.");
      }
    }
    Setting disk = job.diskType();
    String type = disk == null ? "" : DiskPath.type(disk.value());
    if (disk != null && type.startsWith("hyperdisk")) {
      out.report(HYPERDISK, disk)
          .problem(
              "%s fails with the automatic VM selection that %s asks for, because not every"
                  + " candidate machine takes %s.",
              disk, hint, type)
          .fix("Remove %s.", disk);
    } else if (disk != null && (type.equals("pd-ssd") || type.equals("pd-standard"))) {
      out.report(DISK_TYPE, disk)
          .problem(
              "%s limits the automatic VM selection that %s asks for to older machine families.",
              disk, hint)
          .fix("Remove %s; a disk size alone is fine.", disk);
    }
  }
}
