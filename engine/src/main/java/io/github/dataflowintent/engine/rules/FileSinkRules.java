package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Connector.FileSink;
import io.github.dataflowintent.engine.graph.Connector.FileSink.NamePart;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.Windowing;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.ThreadBudget;
import io.github.dataflowintent.engine.wiring.Stages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** File sinks that overwrite their own output, or that one worker cannot carry. */
final class FileSinkRules {
  static final RuleSet RULES = new RuleSet("File sinks");

  private static final Rule OVERWRITES = RULES.error("file-sink-overwrites", Docs.BEAM_FILE_NAMES);
  private static final Rule SHARDS_COLLIDE =
      RULES.warning("file-shards-collide", Docs.BEAM_FILE_NAMES);
  private static final Rule SINKS_COLLIDE =
      RULES.warning("file-sinks-collide", Docs.BEAM_FILE_NAMES);
  private static final Rule LOCAL = RULES.warning("file-sink-local", Docs.STORAGE_SINKS);
  private static final Rule BUFFERS = RULES.warning("file-sink-buffers", Docs.MEMORY);
  private static final Rule ONE_SHARD = RULES.note("file-sink-one-shard", Docs.STORAGE_SINKS);

  private static final Key BUFFER_SIZE = Key.of("gcsUploadBufferSizeBytes");
  private static final int DEFAULT_BUFFER_BYTES = 64 << 20;
  private static final double DEFAULT_GB_PER_CPU = 4;

  /**
   * The part that keeps a file open in the stage of the sink's input. Fixed shards are written
   * after a shuffle.
   */
  private static final String FUSED_WRITER = "/WriteUnshardedBundles/";

  private FileSinkRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Map<Step, FileSink> sinks = job.graph().having(FileSink.class);
    Map<UUID, Step> byFiles = new HashMap<>();
    sinks.forEach(
        (write, sink) -> {
          Step step = write.visible();
          if (!reportIfOverwriting(step, sink, write.inputs().get(0), out)) {
            checkShards(step, sink, write.inputs().get(0), out);
          }
          Step twin = sink.files() == null ? null : byFiles.putIfAbsent(sink.files(), step);
          if (twin != null) {
            out.report(SINKS_COLLIDE, step)
                .problem(
                    "%s and %s give their files the same names, so one can overwrite the other's.",
                    twin, step)
                .fix("Give each its own prefix or suffix.");
          }
          if (sink.local() && job.onDataflow() != null) {
            out.report(LOCAL, step)
                .problem(
                    "%s writes its files, or its temporary ones, to a local path. On Dataflow that"
                        + " is each worker's own disk, which goes with the worker.",
                    step)
                .fix("Use gs:// paths for both.");
          }
        });
    if (job.batch() != null) {
      checkBuffers(job, sinks.keySet(), out);
    }
  }

  private static boolean reportIfOverwriting(Step step, FileSink sink, Edge input, Reporter out) {
    Windowing windows = requireNonNull(input.windowing());
    boolean byWindow = sink.windowed() && sink.leavesOut(NamePart.WINDOW) && !windows.isGlobal();
    // A pane that accumulates has all that it overwrites.
    boolean byPane =
        sink.windowed()
            && sink.leavesOut(NamePart.PANE)
            && !input.bounded()
            && windows.firesAgain()
            && !windows.accumulates();
    if (byWindow || byPane) {
      out.report(OVERWRITES, step)
          .problem(
              "%s writes files for each %s, but their names leave that out. Each overwrites those"
                  + " of the last.",
              step, byWindow ? "window" : "pane of a window")
          .fix(
              "Write withShardNameTemplate(\"W-P-SSSSS-of-NNNNN\"), where W is the window and P the"
                  + " pane. For one file each, use withNumShards(1) and not withoutSharding().");
    }
    return byWindow || byPane;
  }

  private static void checkShards(Step step, FileSink sink, Edge input, Reporter out) {
    if (Objects.equals(sink.shards(), 1)) {
      out.report(ONE_SHARD, step)
          .problem(
              "%s has one shard, so one thread writes all of %s.",
              step,
              sink.windowed() && !requireNonNull(input.windowing()).isGlobal()
                  ? "a window"
                  : "its output")
          .fix("Nothing, if that is little. Otherwise let the runner choose the shards.");
    } else if (sink.leavesOut(NamePart.SHARD)) {
      out.report(SHARDS_COLLIDE, step)
          .problem(
              "%s can have several shards, but its shard name template has no S. Beam then fails,"
                  + " after all the work is done.",
              step)
          .fix("Put SSSSS in the template, or write withNumShards(1).");
    }
  }

  private static void checkBuffers(ResolvedJob job, Set<Step> sinks, Reporter out) {
    Stages stages = job.wiring().stages();
    Map<Integer, List<Step>> byStage =
        sinks.stream()
            .flatMap(sink -> job.graph().leavesOf(sink).stream())
            .filter(leaf -> (leaf.name() + "/").contains(FUSED_WRITER))
            .collect(groupingBy(leaf -> stages.of(leaf).number(), TreeMap::new, toList()));
    Setting size = job.count(BUFFER_SIZE);
    double megabytes = (size == null ? DEFAULT_BUFFER_BYTES : size.intValue()) / (double) (1 << 20);
    for (List<Step> writers : byStage.values()) {
      Capacity worker = Capacity.of(job, stages.hintsBeside(writers.get(0)));
      // What is unknown counts as a default worker has it, or else as the fewest threads for its
      // memory.
      double ramGb =
          requireNonNullElse(
              worker.ramGb(),
              DEFAULT_GB_PER_CPU
                  * requireNonNullElse(worker.cpu(), worker.threads() == null ? 1 : 2));
      int threads =
          requireNonNullElse(worker.threads(), (int) Math.ceil(ramGb / Capacity.MOST_GB_PER_CPU));
      double neededGb = megabytes * writers.size() * threads / 1024;
      if (neededGb * 100 > ramGb * ThreadBudget.USABLE_PERCENT) {
        out.report(BUFFERS, writers.get(0).visible())
            .problem(
                "The stage of %s has %d file %s, and each thread keeps a buffer of %s MB for each."
                    + " %d %s %s GB, on a worker with %s%s GB.",
                writers.get(0).visible(),
                writers.size(),
                writers.size() == 1 ? "sink" : "sinks",
                Text.number(megabytes),
                threads,
                threads == 1 ? "thread needs" : "threads need",
                Text.number(neededGb),
                worker.ramGb() == null ? "about " : "",
                Text.number(ramGb))
            .fix(
                "Add %s, or %s.",
                BUFFER_SIZE.flag(1 << 20),
                writers.size() == 1
                    ? "use fewer threads"
                    : "write with one FileIO.writeDynamic(), which bounds its open files");
      }
    }
  }
}
