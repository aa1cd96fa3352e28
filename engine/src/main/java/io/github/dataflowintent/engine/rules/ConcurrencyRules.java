package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.wiring.Cap;
import io.github.dataflowintent.engine.wiring.Order;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.List;

/** Caps on calls at once that would not hold, or that hold with a catch. */
final class ConcurrencyRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Calls at once");

  private static final Rule EXCEEDED = RULES.error("max-concurrency", Docs.CONCURRENCY);
  private static final Rule SIDE_INPUT =
      RULES.warning("max-concurrency-side-input", Docs.CONCURRENCY);
  private static final Rule REORDERS = RULES.warning("max-concurrency-reorders", Docs.CONCURRENCY);
  private static final Rule BACKUPS = RULES.warning("max-concurrency-backups", Docs.LARGE_BATCH);

  private ConcurrencyRules() {}

  static void check(ResolvedJob job, Reporter out) {
    if (job.inputs().launch().changes().frozen() != null) {
      checkPlainPipeline(job, out);
    }
    for (Cap cap : job.wiring().caps()) {
      if (cap.obstacle() == null) {
        checkWired(job, cap, out);
      } else {
        Capacity capacity = Capacity.atMost(job, cap.hints());
        out.report(exceeded(job, capacity), cap.step(), cap.cause())
            .problem(
                "%s can be exceeded: %s. The input of %s cannot be grouped instead, because %s.",
                cap.cause(), threadsOf(capacity), cap.step(), cap.obstacle().why())
            .fix("%s, or %s.", cap.obstacle().remedy(), capTheJob(job, capacity, cap.calls()));
      }
    }
    for (Rewrite rewrite : job.wiring().rewrites()) {
      Step source =
          rewrite instanceof Rewrite.Limit limit
              ? Order.successiveResultsIn(limit.leaf().inputs().get(0), job.graph())
              : null;
      if (source != null) {
        out.report(REORDERS, rewrite.step().visible(), rewrite.cause())
            .problem(
                "%s deals the input of %s out to its keys in turn. A later result of %s can then"
                    + " arrive before an earlier one that it replaces.",
                rewrite.cause(), rewrite.step().visible(), source)
            .fix(
                "Have the step ignore an older result, by a version or a pane index that it"
                    + " carries.");
      }
    }
  }

  private static void checkWired(ResolvedJob job, Cap cap, Reporter out) {
    if (cap.work().stream().anyMatch(leaf -> !leaf.sideInputs().isEmpty())) {
      out.report(SIDE_INPUT, cap.step(), cap.cause())
          .problem(
              "%s holds only if Dataflow fuses %s to the grouping before it, which is less certain"
                  + " for a step with a side input.",
              cap.cause(), cap.step())
          .fix(
              "Read the side input in an earlier step, or see in the job's execution details that"
                  + " the two share a stage.");
    }
    Setting backups = job.get(Key.serviceOption("map_task_backup_mode"));
    if (backups != null && job.batch() != null) {
      out.report(BACKUPS, cap.step(), cap.cause())
          .problem(
              "%s runs a second copy of slow work, so %s can exceed %s.",
              backups, cap.step(), cap.cause())
          .fix("Remove %s.", backups);
    }
  }

  /** A plain {@code Pipeline} wires nothing, so only the size of the job can meet a cap. */
  private static void checkPlainPipeline(ResolvedJob job, Reporter out) {
    checkUnwired(job, job.intent(), WorkerHints.NONE, out);
    for (ClassIntent step : job.inputs().steps()) {
      checkUnwired(job, step.declared(), WorkerHints.declaredBy(step), out);
    }
  }

  private static void checkUnwired(
      ResolvedJob job, Declarations declared, WorkerHints hints, Reporter out) {
    for (AttributeValue<Integer> calls : declared.each(Attribute.MAX_CONCURRENCY)) {
      Capacity capacity = Capacity.atMost(job, List.of(hints));
      if (!capacity.isWithin(calls.value())) {
        out.report(exceeded(job, capacity), calls)
            .problem("%s can be exceeded in a plain Pipeline: %s.", calls, threadsOf(capacity))
            .fix(
                "Write IntentPipeline.create(options), which groups the step's input, or %s.",
                capTheJob(job, capacity, calls.value()));
      }
    }
  }

  /** With no runner named, a cap that is too high shows on a laptop, as other conflicts do. */
  private static Rule exceeded(ResolvedJob job, Capacity capacity) {
    boolean conflict =
        job.hasWorkerCap() && capacity.allThreads() != null && job.get(Keys.RUNNER) == null;
    return conflict ? EXCEEDED : EXCEEDED.onDataflowOnly();
  }

  private static String threadsOf(Capacity capacity) {
    return capacity.allThreads() != null
        ? capacity.workers()
            + " workers with "
            + capacity.threads()
            + " threads each make "
            + capacity.allThreads()
            + " calls at once"
        : "the number of "
            + (capacity.workers() == null ? "workers" : "threads on a worker")
            + " has no known bound";
  }

  private static String capTheJob(ResolvedJob job, Capacity capacity, int calls) {
    Integer most = capacity.workers();
    int workers = most != null && most <= calls ? most : Math.max(1, Math.min(10, calls / 4));
    Key poolSize = job.autoscalingOff() == null ? Keys.MAX_WORKERS : Keys.NUM_WORKERS;
    return "cap workers and threads, as with "
        + poolSize.flag(workers)
        + " "
        + Keys.THREADS.flag(calls / workers);
  }
}
