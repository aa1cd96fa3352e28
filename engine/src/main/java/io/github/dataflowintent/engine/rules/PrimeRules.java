package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Dataflow Prime and vertical autoscaling. */
final class PrimeRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Prime");

  private static final Rule MACHINE_TYPE = RULES.error("prime-machine-type", Docs.PRIME);
  private static final Rule CPU_PLATFORM = RULES.error("prime-cpu-platform", Docs.PRIME);
  private static final Rule GPU = RULES.error("prime-gpu", Docs.GPUS_ON_PRIME);
  private static final Rule RUNNER_V2 = RULES.error("prime-runner-v2", Docs.PRIME);
  private static final Rule A100 = RULES.warning("vertical-scaling-a100", Docs.VERTICAL_SCALING);
  private static final Rule RESERVATION = RULES.warning("prime-reservation", Docs.RESERVATIONS);
  private static final Rule HALF_ON =
      RULES.warning("vertical-scaling-incomplete", Docs.VERTICAL_SCALING);
  private static final Rule STREAMING_HINTS =
      RULES.warning("prime-streaming-hints", Docs.VERTICAL_SCALING);

  private static final Key BATCH_VMR = Key.experiment("enable_batch_vmr");
  private static final Key VERTICAL_ON = Key.experiment("enable_vertical_memory_autoscaling");
  private static final Key VERTICAL_OFF = Key.experiment("disable_vertical_memory_autoscaling");

  private PrimeRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting prime = job.on(Keys.PRIME);
    if (prime == null) {
      return;
    }
    Setting machine = job.get(Keys.MACHINE_TYPE);
    if (machine != null && !machine.derived()) {
      out.report(MACHINE_TYPE, machine)
          .problem("%s is not supported with %s. Prime chooses the machines.", machine, prime)
          .fix("Remove it, and ask for a size with %s.", HintRules.sizeInsteadOf(machine));
    }
    exclude(CPU_PLATFORM, job.minCpuPlatform(), prime, "is not supported with", "Remove it.", out);
    exclude(
        RESERVATION,
        job.on(Keys.RESERVATION),
        prime,
        "is ignored with",
        "Remove one of them.",
        out);
    exclude(
        GPU,
        job.get(Keys.WORKER_ACCELERATOR),
        prime,
        "sets worker_accelerator, which is not supported with",
        "Ask for the GPU with the accelerator resource hint, and name no machine type.",
        out);
    exclude(
        RUNNER_V2,
        job.batch() == null ? null : job.runnerV2Off(),
        prime,
        "is not supported in batch with",
        "Remove it.",
        out);
    Setting vmr = job.on(BATCH_VMR);
    Setting vertical = job.on(VERTICAL_ON);
    boolean scalesVertically =
        job.streaming() != null ? job.on(VERTICAL_OFF) == null : vmr != null && vertical != null;
    for (Setting gpu : job.gpus()) {
      Accelerator accelerator = ResolvedJob.accelerator(gpu);
      exclude(
          GPU,
          accelerator.token("use_nvidia_mps") == null ? null : gpu,
          prime,
          "uses NVIDIA MPS, which is not supported with",
          "Remove use_nvidia_mps.",
          out);
      exclude(
          A100,
          scalesVertically && accelerator.type().contains("a100") ? gpu : null,
          prime,
          "asks for an A100, so its workers go without the vertical autoscaling of",
          job.streaming() != null
              ? "Add " + VERTICAL_OFF.flag("") + "."
              : "Remove the vertical autoscaling experiments.",
          out);
    }
    Setting only = vmr == null ? vertical : vertical == null ? vmr : null;
    if (only != null && job.streaming() == null && (job.batch() != null || vmr != null)) {
      out.report(HALF_ON, only)
          .problem(
              "%s does nothing alone. Vertical autoscaling in batch needs two experiments.", only)
          .fix("Add %s.", (vmr == null ? BATCH_VMR : VERTICAL_ON).flag(""));
    }
    List<Setting> hints = job.hints();
    if (job.streaming() != null && !hints.isEmpty()) {
      out.report(STREAMING_HINTS, hints.get(0))
          .problem(
              "%s may be ignored. Google's pages differ on whether %s applies hints to a streaming"
                  + " job.",
              hints.get(0), prime)
          .fix("Check the worker size in the console, or remove %s.", prime);
    }
  }

  private static void exclude(
      Rule rule, @Nullable Setting other, Setting prime, String verb, String fix, Reporter out) {
    if (other != null) {
      out.report(rule, other).problem("%s %s %s.", other, verb, prime).fix("%s", fix);
    }
  }
}
