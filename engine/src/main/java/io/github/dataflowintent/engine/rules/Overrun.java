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
 *
 * @param cause the setting to blame; null if what is to blame is that there is none
 * @param what a clause that says what the job does
 * @param fix without its full stop
 * @param certain false if the job has no figure to hold against the limit
 */
record Overrun(@Nullable Setting cause, String what, String fix, boolean certain) {
  /**
   * Returns null if the job fits.
   *
   * @param complete whether what the job lacks will stay missing, and so counts against it
   */
  static @Nullable Overrun ofCost(ResolvedJob job, double mostUsd, boolean complete) {
    Bill bill = Billing.of(job);
    if (!bill.isPriced()) {
      return complete
          ? new Overrun(
              null,
              "the job's cost is not known: " + bill.whyUnknown(),
              "Name a machine type of a known size, or give a GPU's price in"
                  + " "
                  + TeamFile.Kind.PRICES.resource(),
              false)
          : null;
    }
    int fitting = bill.workersWithin(mostUsd);
    if (fitting == 0) {
      Setting size = job.hintsSent().stream().findFirst().orElse(job.get(Keys.MACHINE_TYPE));
      return new Overrun(
          size,
          "even one worker costs about " + Usd.of(bill.usdFor(1)) + " an hour",
          "Use a smaller worker, or smaller disks",
          true);
    }
    return of(
        job,
        fitting,
        complete,
        workers -> ", which cost about " + Usd.of(bill.usdFor(workers)) + " an hour");
  }

  static @Nullable Overrun ofWorkers(ResolvedJob job, int most, boolean complete) {
    return of(job, most, complete, workers -> "");
  }

  private static @Nullable Overrun of(
      ResolvedJob job, int most, boolean complete, IntFunction<String> consequence) {
    Integer workers = Capacity.of(job).workers();
    List<Setting> above = countsAbove(job, most);
    if (workers != null && workers <= most) {
      return null;
    }
    if (!above.isEmpty()) {
      Setting cause = above.get(0);
      return new Overrun(
          cause,
          cause + " allows " + cause.intValue() + " workers" + consequence.apply(cause.intValue()),
          "Write " + Text.series(above.stream().map(count -> lowered(count, most)).toList()),
          true);
    }
    if (!complete) {
      return null;
    }
    return workers == null
        ? new Overrun(
            null,
            "the settings do not tell the number of workers",
            "Add " + Keys.NUM_WORKERS.flag(most) + ", or fewer",
            false)
        : new Overrun(
            null,
            "with no cap the job can grow to " + workers + " workers" + consequence.apply(workers),
            "Add " + Keys.MAX_WORKERS.flag(most),
            true);
  }

  /**
   * Returns the counts that are too high, the cap first. One that only follows from another is left
   * out.
   */
  private static List<Setting> countsAbove(ResolvedJob job, int most) {
    List<Setting> above = new ArrayList<>(BudgetCap.floors(job));
    above.removeIf(count -> count.intValue() <= most);
    Setting cap = job.count(Keys.MAX_WORKERS);
    if (cap != null && cap.intValue() > most && (above.isEmpty() || !cap.derived())) {
      above.add(0, cap);
    }
    return above;
  }

  private static String lowered(Setting count, int most) {
    return count.derived() ? WorkerRules.capOf(count.origin(), most) : count.rewrite(most);
  }
}
