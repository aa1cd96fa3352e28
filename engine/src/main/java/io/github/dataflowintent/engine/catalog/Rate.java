package io.github.dataflowintent.engine.catalog;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one unit of something costs in one region.
 *
 * @param sure whether a bound may rest on it
 * @param date when it was last seen, as its file writes that; empty if the file does not say
 * @param file the team's file that gives it; null for a list price
 */
public record Rate(
    String region, String item, BigDecimal usd, boolean sure, String date, @Nullable String file) {
  private static final Map<String, Rate> LISTED = new HashMap<>();

  static {
    for (List<String> row : Table.rows("prices.tsv")) {
      Rate rate =
          new Rate(
              row.get(0),
              row.get(1),
              new BigDecimal(row.get(2)),
              row.get(3).equals("SURE"),
              row.get(4).equals("-") ? "" : row.get(4),
              null);
      LISTED.put(keyOf(rate.region, rate.item), rate);
    }
  }

  /** Returns the list price, if the catalogue has one. */
  public static @Nullable Rate listed(String region, String item) {
    return LISTED.get(keyOf(region, item));
  }

  public static String keyOf(String region, String item) {
    return region + " " + item;
  }
}
