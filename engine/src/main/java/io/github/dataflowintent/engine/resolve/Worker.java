package io.github.dataflowintent.engine.resolve;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.GpuOffer;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The largest worker that a job is likely to get.
 *
 * @param doubt why it may get another, as a clause; null if it gets exactly this
 */
public record Worker(int cpu, double ramGb, @Nullable String doubt) {
  private static final double USUAL_GB_PER_CPU = 3.75;
  private static final Pattern USUAL_NAME =
      Pattern.compile("[a-z0-9]+-(highcpu|standard|highmem)-([1-9][0-9]{0,3})(-[a-z]+)?");

  /**
   * Returns the job's worker with these hints and this GPU, or null if its machine type has no
   * known size.
   */
  static @Nullable Worker of(ResolvedJob job, WorkerHints hints, @Nullable Accelerator gpu) {
    String type = machineType(job, gpu);
    Worker base = type != null ? named(type) : gpu != null ? carrying(gpu) : chosenFor(job, hints);
    if (base == null) {
      return null;
    }
    boolean hinted = hints.cpu() != null || hints.ramGb() != null || hints.accelerator() != null;
    return new Worker(
        Math.max(base.cpu, requireNonNullElse(hints.cpu(), 0)),
        Math.max(base.ramGb, requireNonNullElse(hints.ramGb(), 0.0)),
        hinted
            ? "hints are only minimums, and the worker cap may hold for each pool apart"
            : base.doubt);
  }

  /** Returns the worker of a job that has no hints on size, with its first GPU if it has any. */
  public static @Nullable Worker likelyFor(ResolvedJob job) {
    List<Setting> gpus = job.gpus();
    return of(job, WorkerHints.NONE, gpus.isEmpty() ? null : ResolvedJob.accelerator(gpus.get(0)));
  }

  /** Returns the type that the job names. One in a GPU's request replaces that of the option. */
  public static @Nullable String machineType(ResolvedJob job, @Nullable Accelerator gpu) {
    String token = gpu == null ? null : gpu.token("machine_type");
    Setting option = job.get(Keys.MACHINE_TYPE);
    return token != null
        ? token.substring(token.indexOf(':') + 1)
        : option == null ? null : option.value();
  }

  private static @Nullable Worker named(String type) {
    Machine machine = Machine.named(type);
    if (machine != null) {
      return new Worker(machine.cpu(), machine.ramGb(), null);
    }
    Matcher name = USUAL_NAME.matcher(type);
    if (!name.matches()) {
      return null;
    }
    int cpu = Integer.parseInt(name.group(2));
    int gbPerCpu =
        switch (name.group(1)) {
          case "highcpu" -> 2;
          case "standard" -> 4;
          default -> 8;
        };
    return new Worker(cpu, cpu * gbPerCpu, "the size of " + type + " is taken from its name");
  }

  private static Worker carrying(Accelerator gpu) {
    Machine machine =
        GpuOffer.of(gpu.type()).stream()
            .filter(offer -> offer.count() >= gpu.count())
            .findFirst()
            .map(offer -> Machine.named(offer.exampleMachine()))
            .orElse(null);
    return machine == null ? chosen(4) : chosen(machine.cpu(), machine.ramGb());
  }

  private static Worker chosenFor(ResolvedJob job, WorkerHints hints) {
    int usual =
        job.streamsWithoutEngine() ? 4 : job.streaming() != null || job.flexRs() != null ? 2 : 1;
    if (hints.cpu() == null && hints.ramGb() == null) {
      return chosen(usual);
    }
    // Much memory comes only with many vCPUs.
    double ramGb = requireNonNullElse(hints.ramGb(), 0.0);
    int least =
        Math.max(
            requireNonNullElse(hints.cpu(), usual),
            (int) Math.ceil(ramGb / Capacity.MOST_GB_PER_CPU));
    int cpu = Machine.roundUpCpus(least);
    return hints.ramGb() == null ? chosen(cpu) : chosen(cpu, ramGb);
  }

  private static Worker chosen(int cpu) {
    return chosen(cpu, cpu * USUAL_GB_PER_CPU);
  }

  private static Worker chosen(int cpu, double ramGb) {
    return new Worker(cpu, ramGb, "no machine type is named, so Dataflow chooses one");
  }
}
