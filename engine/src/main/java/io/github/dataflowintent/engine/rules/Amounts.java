package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.price.Charge;
import io.github.dataflowintent.engine.price.Usd;
import io.github.dataflowintent.engine.resolve.Billing;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import java.util.Locale;

/**
 * The money in findings. Each phrase fits one sentence, and is left out where there is no price.
 */
final class Amounts {
  private Amounts() {}

  static String ofLargestPool(ResolvedJob job) {
    Bill bill = Billing.of(job);
    if (!bill.isKnown()) {
      return "";
    }
    return ", which cost "
        + bill.claim(bill.usdPerHour())
        + " an hour"
        + (job.streaming() == null
            ? ""
            : " or " + bill.claim(bill.usdPerHour() * Bill.HOURS_IN_A_MONTH) + " a month");
  }

  /** For a stream without Streaming Engine, whose disks always have a price. */
  static String ofDataDisks(ResolvedJob job) {
    Bill bill = Billing.of(job);
    Charge disk =
        bill.charges().stream()
            .filter(charge -> charge.part() == Charge.Part.DATA_DISKS)
            .findFirst()
            .orElseThrow();
    int disks = Math.max(disk.held(), requireNonNullElse(bill.workers(), 1));
    double usd = disk.usdFor(disks).doubleValue();
    return String.format(
        Locale.ROOT,
        "about %s an hour, or %s a month, for %s of %s GB",
        Usd.of(usd),
        Usd.of(usd * Bill.HOURS_IN_A_MONTH),
        bill.workers() == null ? "each disk" : Text.count(disks, "disk"),
        Text.number(disk.quantity()));
  }

  static String ofHintedWorker(ResolvedJob job, List<Setting> hints) {
    double hinted = Billing.forStep(job, hints).usdPerWorker();
    double plain = Billing.forStep(job, List.of()).usdPerWorker();
    return Double.isFinite(hinted) && hinted > plain
        ? ", at about " + Usd.of(hinted) + " an hour each in place of " + Usd.of(plain)
        : "";
  }
}
