package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.GpuOffer;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Worker;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The machines of the series that a policy lists, held against what a job needs. */
record AllowedMachines(ResolvedJob job, List<String> series) {
  private static final int LEAST_CPUS = 2;

  boolean include(String type) {
    return series.contains(Series.nameIn(type));
  }

  /**
   * Returns the hints and GPUs for which Dataflow would leave the job's machine type, as far as the
   * catalogue can tell.
   */
  List<Setting> requestsForOthers() {
    return Stream.concat(
            job.hintsSent().stream(), Stream.ofNullable(job.get(Keys.WORKER_ACCELERATOR)))
        .filter(request -> !staysAllowed(request))
        .toList();
  }

  private boolean staysAllowed(Setting request) {
    if (request.key().equals(Keys.CPU_COUNT) || request.key().equals(Keys.MIN_RAM)) {
      Machine machine = job.machine();
      return machine == null || meets(machine, WorkerHints.of(List.of(request)));
    }
    Accelerator gpu = ResolvedJob.accelerator(request);
    boolean pinned = gpu.token("machine_type") != null || !request.key().equals(Keys.ACCELERATOR);
    return pinned
        ? include(requireNonNull(Worker.machineType(job, gpu)))
        : GpuOffer.of(gpu.type()).stream().allMatch(offer -> include(offer.exampleMachine()));
  }

  /**
   * Returns the smallest type that is as large as the job's own and meets its needs, or else a
   * placeholder.
   */
  String example() {
    Machine own = job.machine();
    WorkerHints needs =
        WorkerHints.meeting(job.hintsSent())
            .within(WorkerHints.of(DeclaredHints.size(job.intent())));
    return Machine.predefined().stream()
        .filter(
            machine ->
                include(machine.name())
                    && !machine.sharedCore()
                    && !machine.name().contains("highcpu"))
        .filter(
            machine ->
                machine.fits(own == null ? LEAST_CPUS : own.cpu(), own == null ? 0 : own.ramGb())
                    && meets(machine, needs)
                    && suitsTheGpus(machine))
        .min(
            Comparator.comparingInt(Machine::cpu)
                .thenComparingDouble(Machine::ramGb)
                .thenComparing(machine -> series.indexOf(Series.nameIn(machine.name()))))
        .map(Machine::name)
        .orElse("<a type of one of those series>");
  }

  private static boolean meets(Machine machine, WorkerHints hints) {
    return machine.fits(requireNonNullElse(hints.cpu(), 0), requireNonNullElse(hints.ramGb(), 0.0));
  }

  private boolean suitsTheGpus(Machine machine) {
    return job.gpus().isEmpty()
        ? GpuOffer.builtInto(machine) == null
        : job.gpus().stream()
            .map(ResolvedJob::accelerator)
            .allMatch(
                gpu ->
                    GpuOffer.of(gpu.type()).stream()
                        .anyMatch(offer -> offer.count() == gpu.count() && offer.fits(machine)));
  }
}
