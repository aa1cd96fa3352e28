package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Limits;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.Billing;
import io.github.dataflowintent.engine.resolve.BudgetCap;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;

/** Declared limits on what a job costs. */
final class CostRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Budgets and time limits");

  private static final Rule EXCEEDED = RULES.error("budget-exceeded", Docs.COST);
  private static final Rule UNKNOWN = RULES.badValue("budget-cost-unknown", Docs.COST);
  private static final Rule STREAMING = RULES.invalid("time-limit-streaming", Docs.COST);
  private static final Rule UPDATE_SHARDS = RULES.badValue("budget-update-shards", Docs.COST);
  private static final Rule SHARDS = RULES.warning("budget-file-shards", Docs.COST);
  private static final Rule TOO_LONG = RULES.warning("time-limit-too-long", Docs.QUOTAS);
  private static final Rule ESTIMATE = RULES.note("budget-estimate", Docs.COST);
  private static final Rule LATE = RULES.note("time-limit-late", Docs.COST);

  private static final Key DYNAMIC_SHARDING = Key.experiment("enable_file_dynamic_sharding");

  private CostRules() {}

  static void check(ResolvedJob job, Reporter out) {
    AttributeValue<Double> budget = job.intent().get(Attribute.BUDGET);
    if (budget != null) {
      checkBudget(job, budget, out);
    }
    AttributeValue<Number> minutes = job.intent().get(Attribute.MINUTES);
    if (minutes != null) {
      checkTimeLimit(job, minutes, out);
    }
    Setting cap = job.count(Keys.MAX_WORKERS);
    if (budget != null
        && cap != null
        && job.streaming() != null
        && job.runnerV2On() == null
        && job.on(DYNAMIC_SHARDING) == null) {
      job.graph()
          .having(Connector.FileSink.class)
          .forEach(
              (write, sink) -> {
                if (sink.shardedByRunner()) {
                  reportShards(job, cap, write.visible(), out);
                }
              });
    }
  }

  private static void checkBudget(ResolvedJob job, AttributeValue<Double> budget, Reporter out) {
    Overrun overrun = Overrun.ofCost(job, budget.value());
    if (overrun != null) {
      out.report(
              overrun.certain() ? EXCEEDED : UNKNOWN, requireNonNullElse(overrun.cause(), budget))
          .problem(
              "%s %s: %s.",
              budget, overrun.certain() ? "is exceeded" : "cannot be kept", overrun.what())
          .fix("%s, or %s the budget.", overrun.fix(), overrun.certain() ? "raise" : "remove");
      return;
    }
    List<String> doubts =
        job.isLaunch() && !job.isOffDataflow() ? Billing.of(job).doubts() : List.of();
    if (!doubts.isEmpty()) {
      out.report(ESTIMATE, budget)
          .problem("%s rests on an estimate: %s.", budget, String.join("; ", doubts))
          .fix(
              "Nothing, unless it must be a true bound. Then remove each cause; prices that you"
                  + " trust go in %s.",
              TeamFile.Kind.PRICES.resource());
    }
  }

  private static void checkTimeLimit(
      ResolvedJob job, AttributeValue<Number> declared, Reporter out) {
    // A launch may have retuned it.
    Setting limit = job.count(Keys.TIME_LIMIT);
    if (job.streaming() != null) {
      out.report(STREAMING, declared)
          .problem(
              "%s contradicts %s. Google documents the limit for batch jobs only, and a stream that"
                  + " is cancelled loses the data in flight.",
              declared, job.streaming())
          .fix("Remove %s. To end a stream, drain it.", declared);
    } else if (limit != null && limit.intValue() > Limits.LONGEST_BATCH.toSeconds()) {
      out.report(TOO_LONG, limit)
          .problem(
              "%s is never reached. Dataflow cancels any batch job after %d days.",
              limit, Limits.LONGEST_BATCH.toDays())
          .fix("Check the unit, or remove it.");
    } else if (limit != null) {
      out.report(LATE, limit)
          .problem(
              "%s is not punctual: Dataflow can cancel the job minutes late. What the job has"
                  + " written by then stays written.",
              limit.derived() ? limit : limit + ", which replaces " + declared + ",")
          .fix("Nothing, unless half of the job's output would do harm.");
    }
  }

  /**
   * Under a budget the cap follows prices and machines, by itself or through the error that lowers
   * it.
   */
  private static void reportShards(ResolvedJob job, Setting cap, Step sink, Reporter out) {
    long shards = 2L * cap.intValue();
    if (BudgetCap.in(job) != null
        && (job.on(Keys.UPDATE) != null || job.get(Keys.CHECK_BASELINE) != null)) {
      out.report(UPDATE_SHARDS, sink, cap)
          .problem(
              "%s sets the worker cap, from which Beam gives %s %d shards. If the running job has"
                  + " more, Beam refuses to finish the files of the windows that it has open.",
              cap, sink, shards)
          .fix("Call withNumShards with the running job's count.");
    } else {
      out.report(SHARDS, sink, cap)
          .problem(
              "%s sets the worker cap, from which Beam gives %s %d shards. A budget ties that to"
                  + " prices, so the files and their names can change, and an update to fewer"
                  + " shards can stall.",
              cap, sink, shards)
          .fix("Call withNumShards, with the running job's count if there is one.");
    }
  }
}
