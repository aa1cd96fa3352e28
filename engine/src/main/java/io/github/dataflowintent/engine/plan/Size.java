package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Worker;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The largest pool that a job's settings allow.
 *
 * @param hinted whether a worker's size is a minimum from hints, rather than a machine type's
 * @param likely the worker that is assumed where the settings give no size
 */
public record Size(Capacity capacity, boolean hinted, @Nullable Worker likely) {
  static final Size UNKNOWN = new Size(new Capacity(null, null, null, null), false, null);

  static Size of(ResolvedJob job) {
    WorkerHints hints = WorkerHints.meeting(job.hints());
    return new Size(Capacity.of(job, List.of(hints)), !hints.isEmpty(), Worker.likelyFor(job));
  }

  String sentence() {
    Integer workers = capacity.workers();
    Integer cpu = capacity.cpu();
    Double ramGb = capacity.ramGb();
    if (workers == null) {
      return "The settings do not tell the number of workers.";
    }
    String pool = "At most " + Text.count(workers, "worker");
    if (cpu == null && ramGb == null) {
      return pool
          + (likely == null
              ? ". Their size is not known, so neither are the vCPUs and memory."
              : ", probably of "
                  + Text.count(likely.cpu(), "vCPU")
                  + " and "
                  + Text.number(likely.ramGb())
                  + " GB each.");
    }
    return pool
        + " of "
        + times(1)
        + ": "
        + times(workers)
        + " in all."
        + (hinted
            ? " That is at the largest hinted size; Dataflow may pick a larger machine."
            : "");
  }

  /** Returns what is known of the vCPUs and the memory of so many workers. */
  private String times(long workers) {
    StringJoiner known = new StringJoiner(" and ");
    if (capacity.cpu() != null) {
      known.add(workers * capacity.cpu() + " vCPUs");
    }
    if (capacity.ramGb() != null) {
      known.add(Text.number(workers * capacity.ramGb()) + " GB");
    }
    return known.toString();
  }
}
