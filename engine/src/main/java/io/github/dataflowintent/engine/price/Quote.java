package io.github.dataflowintent.engine.price;

import io.github.dataflowintent.engine.catalog.Rate;

/** An item with its rate. It prints as the price of one unit. */
public record Quote(Item item, Rate rate) {
  @Override
  public String toString() {
    return "about " + Usd.exactly(rate.usd()) + " a " + item.unit();
  }
}
