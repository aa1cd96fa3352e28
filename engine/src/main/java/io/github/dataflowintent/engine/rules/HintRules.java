package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Memory;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Resource hints, and what they need in order to take effect. */
final class HintRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Resource hints");

  private static final Rule DECLARED_MACHINE =
      RULES.error("min-resources-machine-type", Docs.RIGHT_FITTING);
  private static final Rule MACHINE_TOO_SMALL = RULES.error("machine-too-small", Docs.ANNOTATIONS);
  private static final Rule MACHINE_TYPE = RULES.warning("hints-machine-type", Docs.RIGHT_FITTING);
  private static final Rule NO_SUCH_SIZE = RULES.warning("hints-no-such-size", Docs.RIGHT_FITTING);
  private static final Rule WORKER_ACCELERATOR =
      RULES.error("hints-worker-accelerator", Docs.RIGHT_FITTING);
  private static final Rule STREAMING_OFF =
      RULES.warning("streaming-hints-off", Docs.RIGHT_FITTING);
  private static final Rule STREAMING_ENGINE =
      RULES.error("streaming-hints-engine", Docs.FLEXIBILITY);
  private static final Rule STREAMING_FIXED =
      RULES.error("streaming-hints-autoscaling", Docs.RIGHT_FITTING);
  private static final Rule BUNDLES_IN_BATCH = RULES.warning("bundles-hint-batch", Docs.TUNING);

  /**
   * The sizes of general-purpose machines. Apart, so that only a job with hints loads the
   * catalogue.
   */
  private static final class Sizes {
    static final NavigableSet<Double> CPUS = new TreeSet<>();
    static final NavigableSet<Double> RAM_GB = new TreeSet<>();

    static {
      for (Machine machine : Machine.predefined()) {
        // GPU series have odd sizes that Dataflow would not pick for a plain hint.
        if (!machine.name().startsWith("a") && !machine.name().startsWith("g")) {
          CPUS.add((double) machine.cpu());
          RAM_GB.add(machine.ramGb());
        }
      }
    }
  }

  private HintRules() {}

  static void check(ResolvedJob job, Reporter out) {
    checkMinResources(job, out);
    Set<Setting> tooSmallFor = checkStepSizes(job, out);
    List<Setting> hints = job.hints();
    Setting machineType = job.get(Keys.MACHINE_TYPE);
    Setting accelerator = job.get(Keys.WORKER_ACCELERATOR);
    for (Setting hint : hints) {
      boolean size = hint.key().equals(Keys.CPU_COUNT) || hint.key().equals(Keys.MIN_RAM);
      boolean namesMachine =
          hint.key().equals(Keys.ACCELERATOR)
              && ResolvedJob.accelerator(hint).token("machine_type") != null;
      if (machineType != null
          && !tooSmallFor.contains(hint)
          && (size || namesMachine)
          && job.flexRs() == null) {
        out.report(MACHINE_TYPE, hint)
            .problem(
                "%s and %s both choose the machine. Dataflow ignores one of them.",
                hint, machineType)
            .fix("Remove one of them.");
      }
      if (size) {
        checkSize(hint, out);
      }
      if (accelerator != null) {
        out.report(WORKER_ACCELERATOR, hint)
            .problem(
                "%s is not supported together with %s, which sets worker_accelerator.",
                hint, accelerator)
            .fix("Ask for the GPU as a hint, with no machine type, or remove %s.", hint);
      }
    }
    for (Setting hint : job.allHints()) {
      if (hint.key().equals(Keys.ACTIVE_BUNDLES) && job.batch() != null) {
        out.report(BUNDLES_IN_BATCH, hint)
            .problem(
                "%s tunes streaming autoscaling, and %s makes this a batch job. Google documents no"
                    + " effect there.",
                hint, job.batch())
            .fix("Remove it, and limit threads with numberOfWorkerHarnessThreads.");
      }
    }
    if (job.streaming() != null) {
      checkStreaming(job, hints, out);
    }
  }

  private static void checkMinResources(ResolvedJob job, Reporter out) {
    Origin resources = job.intent().origin(IntentKind.MIN_RESOURCES);
    if (resources == null) {
      return;
    }
    for (Setting wanted : DeclaredHints.size(job.intent())) {
      Setting actual = job.get(wanted.key());
      // Smaller hints are a smaller machine, and the same waiver allows them.
      if (actual != null
          && amount(actual) < amount(wanted)
          && !job.waives(MACHINE_TOO_SMALL.id())) {
        out.report(IntentRules.DEFEATED, actual)
            .problem("%s is below %s, the least that a worker needs.", actual, wanted)
            .fix(
                "Write %s, or remove it. To run on less, waive %s.",
                actual.rewrite(wanted.value()), MACHINE_TOO_SMALL.id());
      }
    }
    Setting type = job.get(Keys.MACHINE_TYPE);
    if (type == null || type.derived()) {
      return;
    }
    Machine machine = job.machine();
    int cpu = job.intent().valueOr(Attribute.CPU, 0);
    int ramGb = job.intent().valueOr(Attribute.RAM_GB, 0);
    Channel channel = type.origin().channel();
    if (channel == Channel.CODE ? AutoVmRules.trigger(job) != null : !channel.isDeployment()) {
      out.report(DECLARED_MACHINE, type)
          .problem(
              "%s and %s both choose the machine. Dataflow ignores one of them.", type, resources)
          .fix("Keep one of them. A launch can still replace the hints with --workerMachineType.");
    } else if (machine != null && !machine.fits(cpu, ramGb)) {
      reportTooSmall(type, type, machine, resources, Machine.smallestFor(job.intent()), out);
    }
  }

  /** Reports the steps that do not fit the job's machine type, and returns their hints. */
  private static Set<Setting> checkStepSizes(ResolvedJob job, Reporter out) {
    Setting type = job.get(Keys.MACHINE_TYPE);
    Machine machine = job.machine();
    Set<Setting> hints = new HashSet<>();
    if (type == null || machine == null || job.flexRs() != null) {
      return hints;
    }
    for (ClassIntent step : job.inputs().steps()) {
      Declarations declared = step.declared();
      Origin resources = declared.origin(IntentKind.MIN_RESOURCES);
      if (resources != null
          && !machine.fits(
              declared.valueOr(Attribute.CPU, 0), declared.valueOr(Attribute.RAM_GB, 0))) {
        reportTooSmall(resources, type, machine, resources, Machine.smallestFor(declared), out);
        hints.addAll(DeclaredHints.size(declared));
      }
    }
    return hints;
  }

  private static void reportTooSmall(
      HasOrigin at,
      Setting type,
      Machine machine,
      Origin wanted,
      @Nullable Machine fit,
      Reporter out) {
    out.report(MACHINE_TOO_SMALL, at)
        .problem("%s has %s, which is less than %s.", type, machine.size(), wanted)
        .fix(
            "%s.",
            fit == null ? "Remove it" : "Write " + type.rewrite(fit.name()) + ", or remove it");
  }

  /** Returns how to ask for a size instead of naming this machine type, in the user's own terms. */
  static String sizeInsteadOf(Setting machineType) {
    return machineType
        .origin()
        .wording(
            "@MinResources",
            ".minResources(cpu, ramGb)",
            "the min_ram and cpu_count resource hints");
  }

  private static double amount(Setting hint) {
    return hint.key().equals(Keys.MIN_RAM) ? Memory.gigabytes(hint.value()) : hint.intValue();
  }

  private static void checkSize(Setting hint, Reporter out) {
    boolean cpu = hint.key().equals(Keys.CPU_COUNT);
    double wanted = amount(hint);
    Double next = (cpu ? Sizes.CPUS : Sizes.RAM_GB).ceiling(wanted);
    if (next == null) {
      out.report(NO_SUCH_SIZE, hint)
          .problem("%s is more than any general-purpose machine in the catalogue has.", hint)
          .fix("Ask for less, and check the unit.");
    } else if (cpu && next > wanted) {
      out.report(NO_SUCH_SIZE, hint)
          .problem(
              "No general-purpose machine has exactly the vCPUs of %s. Google's pages differ on"
                  + " whether Dataflow rounds up.",
              hint)
          .fix("Write %s.", hint.rewrite(next.intValue()));
    }
  }

  private static void checkStreaming(ResolvedJob job, List<Setting> hints, Reporter out) {
    Setting rightFitting = job.on(Keys.RIGHT_FITTING);
    if (rightFitting == null) {
      if (!hints.isEmpty() && job.on(Keys.PRIME) == null) {
        out.report(STREAMING_OFF, hints.get(0))
            .problem(
                "%s has no effect: %s makes this a streaming job, where right fitting is off by"
                    + " default.",
                hints.get(0), job.streaming())
            .fix(
                "Add %s%s.",
                Keys.RIGHT_FITTING.flag(""),
                job.hasStreamingEngine() ? "" : " " + Keys.STREAMING_ENGINE.flag(true));
      }
      return;
    }
    if (!job.hasStreamingEngine()) {
      Setting off = job.off(Keys.STREAMING_ENGINE);
      out.report(STREAMING_ENGINE, off != null ? off : rightFitting)
          .problem(
              "%s turns on streaming right fitting, which is not supported without Streaming"
                  + " Engine. %s.",
              rightFitting, StreamingRules.whyNoEngine(job))
          .fix("%s.", StreamingRules.turnEngineOn(job));
    }
    Setting fixed = job.autoscalingOff();
    if (fixed != null) {
      out.report(STREAMING_FIXED, fixed)
          .problem(
              "%s turns autoscaling off, but %s turns on streaming right fitting, which is not"
                  + " supported without it.",
              fixed, rightFitting)
          .fix("Remove %s, or name a machine type instead of hints.", fixed);
    }
  }
}
