package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.ThreadBudget;
import org.jspecify.annotations.Nullable;

/** Threads per worker, and the memory that they hold. */
final class ThreadRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Threads");

  private static final Rule SCALING_FIXED =
      RULES.error("thread-scaling-fixed", Docs.THREAD_SCALING);
  private static final Rule SCALING_STREAMING =
      RULES.error("thread-scaling-streaming", Docs.THREAD_SCALING);
  private static final Rule MEMORY_UNKNOWN = RULES.error("memory-unknown", Docs.ANNOTATIONS);
  private static final Rule MEMORY_EXCEEDED = RULES.error("memory-exceeded", Docs.ANNOTATIONS);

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
}
