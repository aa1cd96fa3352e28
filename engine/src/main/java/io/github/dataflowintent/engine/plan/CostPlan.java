package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Limits;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.price.Item;
import io.github.dataflowintent.engine.price.Quote;
import io.github.dataflowintent.engine.price.Usd;
import io.github.dataflowintent.engine.resolve.Billing;
import io.github.dataflowintent.engine.resolve.FlexRsSaving;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan says about money.
 *
 * @param usdPerMonth null unless the job is a stream with a known bill
 * @param run null unless it is a batch job with a known bill and a time limit
 * @param leftOut what Dataflow bills by its use, which no setting bounds
 * @param saving null unless the job is declared cost-optimized
 */
public record CostPlan(
    Bill bill,
    @Nullable Double usdPerMonth,
    @Nullable Run run,
    List<Quote> leftOut,
    @Nullable Saving saving) {
  static final CostPlan UNKNOWN =
      new CostPlan(
          Bill.unknown("the job was refused before its settings were resolved"),
          null,
          null,
          List.of(),
          null);

  /**
   * For the stop at a time limit, which comes late. One public test saw it under three minutes
   * late.
   */
  static final int LATE_MINUTES = 5;

  /** A batch job that runs until its time limit stops it. */
  public record Run(long seconds, double usd) {
    private static Run of(Bill bill, int limitSeconds) {
      long seconds = Math.min(limitSeconds, Limits.LONGEST_BATCH.toSeconds());
      return new Run(seconds, bill.usdPerHour() * (seconds / 60.0 + LATE_MINUTES) / 60);
    }

    String length() {
      return seconds % 60 == 0 ? Text.count(seconds / 60, "minute") : Text.count(seconds, "second");
    }
  }

  /**
   * The difference that {@code @CostOptimized} makes.
   *
   * @param usdPerHour against as many workers of the job without it; below zero if those are small
   *     enough
   */
  public record Saving(@Nullable Double usdPerHour, String sentence) {}

  static CostPlan of(ResolvedJob job) {
    return of(job, Billing.of(job));
  }

  public static CostPlan of(ResolvedJob job, Bill bill) {
    boolean streaming = job.streaming() != null;
    Setting limit = streaming ? null : job.count(Keys.TIME_LIMIT);
    return new CostPlan(
        bill,
        bill.isKnown() && streaming ? bill.usdPerHour() * Bill.HOURS_IN_A_MONTH : null,
        bill.isKnown() && limit != null ? Run.of(bill, limit.intValue()) : null,
        services(job).stream().map(item -> Billing.quote(item, job)).toList(),
        saving(job, bill));
  }

  private static List<Item> services(ResolvedJob job) {
    if (job.streamsWithoutEngine() || job.shuffleOff() != null) {
      return List.of();
    }
    if (job.on(Keys.PRIME) != null) {
      return List.of(
          job.streaming() == null
              ? Item.PRIME_BATCH.spentOn(Item.SHUFFLE)
              : Item.PRIME_STREAMING.spentOn(Item.ENGINE_UNIT));
    }
    return List.of(
        job.streaming() == null
            ? Item.SHUFFLE
            : job.billsEngineByResources() ? Item.ENGINE_UNIT : Item.ENGINE_DATA);
  }

  private static @Nullable Saving saving(ResolvedJob job, Bill bill) {
    Origin intent = job.intent().origin(IntentKind.COST_OPTIMIZED);
    if (intent == null) {
      return null;
    }
    Setting flexRs = job.flexRs();
    if (job.streaming() != null) {
      return new Saving(
          0.0,
          intent
              + " saves nothing on workers and disks: the job has Streaming Engine without it too."
              + " It changes only how that engine is billed.");
    }
    if (flexRs == null || !flexRs.derived()) {
      return new Saving(
          0.0,
          intent
              + " saves nothing, since "
              + (flexRs == null ? "FlexRS is off." : flexRs + " turns FlexRS on without it."));
    }
    Bill without = FlexRsSaving.without(job);
    Integer workers = bill.workers();
    if (workers == null || !bill.isPriced() || !without.isPriced()) {
      return new Saving(null, "With FlexRS, " + intent + " saves " + FlexRsSaving.words(job) + ".");
    }
    String otherSize =
        without.worker().equals(bill.worker())
            ? ""
            : " Without it a worker would have "
                + without.worker()
                + ", and cost about "
                + Usd.of(without.usdPerWorker())
                + " an hour in place of "
                + Usd.of(bill.usdPerWorker())
                + ".";
    return new Saving(
        without.usdFor(workers) - bill.usdFor(workers),
        "With FlexRS, " + intent + " saves " + FlexRsSaving.words(job) + "." + otherSize);
  }
}
