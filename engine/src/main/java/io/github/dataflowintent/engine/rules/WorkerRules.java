package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Worker counts and horizontal autoscaling. */
final class WorkerRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Workers and autoscaling");

  private static final Rule ORDER = RULES.refusal("workers-order", Docs.WORKERS);
  private static final Rule FIXED = RULES.invalid("workers-fixed", Docs.ANNOTATIONS);
  private static final Rule LIMIT = RULES.error("workers-limit", Docs.QUOTAS);
  private static final Rule MAX_REQUIRED = RULES.error("streaming-max-workers", Docs.TUNING);
  private static final Rule FLOOR = RULES.error("streaming-workers-floor", Docs.QUOTAS);
  private static final Rule UTILIZATION = RULES.error("utilization-range", Docs.TUNING);
  private static final Rule NEAR_LIMIT = RULES.warning("workers-near-limit", Docs.QUOTAS);
  private static final Rule IGNORED = RULES.warning("workers-bound-ignored", Docs.AUTOSCALING);
  private static final Rule UNCAPPED = RULES.warning("workers-uncapped", Docs.AUTOSCALING);
  private static final Rule BASIC = RULES.warning("autoscaling-basic", Docs.AUTOSCALING);

  private static final int MOST_WORKERS = 4000;
  private static final int MOST_WORKERS_IN_ONE_ZONE = 2000;

  private WorkerRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting min = job.count(Keys.MIN_WORKERS);
    Setting initial = job.count(Keys.NUM_WORKERS);
    Setting max = job.count(Keys.MAX_WORKERS);
    checkOrder(ORDER, initial, max, out);
    // Beam does not look at the minimum.
    checkOrder(ORDER.waivable(Rule.Waivable.ALWAYS), min, max, out);
    checkDeclared(job, out);
    for (Setting count : Arrays.asList(min, initial, max)) {
      if (count != null) {
        checkLimit(job, count, out);
      }
    }
    Setting utilization = job.get(Keys.UTILIZATION);
    double target = utilization == null ? 0 : Double.parseDouble(utilization.value());
    if (utilization != null && (target < 0.1 || target > 0.9)) {
      String closest =
          target >= 10 && target <= 90 ? Text.number(target / 100) : target < 0.1 ? "0.1" : "0.9";
      out.report(UTILIZATION, utilization)
          .problem("%s is not supported. The hint is a fraction from 0.1 to 0.9.", utilization)
          .fix("Write %s.", utilization.rewrite(closest));
    }
    Setting basic = job.is(Keys.AUTOSCALING, "BASIC");
    if (basic != null) {
      out.report(BASIC, basic)
          .problem("%s is a deprecated name for THROUGHPUT_BASED.", basic)
          .fix("Write %s.", basic.rewrite("THROUGHPUT_BASED"));
    }
    Setting fixed = job.autoscalingOff();
    if (fixed != null) {
      for (Setting bound : Arrays.asList(min, max, utilization)) {
        checkIgnored(bound, fixed, initial, out);
      }
    } else if (job.streamsWithoutEngine()) {
      checkWithoutEngine(job, initial, max, out);
    } else if (max == null && job.isLaunch()) {
      Origin reason =
          job.intent().has(IntentKind.COST_OPTIMIZED)
              ? job.intent().origin(IntentKind.COST_OPTIMIZED)
              : job.streaming();
      if (reason != null) {
        out.report(UNCAPPED, reason)
            .problem(
                "%s has no worker cap, so the job can grow to %d workers%s.",
                reason, Capacity.of(job).workers(), Amounts.ofLargestPool(job))
            .fix(
                "Add %s, or whatever cap you can afford.",
                capOf(reason, Math.max(10, Math.max(valueOf(initial), valueOf(min)))));
      }
    }
  }

  private static int valueOf(@Nullable Setting count) {
    return count == null ? 0 : count.intValue();
  }

  static String capOf(Origin origin, int cap) {
    return origin.wording(
        "@Workers(max = " + cap + ")", ".maxWorkers(" + cap + ")", Keys.MAX_WORKERS.flag(cap));
  }

  private static void checkOrder(
      Rule rule, @Nullable Setting lower, @Nullable Setting max, Reporter out) {
    if (lower != null && max != null && lower.intValue() > max.intValue()) {
      out.report(rule.firmIf(lower.origin().isIntent() && max.origin().isIntent()), lower)
          .problem("%s is above the cap of %d from %s.", lower, max.intValue(), max)
          .fix("Write %s, or raise the cap.", lower.rewrite(max.intValue()));
    }
  }

  /** Pairs that Dataflow might tolerate as flags, but that contradict each other as intent. */
  private static void checkDeclared(ResolvedJob job, Reporter out) {
    Declarations intent = job.intent();
    checkAscending(intent.get(Attribute.MIN_WORKERS), intent.get(Attribute.INITIAL_WORKERS), out);
    checkAscending(intent.get(Attribute.MIN_WORKERS), intent.get(Attribute.TYPICAL_WORKERS), out);
    checkAscending(intent.get(Attribute.TYPICAL_WORKERS), intent.get(Attribute.MAX_WORKERS), out);
    AttributeValue<Integer> fixed = intent.get(Attribute.FIXED_WORKERS);
    AttributeValue<Integer> initial = intent.get(Attribute.INITIAL_WORKERS);
    if (fixed != null && initial != null) {
      reportFixed(initial, fixed, out);
    }
  }

  private static void checkAscending(
      @Nullable AttributeValue<Integer> lower,
      @Nullable AttributeValue<Integer> upper,
      Reporter out) {
    if (lower != null && upper != null && lower.value() > upper.value()) {
      out.report(ORDER.firmIf(true), lower)
          .problem("%s is above %s.", lower, upper)
          .fix("Write %s, or raise the other.", lower.origin().with(upper.value()));
    }
  }

  private static void reportFixed(HasOrigin other, HasOrigin fixed, Reporter out) {
    out.report(FIXED, other)
        .problem(
            "%s contradicts %s. A fixed pool has one size and does not autoscale.", other, fixed)
        .fix("Keep one of them.");
  }

  private static void checkIgnored(
      @Nullable Setting bound, Setting fixed, @Nullable Setting size, Reporter out) {
    if (bound == null) {
      return;
    }
    if (fixed.role() == Setting.Role.BINDING && !bound.origin().channel().isDeployment()) {
      reportFixed(bound, fixed, out);
    } else if (size == null || !bound.is(size.value())) {
      out.report(IGNORED, bound)
          .problem(
              "%s has no effect on the workers, because %s turns autoscaling off. The pool keeps"
                  + " its initial count.",
              bound, fixed)
          .fix("Remove one of them.");
    }
  }

  private static void checkLimit(ResolvedJob job, Setting count, Reporter out) {
    if (count.intValue() <= MOST_WORKERS_IN_ONE_ZONE) {
      return;
    }
    HasOrigin confining =
        job.get(Keys.WORKER_ZONE) != null ? job.get(Keys.WORKER_ZONE) : job.shuffleOff();
    String setup =
        confining != null
            ? "with " + confining
            : job.streamsWithoutEngine() ? "without Streaming Engine" : null;
    int limit = setup == null ? MOST_WORKERS : MOST_WORKERS_IN_ONE_ZONE;
    if (count.intValue() > limit) {
      out.report(LIMIT, count)
          .problem(
              "%s is not supported. The limit is %d workers %s.",
              count, limit, setup == null ? "for a job" : setup)
          .fix("Write %s.", count.rewrite(MOST_WORKERS_IN_ONE_ZONE));
    } else {
      out.report(NEAR_LIMIT, count)
          .problem(
              "%s may be refused. Google's quota page gives both %d and %d as the limit.",
              count, MOST_WORKERS_IN_ONE_ZONE, MOST_WORKERS)
          .fix("Write %s.", count.rewrite(MOST_WORKERS_IN_ONE_ZONE));
    }
  }

  private static void checkWithoutEngine(
      ResolvedJob job, @Nullable Setting initial, @Nullable Setting max, Reporter out) {
    Setting autoscaling = job.get(Keys.AUTOSCALING);
    if (autoscaling == null) {
      return;
    }
    if (max == null && job.isLaunch()) {
      out.report(MAX_REQUIRED, autoscaling)
          .problem(
              "%s is not supported without a worker cap in a streaming job that has no Streaming"
                  + " Engine.",
              autoscaling)
          .fix(
              "Add %s, or turn Streaming Engine on.",
              Keys.MAX_WORKERS.flag(Math.max(10, valueOf(initial))));
    }
    int floor = max == null ? 0 : Capacity.workersToHoldDisks(max.intValue());
    if (initial != null && initial.intValue() < floor) {
      out.report(FLOOR, initial)
          .problem(
              "%s fails with %s. Without Streaming Engine there is one disk for each possible"
                  + " worker, and a worker holds at most %d.",
              initial, max, Capacity.DISKS_PER_WORKER)
          .fix("Write %s, or turn Streaming Engine on.", initial.rewrite(floor));
    }
  }
}
