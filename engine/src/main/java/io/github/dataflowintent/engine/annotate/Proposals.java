package io.github.dataflowintent.engine.annotate;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Memory;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.DiskPath;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Guesses at annotations from a launch's settings. The resolver then says whether each means the
 * same.
 */
final class Proposals {
  private final ResolvedJob launch;
  private final List<Proposal> all = new ArrayList<>();

  private Proposals(ResolvedJob launch) {
    this.launch = launch;
  }

  /**
   * Returns them in the order in which to try them: the mode first, since it decides what others
   * become.
   */
  static List<Proposal> of(ResolvedJob launch) {
    Proposals proposals = new Proposals(launch);
    proposals.mode();
    proposals.pool();
    proposals.machine();
    proposals.features();
    return proposals.all;
  }

  private void mode() {
    Proposal streaming = Proposal.of(IntentKind.STREAMING);
    if (launch.on(Keys.AT_LEAST_ONCE) != null) {
      streaming = streaming.with(Attribute.STREAMING_MODE, StreamingMode.AT_LEAST_ONCE);
    }
    when(
        launch.on(Keys.STREAMING),
        launch.hasStreamingEngine()
            ? streaming
            : streaming.with(Attribute.STREAMING_ENGINE, false));
    when(launch.off(Keys.STREAMING), Proposal.of(IntentKind.BATCH));
    when(launch.flexRs(), Proposal.of(Attribute.FLEX_RS, FlexRs.ON));
    Setting seconds = launch.count(Keys.TIME_LIMIT);
    if (seconds != null && seconds.intValue() % 60 == 0) {
      all.add(Proposal.of(Attribute.MINUTES, seconds.intValue() / 60));
    }
  }

  private void pool() {
    count(Keys.MIN_WORKERS, Attribute.MIN_WORKERS);
    count(
        Keys.NUM_WORKERS,
        launch.autoscalingOff() == null ? Attribute.INITIAL_WORKERS : Attribute.FIXED_WORKERS);
    count(Keys.MAX_WORKERS, Attribute.MAX_WORKERS);
    Setting utilization = launch.get(Keys.UTILIZATION);
    if (utilization != null) {
      all.add(Proposal.of(Attribute.UTILIZATION, Double.valueOf(utilization.value())));
    }
    count(Keys.THREADS, Attribute.THREADS);
    when(launch.on(Keys.THREAD_SCALING), Proposal.of(Attribute.DYNAMIC_THREADS, true));
  }

  private void machine() {
    String type = plainText(Keys.MACHINE_TYPE);
    String platform = plainText(Keys.MIN_CPU_PLATFORM);
    if (type != null) {
      all.add(Proposal.of(Attribute.MACHINE_TYPE, type));
      if (platform != null) {
        all.add(
            Proposal.of(Attribute.MACHINE_TYPE, type).with(Attribute.MIN_CPU_PLATFORM, platform));
      }
    }
    count(Keys.CPU_COUNT, Attribute.CPU);
    Setting ram = launch.get(Keys.MIN_RAM);
    if (ram != null && ram.value().matches("[0-9]{1,5}GB")) {
      all.add(Proposal.of(Attribute.RAM_GB, (int) Memory.gigabytes(ram.value())));
    }
    count(Keys.DISK_SIZE, Attribute.DISK_SIZE);
    for (DiskType disk : DiskType.values()) {
      when(launch.is(Keys.DISK_TYPE, DiskPath.of(disk)), Proposal.of(Attribute.DISK_TYPE, disk));
    }
    launch.gpus().stream()
        .map(ResolvedJob::accelerator)
        .limit(1)
        .forEach(
            gpu ->
                all.add(
                    Proposal.of(Attribute.GPU_TYPE, gpu.type())
                        .with(Attribute.GPU_COUNT, gpu.count())));
  }

  private void features() {
    when(launch.on(Keys.PRIME), Proposal.of(IntentKind.PRIME));
    when(launch.on(Keys.CONFIDENTIAL_VM), Proposal.of(IntentKind.CONFIDENTIAL_VM));
    when(launch.off(Keys.PUBLIC_IPS), Proposal.of(IntentKind.PRIVATE_IPS));
    text(Keys.REGION, Attribute.REGION);
    text(Keys.WORKER_ZONE, Attribute.ZONE);
    Proposal writes = Proposal.of(IntentKind.STORAGE_WRITE_API);
    Setting frequency = launch.count(Keys.WRITE_FREQUENCY);
    if (launch.on(Keys.WRITE_AT_LEAST_ONCE) != null) {
      writes = writes.with(Attribute.WRITE_AT_LEAST_ONCE, true);
    }
    when(
        launch.on(Keys.STORAGE_WRITE_API),
        frequency == null ? writes : writes.with(Attribute.WRITE_FREQUENCY, frequency.intValue()));
  }

  private void when(@Nullable Setting setting, Proposal proposal) {
    if (setting != null) {
      all.add(proposal);
    }
  }

  private void count(Key key, Attribute<Integer> attribute) {
    Setting count = launch.count(key);
    if (count != null) {
      all.add(Proposal.of(attribute, count.intValue()));
    }
  }

  private void text(Key key, Attribute<String> attribute) {
    String text = plainText(key);
    if (text != null) {
      all.add(Proposal.of(attribute, text));
    }
  }

  private @Nullable String plainText(Key key) {
    Setting setting = launch.settings().get(key);
    return setting != null && setting.raw().matches("[A-Za-z0-9 -]+") ? setting.raw() : null;
  }
}
