package io.github.dataflowintent.engine.price;

import io.github.dataflowintent.engine.catalog.Rate;
import java.math.BigDecimal;

/**
 * One thing that each worker is billed for by the hour.
 *
 * @param what how much of it a worker has, in words
 * @param held how many workers' worth is paid for even in a smaller pool
 */
public record Charge(Part part, String what, double quantity, Item item, Rate rate, int held) {
  /** The parts of a bill. */
  public enum Part {
    VCPUS,
    MEMORY,
    DCUS,
    GPUS,
    DISKS,
    DATA_DISKS
  }

  public BigDecimal usdPerWorker() {
    return rate.usd().multiply(BigDecimal.valueOf(quantity));
  }

  public BigDecimal usdFor(int workers) {
    return usdPerWorker().multiply(BigDecimal.valueOf(Math.max(workers, held)));
  }
}
