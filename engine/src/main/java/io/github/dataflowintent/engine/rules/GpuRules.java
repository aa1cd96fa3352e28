package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.GpuOffer;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Resolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** GPUs. Requests for TPUs pass through. */
final class GpuRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("GPUs");

  private static final Rule COUNT = RULES.error("gpu-count", Docs.GPU_MACHINES);
  private static final Rule MACHINE = RULES.error("gpu-machine", Docs.GPU_MACHINES);
  private static final Rule DRIVER = RULES.error("gpu-driver", Docs.GPU_USE);
  private static final Rule DRIVERS_DIFFER = RULES.error("gpu-drivers-differ", Docs.RIGHT_FITTING);
  private static final Rule FLEX_START = RULES.error("gpu-flex-start", Docs.GPU_USE);
  private static final Rule DRIVER_VERSION = RULES.warning("gpu-driver-version", Docs.GPU_USE);
  private static final Rule UNKNOWN = RULES.warning("gpu-type-unknown", Docs.GPU);
  private static final Rule DEPRECATED = RULES.warning("gpu-deprecated", Docs.GPU);
  private static final Rule DISK = RULES.warning("gpu-disk", Docs.GPU);
  private static final Rule CONTAINER = RULES.warning("gpu-container", Docs.GPU);
  private static final Rule UNCAPPED = RULES.warning("gpu-streaming-uncapped", Docs.RIGHT_FITTING);

  private GpuRules() {}

  static void check(ResolvedJob job, Reporter out) {
    checkTypeName(job.intent(), out);
    for (ClassIntent step : job.inputs().steps()) {
      checkTypeName(step.declared(), out);
    }
    List<Setting> gpus = job.gpus();
    if (gpus.isEmpty()) {
      return;
    }
    Setting first = gpus.get(0);
    Set<Setting> stepHints = new HashSet<>(job.stepHints());
    for (Setting gpu : gpus) {
      checkOffer(job, gpu, stepHints.contains(gpu), out);
      checkDriver(gpu, first, out);
      checkFlexStart(job, gpu, out);
    }
    Setting disk = job.count(Keys.DISK_SIZE);
    if (disk == null || disk.intValue() < Resolver.GPU_DISK_GB) {
      out.report(DISK, disk == null ? first : disk)
          .problem(
              "%s is too small for %s. GPU drivers and images can fill it.",
              disk == null ? "The default disk" : disk, first)
          .fix(
              "%s.",
              disk == null
                  ? "Add " + Keys.DISK_SIZE.flag(Resolver.GPU_DISK_GB)
                  : "Write " + disk.rewrite(Resolver.GPU_DISK_GB));
    }
    if (job.isLaunch() && job.containerImage() == null) {
      out.report(CONTAINER, first)
          .problem(
              "%s has no custom container. Dataflow installs the driver, but CUDA libraries must"
                  + " come from the image.",
              first)
          .fix("Add --sdkContainerImage=<image with CUDA>.");
    }
    Key cap = Key.experiment("max_num_accelerators");
    if (job.isLaunch()
        && job.streaming() != null
        && first.key().equals(Keys.ACCELERATOR)
        && job.get(cap) == null) {
      out.report(UNCAPPED, first)
          .problem("A streaming job can take more GPUs than it needs for %s.", first)
          .fix("Add %s, or whatever cap you can afford.", cap.flag(4));
    }
  }

  private static void checkTypeName(Declarations intent, Reporter out) {
    AttributeValue<String> type = intent.get(Attribute.GPU_TYPE);
    if (type != null && !DeclaredHints.isGpuType(type.value())) {
      out.report(InputRules.MALFORMED.firmIf(true), type)
          .problem("%s is not an accelerator's name.", type)
          .fix("Write %s.", type.origin().with(closestType(type.value())));
    }
    AttributeValue<Integer> count = intent.get(Attribute.GPU_COUNT);
    if (count != null
        && Accelerator.parse(Accelerator.gpu(DeclaredHints.DEFAULT_GPU, count.value()).toString())
            == null) {
      out.report(InputRules.OUT_OF_RANGE.firmIf(true), count)
          .problem("%s is more than any machine has.", count)
          .fix("Write %s.", count.origin().with(1));
    }
  }

  private static String closestType(String typed) {
    String model = Text.lower(typed).strip().replaceAll("^(nvidia)?[- _]?(tesla)?[- _]?", "");
    List<String> types = GpuOffer.types();
    return types.stream()
        .filter(type -> type.endsWith("-" + model) || type.contains("-" + model + "-"))
        .findFirst()
        .orElse(requireNonNullElse(Text.nearest(typed, types), DeclaredHints.DEFAULT_GPU));
  }

  private static void checkOffer(
      ResolvedJob job, Setting gpu, boolean declaredOnStep, Reporter out) {
    Accelerator wanted = ResolvedJob.accelerator(gpu);
    List<GpuOffer> offers = GpuOffer.of(wanted.type());
    if (offers.isEmpty()) {
      out.report(UNKNOWN, gpu)
          .problem("%s names a GPU that is not on Dataflow's list.", gpu)
          .fix("Check the name; the nearest is %s.", closestType(wanted.type()));
      return;
    }
    if (offers.get(0).endOfLife() != null) {
      out.report(DEPRECATED, gpu)
          .problem(
              "%s names a deprecated GPU, whose life ends on %s.", gpu, offers.get(0).endOfLife())
          .fix("Move to %s.", DeclaredHints.DEFAULT_GPU);
    }
    GpuOffer offer =
        offers.stream()
            .filter(candidate -> candidate.count() == wanted.count())
            .findFirst()
            .orElse(null);
    if (offer == null) {
      out.report(COUNT, gpu)
          .problem("%s fails: no machine carries %d of %s.", gpu, wanted.count(), wanted.type())
          .fix("Use a count of %s.", Text.list(offers.stream().map(GpuOffer::count).toList()));
      return;
    }
    String inHint = wanted.token("machine_type");
    // A hint given as a flag may be meant to override the machine type. A step's @Gpu is a need.
    boolean ownPool = gpu.key().equals(Keys.ACCELERATOR) && !declaredOnStep;
    Setting type = ownPool ? null : job.get(Keys.MACHINE_TYPE);
    Machine machine =
        inHint != null
            ? Machine.named(inHint.substring(inHint.indexOf(':') + 1))
            : type == null ? null : job.machine();
    if (wanted.type().equals("nvidia-l4")
        && !gpu.key().equals(Keys.ACCELERATOR)
        && type == null
        && inHint == null
        && job.isLaunch()
        && job.on(Keys.PRIME) == null) {
      out.report(MACHINE, gpu)
          .problem("%s fails without a machine type, because only G2 machines carry an L4.", gpu)
          .fix("Add %s.", Keys.MACHINE_TYPE.flag(offer.exampleMachine()));
    }
    // GPU series have custom shapes too, and the catalogue does not say what those carry.
    boolean unlisted =
        machine != null
            && machine.name().contains("custom")
            && Objects.equals(Series.of(machine.name()), Series.of(offer.exampleMachine()))
            && !offer.machines().get(0).contains(":");
    if (machine != null && !unlisted && !offer.fits(machine)) {
      out.report(MACHINE, type != null ? type : gpu)
          .problem(
              "%s fails on %s, which does not carry %d of %s.",
              gpu, type != null ? type : machine.name(), wanted.count(), wanted.type())
          .fix(
              "%s.",
              inHint == null && type != null
                  ? "Write " + type.rewrite(offer.exampleMachine())
                  : "Use machine_type:" + offer.exampleMachine());
    }
  }

  private static void checkDriver(Setting gpu, Setting first, Reporter out) {
    String driver = ResolvedJob.accelerator(gpu).token(Accelerator.DRIVER);
    String firstDriver = ResolvedJob.accelerator(first).token(Accelerator.DRIVER);
    if (driver == null) {
      out.report(DRIVER, gpu)
          .problem("%s installs no driver, so workers cannot use the GPU.", gpu)
          .fix(
              "Write %s.",
              gpu.rewrite(gpu.value().replaceFirst(";$", "") + ";" + Accelerator.DRIVER));
    } else if (!driver.matches(Accelerator.DRIVER + "(:default|:latest)?")) {
      out.report(DRIVER_VERSION, gpu)
          .problem(
              "%s names a driver version other than default or latest, whose installation may"
                  + " fail.",
              gpu)
          .fix(
              "Write %s.",
              gpu.rewrite(gpu.value().replace(driver, Accelerator.DRIVER + ":latest")));
    }
    if (driver != null
        && firstDriver != null
        && !driver.equals(firstDriver)
        && gpu.key().equals(first.key())) {
      out.report(DRIVERS_DIFFER, gpu)
          .problem(
              "%s and %s ask for different drivers, which is not supported in one job.", gpu, first)
          .fix("Write %s.", first.rewrite(first.value().replace(firstDriver, driver)));
    }
  }

  private static void checkFlexStart(ResolvedJob job, Setting gpu, Reporter out) {
    if (!"provisioning_model:FLEX_START"
        .equals(ResolvedJob.accelerator(gpu).token("provisioning_model"))) {
      return;
    }
    Setting algorithm = job.get(Keys.AUTOSCALING);
    List<@Nullable HasOrigin> conflicts =
        new ArrayList<>(
            Arrays.asList(job.streaming(), job.autoscalingOff() == null ? algorithm : null));
    conflicts.addAll(job.hints());
    for (HasOrigin conflict : conflicts) {
      if (conflict != null) {
        out.report(FLEX_START, gpu)
            .problem("%s uses flex-start, which is not supported with %s.", gpu, conflict)
            .fix(
                "Use worker_accelerator in a batch job with a fixed pool and no hints, or remove"
                    + " provisioning_model.");
      }
    }
  }
}
