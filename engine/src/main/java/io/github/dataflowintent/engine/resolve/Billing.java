package io.github.dataflowintent.engine.resolve;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.catalog.GpuOffer;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.catalog.Rate;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.price.Charge;
import io.github.dataflowintent.engine.price.Charge.Part;
import io.github.dataflowintent.engine.price.Item;
import io.github.dataflowintent.engine.price.Prices;
import io.github.dataflowintent.engine.price.Quote;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a job's bill from its settings, and keeps track of whatever it had to assume. */
public final class Billing {
  /** A Prime DCU is about an hour of one vCPU with this much memory. */
  private static final double GB_PER_DCU = 4;

  private static final int BATCH_DISK_GB = 25;
  private static final int DISK_GB_WITHOUT_SHUFFLE = 250;
  private static final int DATA_DISK_GB = 400;

  /** Streaming Engine's default. Google gives none for the boot disk of other streams. */
  static final int STREAMING_DISK_GB = 30;

  private static final WorkerHints SMALLEST = new WorkerHints(1, 0.6, null, null, Map.of());

  private final ResolvedJob job;
  private final String region;
  private final List<Charge> charges = new ArrayList<>();
  private final List<String> doubts = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();

  private Billing(ResolvedJob job) {
    this.job = job;
    this.region = region(job);
  }

  /**
   * Returns the bill with every worker as large as the largest. A job of unknown mode counts as
   * batch.
   */
  public static Bill of(ResolvedJob job) {
    return of(job, job.hintsSent(), job.flexRs() != null);
  }

  /** Returns the bill if every worker were one for a step with these hints. */
  public static Bill forStep(ResolvedJob job, List<Setting> stepHints) {
    List<Setting> hints = job.pipelineHints();
    hints.addAll(stepHints);
    return of(job, hints, job.flexRs() != null);
  }

  /** Returns the bill for the same workers without FlexRS's discount. */
  public static Bill atRegularRates(ResolvedJob job) {
    return of(job, job.hintsSent(), false);
  }

  /** Returns the bill for the smallest workers that a later launch could still choose. */
  public static Bill atLeast(ResolvedJob job) {
    boolean open =
        job.get(Keys.MACHINE_TYPE) == null && job.hints().isEmpty() && job.accelerators().isEmpty();
    return open ? new Billing(job).bill(SMALLEST, null, job.flexRs() != null) : of(job);
  }

  private static Bill of(ResolvedJob job, List<Setting> hints, boolean discounted) {
    WorkerHints largest = WorkerHints.meeting(hints);
    return Stream.concat(
            hints.stream().filter(hint -> hint.key().equals(Keys.ACCELERATOR)),
            Stream.ofNullable(job.get(Keys.WORKER_ACCELERATOR)))
        .map(ResolvedJob::accelerator)
        .distinct()
        .map(gpu -> new Billing(job).bill(largest, gpu, discounted))
        .max(Comparator.comparingDouble(Bill::usdPerWorker))
        .orElseGet(() -> new Billing(job).bill(largest, null, discounted));
  }

  /** Returns the price of something that the catalogue has, which is anything but some GPUs. */
  public static Quote quote(Item item, ResolvedJob job) {
    return new Quote(item, requireNonNull(job.prices().of(item, region(job))));
  }

  private static String region(ResolvedJob job) {
    Setting region = job.get(Keys.REGION);
    return region == null ? Prices.USUAL_REGION : region.value();
  }

  private Bill bill(WorkerHints hints, @Nullable Accelerator gpu, boolean discounted) {
    Worker worker = Worker.of(job, hints, gpu);
    if (worker == null) {
      gaps.add(
          "the size of "
              + Text.excerpt(requireNonNull(Worker.machineType(job, gpu)))
              + " is not in the catalogue");
    } else {
      chargeMachine(worker, discounted);
    }
    chargeGpus(gpu != null ? gpu : builtInGpus());
    chargeDisks();
    doubtSettings();
    doubtRates();
    return new Bill(Capacity.of(job).workers(), charges, doubts, gaps);
  }

  private void chargeMachine(Worker worker, boolean discounted) {
    boolean streaming = job.streaming() != null;
    String cpus = Text.count(worker.cpu(), "vCPU");
    String memory = Text.number(worker.ramGb()) + " GB of memory";
    if (job.on(Keys.PRIME) != null) {
      doubts.add(
          "Prime sizes its workers as it goes, and Google does not say exactly what a DCU is");
      charge(
          Part.DCUS,
          "DCUs for " + cpus + " and " + Text.number(worker.ramGb()) + " GB",
          Math.max(worker.cpu(), worker.ramGb() / GB_PER_DCU),
          streaming ? Item.PRIME_STREAMING : Item.PRIME_BATCH);
      return;
    }
    if (worker.doubt() != null) {
      doubts.add(worker.doubt());
    }
    charge(
        Part.VCPUS,
        cpus,
        worker.cpu(),
        streaming ? Item.STREAMING_VCPU : discounted ? Item.FLEXRS_VCPU : Item.BATCH_VCPU);
    charge(
        Part.MEMORY,
        memory,
        worker.ramGb(),
        streaming ? Item.STREAMING_MEMORY : discounted ? Item.FLEXRS_MEMORY : Item.BATCH_MEMORY);
  }

