package io.github.dataflowintent.engine.price;

import io.github.dataflowintent.engine.model.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the largest pool of a job costs in an hour.
 *
 * @param workers null if the settings do not tell
 * @param doubts why the figures are only an estimate, each as a clause
 * @param gaps why a worker has no price at all, each as a clause
 */
public record Bill(
    @Nullable Integer workers, List<Charge> charges, List<String> doubts, List<String> gaps) {
  /** As in Google's own examples. */
  public static final int HOURS_IN_A_MONTH = 730;

  public Bill {
    charges = List.copyOf(charges);
    doubts = List.copyOf(doubts);
    gaps = List.copyOf(gaps);
  }

  public static Bill unknown(String why) {
    return new Bill(null, List.of(), List.of(), List.of(why));
  }

  public Bill plusDoubt(String doubt) {
    return new Bill(
        workers, charges, Stream.concat(doubts.stream(), Stream.of(doubt)).toList(), gaps);
  }

  /** Returns whether a worker has a price. */
  public boolean isPriced() {
    return gaps.isEmpty();
  }

  /** Returns whether the pool has one too. */
  public boolean isKnown() {
    return isPriced() && workers != null;
  }

  public boolean isCeiling() {
    return isKnown() && doubts.isEmpty();
  }

  /** Returns why the pool has no price, as a clause. */
  public String whyUnknown() {
    return isPriced() ? "the settings do not tell the number of workers" : String.join("; ", gaps);
  }

  /** Returns the cost of one worker. It is infinite without a price, so that it fits no limit. */
  public double usdPerWorker() {
    return sum(Charge::usdPerWorker);
  }

  /** Returns the cost of the largest pool, which is infinite if it is not known. */
  public double usdPerHour() {
    Integer count = workers;
    return count == null ? Double.POSITIVE_INFINITY : sum(charge -> charge.usdFor(count));
  }

  /** Returns the cost of a pool whose cap is this count too. */
  public double usdFor(int count) {
    return sum(charge -> charge.usdPerWorker().multiply(BigDecimal.valueOf(count)));
  }

  /** Returns a worker's size in words. */
  public String worker() {
    return Text.series(
        charges.stream()
            .filter(
                charge ->
                    charge.part() != Charge.Part.DISKS && charge.part() != Charge.Part.DATA_DISKS)
            .map(Charge::what)
            .toList());
  }

  /** Sums exactly, so that a limit that is a whole number of workers holds them all. */
  private double sum(Function<Charge, BigDecimal> amount) {
    return isPriced()
        ? charges.stream().map(amount).reduce(BigDecimal.ZERO, BigDecimal::add).doubleValue()
        : Double.POSITIVE_INFINITY;
  }

  /** Returns the most workers that cost no more than this in an hour, which may be none. */
  public int workersWithin(double usd) {
    int fitting = 0;
    for (int step = 1 << 30; step > 0; step /= 2) {
      fitting += usdFor(fitting + step) <= usd ? step : 0;
    }
    return fitting;
  }

  /** Returns an amount that follows from this bill as "at most $5.00", or else as "about $5.00". */
  public String claim(double usd) {
    return isPriced() && doubts.isEmpty()
        ? "at most " + Usd.roundedUp(usd)
        : "about " + Usd.of(usd);
  }
}
