package io.github.dataflowintent.engine.price;

import io.github.dataflowintent.engine.catalog.Rate;
import org.jspecify.annotations.Nullable;

/** The rates that a job is priced at. */
public record Prices() {
  /** The only region with a rate for everything. No known one is cheaper. */
  public static final String USUAL_REGION = "us-central1";

  public static final Prices LIST = new Prices();

  /** Returns the region's rate, or else that of the usual region, or null. */
  public @Nullable Rate of(Item item, String region) {
    Rate own = Rate.listed(region, item.id());
    return own != null ? own : Rate.listed(USUAL_REGION, item.id());
  }
}
