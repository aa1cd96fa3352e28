package io.github.dataflowintent.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.engine.catalog.Rate;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.price.Charge;
import io.github.dataflowintent.engine.price.Item;
import io.github.dataflowintent.engine.price.Quote;
import io.github.dataflowintent.engine.price.Shuffle;
import io.github.dataflowintent.engine.price.Usd;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;

/** A plan's cost as people read it, at a terminal or on a page. */
public record CostWords(CostPlan cost) {
  private static final int EXAMPLE_SHUFFLE_GIB = 1000;

  /** Returns the figures that matter most. */
  public String headline() {
    Bill bill = cost.bill();
    if (!bill.isKnown()) {
      return "Not known: "
          + bill.whyUnknown()
          + "."
          + (bill.isPriced() ? " Each costs " + bill.claim(bill.usdPerWorker()) + " an hour." : "");
    }
    Double month = cost.usdPerMonth();
    CostPlan.Run run = cost.run();
    return "Workers and disks cost "
        + bill.claim(bill.usdPerHour())
        + " an hour with "
        + Text.count(requireNonNull(bill.workers()), "worker")
        + (month == null ? "." : ", or " + bill.claim(month) + " a month.")
        + (run == null
            ? ""
            : " A run that is stopped after "
                + run.length()
                + " costs about "
                + Usd.of(run.usd())
                + ", with "
                + CostPlan.LATE_MINUTES
                + " minutes more for the stop, which comes late.");
  }

  /** Returns a heading, a row for each part and one for their sum; or nothing, without a price. */
  List<List<String>> table() {
    Bill bill = cost.bill();
    if (!bill.isPriced()) {
      return List.of();
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("An hour of", "1 worker", workers -> Text.count(workers, "worker")));
    for (Charge charge : bill.charges()) {
      rows.add(
          row(
              charge.what(),
              Usd.of(charge.usdPerWorker().doubleValue()),
              workers -> Usd.of(charge.usdFor(workers).doubleValue())));
    }
    DoubleFunction<String> sum = bill.isCeiling() ? Usd::roundedUp : Usd::of;
    rows.add(
        row("in all", sum.apply(bill.usdPerWorker()), workers -> sum.apply(bill.usdPerHour())));
    return rows;
  }

  private List<String> row(String what, String forOne, IntFunction<String> forPool) {
    Integer workers = cost.bill().workers();
    return workers == null || workers == 1
        ? List.of(what, forOne)
        : List.of(what, forOne, forPool.apply(workers));
  }

  public static String estimate(Bill bill) {
    return "This is an estimate: " + String.join("; ", bill.doubts()) + ".";
  }

  /** Returns what the figures rest on, and what they leave out. */
  List<String> remarks() {
    Bill bill = cost.bill();
    List<String> remarks = new ArrayList<>();
    if (bill.isPriced() && !bill.doubts().isEmpty()) {
      remarks.add(estimate(bill));
    }
    if (cost.saving() != null) {
      remarks.add(cost.saving().sentence());
    }
    remarks.add(
        "Left out: "
            + cost.leftOut().stream().map(service -> words(service) + "; ").collect(joining())
            + "other services, such as Pub/Sub, BigQuery and Cloud Storage; network traffic.");
    if (bill.isPriced()) {
      remarks.add(sources());
    }
    return remarks;
  }

  private static String words(Quote service) {
    String price = service.item().words() + ", at " + service;
    return service.item().equals(Item.SHUFFLE)
        ? price
            + ", which makes "
            + Usd.of(service.rate().usd().doubleValue() * Shuffle.billableGib(EXAMPLE_SHUFFLE_GIB))
            + " for a job that shuffles "
            + EXAMPLE_SHUFFLE_GIB
            + " GiB"
        : price;
  }

  private String sources() {
    Map<String, Set<String>> datesBySource = new TreeMap<>();
    for (Charge charge : cost.bill().charges()) {
      Rate rate = charge.rate();
      datesBySource
          .computeIfAbsent(
              requireNonNullElse(rate.file(), "Google's list for " + rate.region()),
              unused -> new TreeSet<>())
          .add(rate.date().isEmpty() ? "an unknown date" : rate.date());
    }
    return datesBySource.entrySet().stream()
        .map(source -> source.getKey() + ", as of " + Text.series(List.copyOf(source.getValue())))
        .collect(joining(", and from ", "Prices are from ", "."));
  }
}
