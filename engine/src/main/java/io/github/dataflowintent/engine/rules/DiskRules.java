package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Limits;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.resolve.DiskPath;
import io.github.dataflowintent.engine.resolve.ResolvedJob;

/** Worker disks. */
final class DiskRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Disks");

  private static final Rule MACHINE = RULES.error("disk-type-machine", Docs.WORKER_VM);
  private static final Rule DOUBTFUL = RULES.warning("disk-type-doubtful", Docs.MACHINES);
  private static final Rule FORMAT = RULES.warning("disk-type-format", Docs.WORKER_VM);
  private static final Rule UNKNOWN = RULES.warning("disk-type-unknown", Docs.WORKER_VM);
  private static final Rule DROPPED = RULES.warning("disk-type-streaming-engine", Docs.WORKER_VM);
  private static final Rule SMALL = RULES.warning("disk-too-small", Docs.WORKER_VM);
  private static final Rule DATA_DISKS = RULES.note("disk-size-data-disks", Docs.WORKER_VM);

  private static final int LEAST_GB = 30;
  private static final String HYPERDISK = "hyperdisk-balanced";

  private DiskRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting size = job.count(Keys.DISK_SIZE);
    if (size != null) {
      checkSize(job, size, out);
    }
    Setting disk = job.get(Keys.DISK_TYPE);
    Series series = job.series();
    if (disk != null && job.dropsDiskType()) {
      out.report(disk.derived() ? IntentRules.DEFEATED : DROPPED, disk)
          .problem(
              "%s is ignored. %s runs on Streaming Engine, and Beam then leaves the disk type out.",
              disk, job.streaming())
          .fix("Remove %s.", disk);
    } else if (disk != null) {
      checkType(job, disk, out);
    } else if (series != null && series.has(Series.Trait.NEEDS_HYPERDISK) && !job.dropsDiskType()) {
      Setting machine = requireNonNull(job.get(Keys.MACHINE_TYPE));
      out.report(DOUBTFUL, machine)
          .problem("%s takes only %s, which Google asks you to set.", machine, HYPERDISK)
          .fix(
              "Add %s.",
              machine
                  .origin()
                  .wording(
                      "@Disk(type = DiskType.HYPERDISK_BALANCED)",
                      ".disk(DiskType.HYPERDISK_BALANCED)",
                      Keys.DISK_TYPE.flag(DiskPath.of(HYPERDISK))));
    }
  }

  private static void checkSize(ResolvedJob job, Setting size, Reporter out) {
    if (size.intValue() > Limits.MOST_DISK_GB) {
      out.report(InputRules.OUT_OF_RANGE.onDataflowOnly().firmIf(size.origin().isIntent()), size)
          .problem("%s is more than any disk holds. The unit is GB.", size)
          .fix("Write %s, or less.", size.rewrite(Limits.MOST_DISK_GB));
    } else if (size.intValue() < LEAST_GB) {
      out.report(SMALL, size)
          .problem(
              "%s is below the %d GB that Google asks for, to hold the image and logs.",
              size, LEAST_GB)
          .fix("Write %s.", size.rewrite(LEAST_GB));
    }
    if (job.streamsWithoutEngine() && job.get(Keys.BOOT_DISK_SIZE) == null) {
      out.report(DATA_DISKS, size)
          .problem("Without Streaming Engine, %s sizes the data disks and not the boot disk.", size)
          .fix(
              "Nothing, unless you meant the boot disk. Then use the experiment"
                  + " streaming_boot_disk_size_gb.");
    }
  }

  private static void checkType(ResolvedJob job, Setting disk, Reporter out) {
    String type = DiskPath.type(disk.value());
    String nearest = Text.nearest(type.replace('_', '-'), Names.DISK_TYPES);
    if (!DiskPath.isPath(disk.value())) {
      out.report(FORMAT, disk)
          .problem("%s is not the full path that Dataflow documents.", disk)
          .fix(
              "Write %s.",
              disk.rewrite(
                  DiskPath.of(
                      nearest != null ? nearest : type.matches("[a-z-]+") ? type : "pd-ssd")));
    } else if (!Names.DISK_TYPES.contains(type)) {
      out.report(UNKNOWN, disk)
          .problem("%s names a disk type that is not in the catalogue.", disk)
          .fix(
              "%s.",
              nearest == null
                  ? "Use one of " + Text.list(Names.DISK_TYPES)
                  : "Write " + disk.rewrite(DiskPath.of(nearest)));
    }
    Setting machine = job.get(Keys.MACHINE_TYPE);
    Series series = job.series();
    if (machine == null && type.equals(HYPERDISK) && AutoVmRules.trigger(job) == null) {
      out.report(MACHINE, disk)
          .problem(
              "%s can fail without a machine type, because only some series take %s.", disk, type)
          .fix(
              "Add %s, or remove the disk type.",
              disk.origin()
                  .wording(
                      "@MachineType(\"n4-standard-4\")",
                      ".machineType(\"n4-standard-4\")",
                      Keys.MACHINE_TYPE.flag("n4-standard-4")));
    } else if (series != null
        && !series.disks().isEmpty()
        && Names.DISK_TYPES.contains(type)
        && !series.disks().contains(type)) {
      boolean doubtful = series.doubtfulDisks().contains(type);
      out.report(doubtful ? DOUBTFUL : MACHINE, disk)
          .problem(
              "%s is %s on %s, whose series takes %s.",
              disk,
              doubtful ? "not generally available" : "not supported",
              machine,
              Text.list(series.disks()))
          .fix("Remove %s, or choose one of those.", disk);
    }
  }
}
