package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.ThreadBudget;
import io.github.dataflowintent.engine.wiring.Stage;
import io.github.dataflowintent.engine.wiring.Stages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Threads per worker, the memory that they hold and the calls that they make at once. */
final class ThreadRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Threads");

  private static final Rule SCALING_FIXED =
      RULES.error("thread-scaling-fixed", Docs.THREAD_SCALING);
  private static final Rule SCALING_STREAMING =
      RULES.error("thread-scaling-streaming", Docs.THREAD_SCALING);
  private static final Rule MEMORY_UNKNOWN = RULES.error("memory-unknown", Docs.ANNOTATIONS);
  private static final Rule MEMORY_EXCEEDED = RULES.error("memory-exceeded", Docs.ANNOTATIONS);
  private static final Rule CONCURRENCY = RULES.error("max-concurrency", Docs.GRAPH);
  private static final Rule LOWERED = RULES.note("threads-lowered", Docs.MEMORY);

  private ThreadRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting scaling = job.on(Keys.THREAD_SCALING);
    Setting threads = job.count(Keys.THREADS);
    if (scaling != null && threads != null) {
      out.report(SCALING_FIXED, threads)
          .problem(
              "%s fixes the thread count, and %s lets Dataflow change it. A job with both fails.",
              threads, scaling)
          .fix("Keep one of them.");
    }
    if (scaling != null && job.streaming() != null) {
      out.report(SCALING_STREAMING, scaling)
          .problem(
              "%s is not supported in a streaming job, which %s makes this.",
              scaling, job.streaming())
          .fix("Remove %s.", scaling);
    }
    AttributeValue<Integer> perThread = job.intent().get(Attribute.MB_PER_THREAD);
    if (perThread != null) {
      checkMemory(job, perThread, threads, out);
    }
    Map<String, Set<WorkerHints>> fused = null;
    for (ClassIntent step : job.inputs().steps()) {
      AttributeValue<Integer> limit = step.declared().get(Attribute.MAX_CONCURRENCY);
      if (limit != null) {
        fused = fused != null ? fused : hintsOfStagesByClass(job.wiring().stages());
        List<WorkerHints> hints =
            new ArrayList<>(fused.getOrDefault(step.owner().name(), Set.of()));
        hints.add(WorkerHints.declaredBy(step));
        checkConcurrency(job, limit, Capacity.of(job, hints), out);
      }
    }
  }

  /**
   * Returns, for each step class, the hints that size the workers of the stages that it runs in.
   */
  private static Map<String, Set<WorkerHints>> hintsOfStagesByClass(Stages stages) {
    Map<String, Set<WorkerHints>> byClass = new HashMap<>();
    for (Stage stage : stages.all()) {
      List<WorkerHints> hints = stages.hintsOf(stage);
      stage.leaves().stream()
          .flatMap(leaf -> leaf.marksAround().stream())
          .map(mark -> mark.owner().name())
          .distinct()
          .forEach(name -> byClass.computeIfAbsent(name, unused -> new HashSet<>()).addAll(hints));
    }
    return byClass;
  }

  private static void checkMemory(
      ResolvedJob job, AttributeValue<Integer> perThread, @Nullable Setting threads, Reporter out) {
    ThreadBudget budget = ThreadBudget.of(job);
    if (budget == null) {
      out.report(MEMORY_UNKNOWN, perThread)
          .problem(
              "%s cannot work out a thread count, because the worker's memory is not known.",
              perThread)
          .fix(
              "Add %s, or name a machine type that the catalogue has.",
              perThread.origin().wording("@MinResources(ramGb = 16)", ".minRamGb(16)", ""));
    } else if (budget.fitting() == 0) {
      out.report(MEMORY_EXCEEDED, perThread)
          .problem("%s leaves room for no thread: %s.", perThread, budget.reason())
          .fix("Ask for workers with more memory.");
    } else if (threads != null && threads.intValue() > budget.fitting()) {
      out.report(MEMORY_EXCEEDED, threads)
          .problem("%s defeats %s: only %s.", threads, perThread, budget.reason())
          .fix("Write %s, or remove it.", threads.rewrite(budget.fitting()));
    } else if (threads != null && threads.derived()) {
      out.report(LOWERED, perThread)
          .problem(
              "%s lowers the thread count to %s: %s.", perThread, threads.value(), budget.reason())
          .fix("Nothing, unless the job needs more threads. Then ask for more memory.");
    }
  }

  private static void checkConcurrency(
      ResolvedJob job, AttributeValue<Integer> limit, Capacity capacity, Reporter out) {
    boolean capped = job.hasWorkerCap();
    Long calls = capacity.allThreads();
    boolean known = calls != null;
    boolean modeMatters =
        job.count(Keys.THREADS) == null && job.streaming() == null && job.batch() == null;
    // Before the launch, a missing cap or thread count may still arrive as a flag.
    if (!job.isLaunch() && !(capped && known)) {
      return;
    }
    if (calls != null
        ? calls <= limit.value()
        : modeMatters && capped && job.moment() != Moment.RUN) {
      return;
    }
    Integer most = capacity.workers();
    int workers =
        most != null && most <= limit.value() ? most : Math.max(1, Math.min(10, limit.value() / 4));
    Key poolSize = job.autoscalingOff() == null ? Keys.MAX_WORKERS : Keys.NUM_WORKERS;
    String product =
        known
            ? most
                + " workers with "
                + capacity.threads()
                + " threads each make "
                + calls
                + " calls at once"
            : "the number of "
                + (most == null ? "workers" : "threads on a worker")
                + " has no known bound";
    // With no runner named, a cap that is too high shows on a laptop, as other conflicts do.
    boolean conflict = capped && known && job.get(Keys.RUNNER) == null;
    out.report(conflict ? CONCURRENCY : CONCURRENCY.onDataflowOnly(), limit)
        .problem("%s can be exceeded: %s.", limit, product)
        .fix(
            "Cap workers and threads, as with %s %s, or with @Workers and @Threads.",
            poolSize.flag(workers), Keys.THREADS.flag(limit.value() / workers));
  }
}
