package io.github.dataflowintent.engine.price;

import io.github.dataflowintent.engine.catalog.Rate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rates that a job is priced at.
 *
 * @param own the team's, which replace list prices
 */
public record Prices(Map<String, Rate> own) {
  /** The only region with a rate for everything. No known one is cheaper. */
  public static final String USUAL_REGION = "us-central1";

  public Prices {
    own = Map.copyOf(own);
  }

  /**
   * Of two rates for one thing, the higher counts: the order of a class path differs between tools.
   */
  public static Prices with(List<Rate> rates) {
    Map<String, Rate> own = new HashMap<>();
    for (Rate rate : rates) {
      own.merge(
          Rate.keyOf(rate.region(), rate.item()),
          rate,
          BinaryOperator.maxBy(Comparator.comparing(Rate::usd)));
    }
    return new Prices(own);
  }

  /** Returns the region's rate, or else that of the usual region, or null. */
  public @Nullable Rate of(Item item, String region) {
    Rate there = in(region, item);
    return there != null ? there : in(USUAL_REGION, item);
  }

  private @Nullable Rate in(String region, Item item) {
    Rate teams = own.get(Rate.keyOf(region, item.id()));
    return teams != null ? teams : Rate.listed(region, item.id());
  }
}
