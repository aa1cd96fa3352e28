package io.github.dataflowintent.engine.price;

/** Dataflow Shuffle's discounts on volume. */
public final class Shuffle {
  private static final double QUARTER_PRICE_GIB = 250;
  private static final double HALF_PRICE_GIB = 5120;

  private Shuffle() {}

  /** Returns how much of what one job shuffles is billed. */
  public static double billableGib(double gib) {
    double first = Math.min(gib, QUARTER_PRICE_GIB);
    double next = Math.min(gib, HALF_PRICE_GIB) - first;
    return first / 4 + next / 2 + (gib - first - next);
  }
}