  /** Some machine types come with GPUs, whether or not the job asks for them. */
  private @Nullable Accelerator builtInGpus() {
    Machine machine = job.machine();
    GpuOffer offer = machine == null ? null : GpuOffer.builtInto(machine);
    return offer == null ? null : Accelerator.gpu(offer.type(), offer.count());
  }

  private void chargeGpus(@Nullable Accelerator gpu) {
    if (gpu != null && gpu.isTpu()) {
      gaps.add("there is no price for TPUs");
    } else if (gpu != null) {
      charge(
          Part.GPUS,
          Text.count(gpu.count(), gpu.type() + " GPU"),
          gpu.count(),
          Item.gpu(gpu.type()));
    }
  }

  private void chargeDisks() {
    Item item = diskItem();
    Setting size = job.count(Keys.DISK_SIZE);
    if (!job.streamsWithoutEngine()) {
      int usual =
          job.streaming() != null
              ? STREAMING_DISK_GB
              : job.shuffleOff() != null ? DISK_GB_WITHOUT_SHUFFLE : BATCH_DISK_GB;
      int gb = size == null ? usual : size.intValue();
      charge(Part.DISKS, gb + " GB of disk", gb, item);
      return;
    }
    Setting boot = job.count(Keys.BOOT_DISK_SIZE);
    int bootGb = boot == null ? STREAMING_DISK_GB : boot.intValue();
    int dataGb = size == null ? DATA_DISK_GB : size.intValue();
    charge(Part.DISKS, bootGb + " GB of boot disk", bootGb, item);
    // A fixed pool still has a data disk for each worker that its cap allows.
    Setting held = job.hasOneSize() ? job.count(Keys.MAX_WORKERS) : null;
    charges.add(
        new Charge(
            Part.DATA_DISKS,
            dataGb + " GB of data disk",
            dataGb,
            item,
            quote(item, job).rate(),
            held == null ? 0 : held.intValue()));
    if (boot == null) {
      doubts.add("Google gives no default size for the boot disk");
    }
    if (job.on(Keys.UPDATE) != null) {
      doubts.add("an update keeps the data disks of the first launch");
    }
  }

  private Item diskItem() {
    Setting path = job.diskType();
    Series series = job.series();
    String usual =
        series == null || series.disks().isEmpty() ? "pd-standard" : series.disks().get(0);
    String type = path == null ? usual : DiskPath.type(path.value());
    if (!type.equals("pd-standard") && !type.equals("pd-ssd")) {
      doubts.add(Text.excerpt(type) + " has no price of its own, and counts as SSD");
    }
    return type.equals("pd-standard") ? Item.STANDARD_DISK : Item.SSD;
  }

  private void charge(Part part, String what, double quantity, Item item) {
    Rate rate = job.prices().of(item, region);
    if (rate == null) {
      gaps.add("there is no price for " + item.words());
    } else {
      charges.add(new Charge(part, what, quantity, item, rate, 0));
    }
  }

  private void doubtSettings() {
    if (job.streaming() == null && job.batch() == null) {
      doubts.add("it is priced as a batch job, but may be a stream");
    }
    if (job.flexRs() != null && !job.hasWorkerCap()) {
      doubts.add("Google gives no default worker cap for FlexRS");
    }
    if (job.get(Keys.REGION) != null
        && WorkerPlace.of(job).stream().anyMatch(place -> !place.region().equals(region))) {
      doubts.add("the workers are placed outside " + Text.excerpt(region));
    }
    if (job.on(Keys.CONFIDENTIAL_VM) != null) {
      doubts.add("Confidential VM's surcharge has no price here");
    }
  }

  private void doubtRates() {
    List<String> borrowed = itemsWhose(rate -> !rate.region().equals(region));
    List<String> unsure = itemsWhose(rate -> !rate.sure());
    if (job.get(Keys.REGION) == null) {
      doubts.add("no region is given, and others can cost more than " + region);
    } else if (!borrowed.isEmpty()) {
      doubts.add(
          Text.excerpt(region)
              + " has no price here for "
              + Text.series(borrowed)
              + ", and that of "
              + Prices.USUAL_REGION
              + " may be too low");
    }
    if (!unsure.isEmpty()) {
      doubts.add("the price of " + Text.series(unsure) + " is not confirmed");
    }
  }

  private List<String> itemsWhose(Predicate<Rate> test) {
    return charges.stream()
        .filter(charge -> test.test(charge.rate()))
        .map(charge -> charge.item().words())
        .distinct()
        .toList();
  }
}
