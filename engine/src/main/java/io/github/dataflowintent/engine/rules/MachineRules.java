package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.catalog.CustomMachine;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.policy.PolicyKey;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.Policies;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Machine types, Arm and Confidential VM. */
final class MachineRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Machines");

  private static final Rule MALFORMED = RULES.badValue("machine-type-malformed", Docs.WORKER_VM);
  private static final Rule CUSTOM = RULES.badValue("custom-machine-shape", Docs.MACHINES);
  private static final Rule ARM = RULES.error("arm-unsupported", Docs.ARM);
  private static final Rule UNKNOWN = RULES.warning("machine-type-unknown", Docs.MACHINES);
  private static final Rule UNLISTED = RULES.warning("machine-type-unlisted", Docs.WORKER_VM);
  private static final Rule SHARED_CORE = RULES.warning("machine-shared-core", Docs.WORKER_VM);
  private static final Rule TWO_PLATFORMS =
      RULES.warning("cpu-platform-conflict", Docs.BEAM_RUNNER);
  private static final Rule CONFIDENTIAL = RULES.warning("confidential-vm-support", Docs.MACHINES);
  private static final Rule PINNED = RULES.note("machine-pinned", Docs.FLEXIBILITY);
  private static final Rule ARM_IMAGE = RULES.note("arm-container", Docs.ARM);

  private static final int LARGE_POOL = 100;

  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9]*-[a-z0-9-]*[a-z0-9]");

  private MachineRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting type = job.get(Keys.MACHINE_TYPE);
    if (type != null && !type.derived() && checkName(type, out)) {
      checkChoice(job, type, out);
    }
    AttributeValue<String> launcher = job.intent().get(Attribute.LAUNCHER_MACHINE_TYPE);
    if (launcher != null) {
      checkName(Setting.given(Keys.MACHINE_TYPE, launcher.value().strip(), launcher.origin()), out);
    }
    Setting arm = job.arm();
    if (arm != null) {
      checkArm(job, arm, out);
    }
    Setting option = job.get(Keys.MIN_CPU_PLATFORM);
    Setting experiment = job.get(Keys.CPU_PLATFORM_EXPERIMENT);
    if (option != null && experiment != null && !option.agreesWith(experiment)) {
      out.report(TWO_PLATFORMS, option)
          .problem("%s is ignored, because Beam prefers %s.", option, experiment)
          .fix("Keep one of them.");
    }
    Setting confidential = job.on(Keys.CONFIDENTIAL_VM);
    if (confidential != null) {
      checkConfidential(job, confidential, out);
    }
  }

  /** Returns whether the name is beyond doubt. */
  @CanIgnoreReturnValue
  private static boolean checkName(Setting type, Reporter out) {
    String name = type.value();
    CustomMachine custom = CustomMachine.parse(name);
    if (custom != null) {
      return checkCustom(type, custom, out);
    }
    if (Machine.named(name) != null) {
      return true;
    }
    String nearest = Text.nearest(name.replace('_', '-'), Machine.names());
    if (!NAME.matcher(name).matches()) {
      out.report(MALFORMED, type)
          .problem("%s is not a machine type's name.", type)
          .fix("Write %s.", type.rewrite(requireNonNullElse(nearest, "n2-standard-4")));
    } else {
      out.report(UNKNOWN, type)
          .problem("%s is not in the catalogue, so its size and disks are not checked.", type)
          .fix(
              "%s.",
              nearest == null
                  ? "Check the name"
                  : "Write " + type.rewrite(nearest) + ", if that is what you meant");
    }
    return false;
  }

  private static boolean checkCustom(Setting type, CustomMachine custom, Reporter out) {
    CustomMachine.Limits limits = custom.limits();
    if (limits == null || !limits.listed()) {
      out.report(UNLISTED, type)
          .problem("%s is a custom type of a series for which Dataflow documents none.", type)
          .fix("Use an N1, N2, N2D or E2 custom type, or a predefined one.");
      return false;
    }
    CustomMachine closest = custom.closestWithin(limits);
    if (!closest.equals(custom)) {
      // Google's own guide shows an extended type below its series' fewest vCPUs.
      boolean documented =
          custom.extended() && custom.cpu() == 1 && custom.memoryMb() == closest.memoryMb();
      out.report(documented ? UNLISTED : CUSTOM, type)
          .problem(
              "%s is not a shape that its series offers. The last number is MB, in steps of 256 and"
                  + " from %s to %s GB for each vCPU, and not every vCPU count exists.",
              type, Text.number(limits.leastGbPerCpu()), Text.number(limits.mostGbPerCpu()))
          .fix("Write %s.", type.rewrite(closest));
    }
    return closest.equals(custom);
  }

  private static void checkChoice(ResolvedJob job, Setting type, Reporter out) {
    Series series = job.series();
    if (series != null && series.has(Series.Trait.UNLISTED)) {
      out.report(UNLISTED, type)
          .problem("%s is of a series that Dataflow's documentation does not list.", type)
          .fix("Use a listed series; for Arm, C4A or T2A.");
    }
    if (requireNonNull(job.machine()).sharedCore()) {
      out.report(SHARED_CORE, type)
          .problem(
              "%s shares its cores. Dataflow bills whole vCPUs for it, and its SLA does not cover"
                  + " it.",
              type)
          .fix("Write %s.", type.rewrite("e2-standard-2"));
    }
    boolean needed =
        job.flexRs() != null
            || job.arm() != null
            || job.on(Keys.CONFIDENTIAL_VM) != null
            || job.on(Keys.RESERVATION) != null
            || job.minCpuPlatform() != null
            || job.get(Keys.DISK_TYPE) != null
            || job.on(Keys.PRIME) != null
            || !job.hints().isEmpty()
            || !job.accelerators().isEmpty();
    // Hints are no substitute in a fixed pool or a stream, and a small pool rarely meets a
    // shortage.
    Setting cap = job.count(Keys.MAX_WORKERS);
    boolean atRisk =
        job.streaming() == null
            && job.autoscalingOff() == null
            && job.get(Keys.WORKER_ZONE) == null
            && !job.isOffDataflow()
            && !Policies.of(job).have(PolicyKey.MACHINE_SERIES)
            && (cap == null || cap.intValue() >= LARGE_POOL);
    if (atRisk && !needed) {
      out.report(PINNED, type)
          .problem(
              "%s pins one machine type for up to %d workers, so a shortage of it can hold the job"
                  + " back.",
              type, Capacity.of(job).workers())
          .fix(
              "Replace it with %s, if any large enough machine would do.",
              HintRules.sizeInsteadOf(type));
    }
  }

  private static void checkArm(ResolvedJob job, Setting arm, Reporter out) {
    List<@Nullable Setting> unsupported = new ArrayList<>(job.hints());
    unsupported.addAll(
        Arrays.asList(
            job.get(Keys.WORKER_ACCELERATOR),
            job.on(Key.serviceOption("enable_google_cloud_profiler")),
            job.on(Key.experiment("enable_stackdriver_agent_metrics"))));
    for (Setting setting : unsupported) {
      if (setting != null) {
        out.report(ARM, setting)
            .problem("%s is not supported on %s, an Arm machine.", setting, arm)
            .fix("Remove it, or choose an x86 machine.");
      }
    }
    if (job.streamsWithoutEngine()) {
      out.report(ARM, arm)
          .problem(
              "%s is an Arm machine, which is not supported without Streaming Engine. %s.",
              arm, StreamingRules.whyNoEngine(job))
          .fix("%s.", StreamingRules.turnEngineOn(job));
    }
    Setting image = job.containerImage();
    if (image != null) {
      out.report(ARM_IMAGE, image)
          .problem("%s must be built for arm64, because %s is an Arm machine.", image, arm)
          .fix("Nothing, if it is a multi-architecture image.");
    }
  }

  private static void checkConfidential(ResolvedJob job, Setting confidential, Reporter out) {
    List<@Nullable Setting> doubtful = new ArrayList<>(job.gpus());
    doubtful.add(job.on(Keys.PRIME));
    for (Setting setting : doubtful) {
      if (setting != null) {
        out.report(CONFIDENTIAL, setting)
            .problem(
                "%s may not work with %s; Google does not document the pair.",
                setting, confidential)
            .fix("Remove one of them, or try a small job first.");
      }
    }
    Setting type = job.get(Keys.MACHINE_TYPE);
    Series series = job.series();
    if (type != null && series != null && !series.has(Series.Trait.CONFIDENTIAL)) {
      out.report(CONFIDENTIAL, type)
          .problem("%s may not offer the Confidential VM that %s asks for.", type, confidential)
          .fix("Write %s, or another N2D type.", type.rewrite("n2d-standard-4"));
    } else if (type == null && job.isLaunch() && job.on(Keys.PRIME) == null) {
      out.report(CONFIDENTIAL, confidential)
          .problem(
              "%s names no machine type, and not every series offers Confidential VM.",
              confidential)
          .fix("Add %s, or another N2D type.", Keys.MACHINE_TYPE.flag("n2d-standard-4"));
    }
  }
}
