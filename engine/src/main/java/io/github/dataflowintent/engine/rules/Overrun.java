package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.price.Usd;
import io.github.dataflowintent.engine.resolve.Billing;
import io.github.dataflowintent.engine.resolve.BudgetCap;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a job goes past a limit on its workers or on its cost, or cannot be shown to stay within one.
 * Before the launch, only what no later setting could mend counts.
 *
 * @param cause the setting to blame; null if what is to blame is that there is none
 * @param what a clause that says what the job does
 * @param fix without its full stop
 * @param certain false if the job has no figure to hold against the limit
 */
record Overrun(@Nullable Setting cause, String what, String fix, boolean certain) {
  static @Nullable Overrun ofWorkers(ResolvedJob job, int most) {
    Integer workers = Capacity.of(job).workers();
    boolean fits = workers != null && workers <= most && countsAbove(job, most).isEmpty();
    return fits ? null : of(job, most, count -> "");
  }

  static @Nullable Overrun ofCost(ResolvedJob job, double mostUsd) {
    Bill bill = Billing.of(job);
    if (!bill.isPriced()) {
      return job.isLaunch()
          ? new Overrun(
              null,
              "the job's cost is not known: " + bill.whyUnknown(),
              "Name a machine type of a known size, or give a GPU's price in "
                  + TeamFile.Kind.PRICES.resource(),
              false)
          : null;
    }
    Bill least = job.isLaunch() ? bill : Billing.atLeast(job);
    if (least.usdPerHour() <= mostUsd) {
      return null;
    }
    int fitting = bill.workersWithin(mostUsd);
    int leastFitting = least.workersWithin(mostUsd);
    if (!job.isLaunch() && leastFitting > 0 && countsAbove(job, leastFitting).isEmpty()) {
      return null;
    }
    if (fitting == 0) {
      Setting size = job.hintsSent().stream().findFirst().orElse(job.get(Keys.MACHINE_TYPE));
      return new Overrun(
          size,
          "even one worker with "
              + bill.worker()
              + " costs about "
              + Usd.of(bill.usdPerWorker())
              + " an hour",
          "Use a smaller worker, or smaller disks",
          true);
    }
    boolean sized = bill.isKnown() && (job.isLaunch() || job.hasWorkerCap());
    return of(
        job,
        fitting,
        count ->
            " with "
                + bill.worker()
                + " each, and the job can cost about "
                + Usd.of(sized ? bill.usdPerHour() : bill.usdFor(count))
                + " an hour");
  }

  private static @Nullable Overrun of(ResolvedJob job, int most, IntFunction<String> consequence) {
    List<Setting> above = countsAbove(job, most);
    if (!above.isEmpty()) {
      Setting cause = above.get(0);
      return new Overrun(
          cause,
          cause + " allows " + cause.intValue() + " workers" + consequence.apply(cause.intValue()),
          "Write " + Text.series(above.stream().map(count -> lowered(count, most)).toList()),
          true);
    }
    if (!job.isLaunch()) {
      return null;
    }
    Integer workers = Capacity.of(job).workers();
    return workers == null
        ? new Overrun(
            null,
            "the job does not autoscale, and no setting gives its size",
            "Add " + Keys.NUM_WORKERS.flag(most) + " or fewer",
            false)
        : new Overrun(
            null,
            "with no cap, Dataflow allows " + workers + " workers" + consequence.apply(workers),
            "Add " + Keys.MAX_WORKERS.flag(most),
            true);
  }

  /**
   * Returns the counts that are too high, the cap first. A budget's cap only follows from the
   * others, if there are any.
   */
  private static List<Setting> countsAbove(ResolvedJob job, int most) {
    List<Setting> above = new ArrayList<>(BudgetCap.floors(job));
    above.removeIf(count -> count.intValue() <= most);
    Setting cap = job.count(Keys.MAX_WORKERS);
    if (cap != null && cap.intValue() > most && (above.isEmpty() || BudgetCap.in(job) == null)) {
      above.add(0, cap);
    }
    return above;
  }

  private static String lowered(Setting count, int most) {
    return count.derived() ? WorkerRules.capOf(count.origin(), most) : count.rewrite(most);
  }
}
