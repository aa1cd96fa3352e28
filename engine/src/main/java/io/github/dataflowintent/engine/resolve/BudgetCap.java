package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.price.Bill;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worker cap that a budget stands for. */
public final class BudgetCap {

  private BudgetCap() {}

  /**
   * Returns the cap, or null if there is no budget, or a cap is given, or none would bound the
   * cost.
   */
  static @Nullable Setting of(ResolvedJob job) {
    AttributeValue<Double> budget = job.intent().get(Attribute.BUDGET);
    Setting given = job.count(Keys.MAX_WORKERS);
    if (budget == null || (given != null && !given.derived())) {
      return null;
    }
    List<Setting> frozen = job.inputs().launch().changes().frozen();
    if (frozen != null) {
      // A plain Pipeline sends the cap that it was built with, so limits are held against that.
      return frozen.stream()
          .filter(applied -> applied.origin().equals(budget.origin()))
          .findFirst()
          .orElse(null);
    }
    if (job.hasOneSize()) {
      return null; // A cap would not bound it, and without Streaming Engine would only add disks.
    }
    Bill bill = Billing.of(job);
    if (!bill.isPriced()) {
      return null;
    }
    int fitting = bill.workersWithin(budget.value());
    if (given != null && given.intValue() <= fitting) {
      return null;
    }

    int allowed = Policies.of(job).mostWorkers();
    int cap =
        Math.max(
            needed(job),
            Collections.min(List.of(fitting, highest(job), allowed, mostForItsDisks(job))));
    String reason =
        Text.count(cap, "worker")
            + (cap == 1 ? " costs " : " cost ")
            + bill.claim(bill.usdFor(cap))
            + " an hour"
            + (cap == fitting
                ? ", and one more would not fit"
                : cap > fitting
                    ? ", and the job cannot have fewer"
                    : cap == allowed
                        ? ", and the team's policy allows no more"
                        : ", and the job can have no more anyway");
    return Setting.derived(
        Keys.MAX_WORKERS, Integer.toString(cap), budget.origin(), Setting.Role.DEFAULT, reason);
  }

  /** Returns the job's cap if its budget set it. */
  public static @Nullable Setting in(ResolvedJob job) {
    Setting cap = job.count(Keys.MAX_WORKERS);
    AttributeValue<Double> budget = job.intent().get(Attribute.BUDGET);
    return cap != null && budget != null && cap.origin().equals(budget.origin()) ? cap : null;
  }

  /** Returns the cap that would hold without the budget, which no prices can raise. */
  static int highest(ResolvedJob job) {
    AttributeValue<Integer> typical = job.intent().get(Attribute.TYPICAL_WORKERS);
    return Math.max(
        needed(job),
        typical == null ? Capacity.defaultCap(job) : Resolver.capAbove(typical.value()));
  }

  private static int needed(ResolvedJob job) {
    return floors(job).stream().mapToInt(Setting::intValue).max().orElse(1);
  }

  /**
   * Returns the counts that the cap must leave room for. A launch's own cap may be below the
   * typical count.
   */
  public static List<Setting> floors(ResolvedJob job) {
    AttributeValue<Integer> typical = job.intent().get(Attribute.TYPICAL_WORKERS);
    Setting cap = job.count(Keys.MAX_WORKERS);
    Setting usual =
        typical != null && cap != null && cap.origin().isIntent()
            ? Setting.given(Keys.MAX_WORKERS, typical.value().toString(), typical.origin())
            : null;
    return Stream.of(job.count(Keys.NUM_WORKERS), job.count(Keys.MIN_WORKERS), usual)
        .filter(Objects::nonNull)
        .toList();
  }

  private static int mostForItsDisks(ResolvedJob job) {
    Setting initial = job.streamsWithoutEngine() ? job.count(Keys.NUM_WORKERS) : null;
    return initial == null
        ? Integer.MAX_VALUE
        : (int) Math.min(Integer.MAX_VALUE, (long) initial.intValue() * Capacity.DISKS_PER_WORKER);
  }
}
