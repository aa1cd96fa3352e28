package io.github.dataflowintent.engine.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory as the {@code min_ram} hint writes them. */
public final class Memory {
  private static final Pattern AMOUNT =
      Pattern.compile("([0-9]{1,19}(?:\\.[0-9]{1,9})?|\\.[0-9]{1,9}) ?(?:([KMGTP])(i?))?B");
  private static final double BYTES_PER_GB = 1e9;

  private Memory() {}

  /** Returns the amount in GB of 10^9 bytes, or zero unless the whole text is an amount. */
  public static double gigabytes(String text) {
    Matcher amount = AMOUNT.matcher(text);
    if (!amount.matches()) {
      return 0;
    }
    int power = amount.group(2) == null ? 0 : "KMGTP".indexOf(amount.group(2)) + 1;
    double unit = Math.pow("i".equals(amount.group(3)) ? 1024 : 1000, power);
    return Double.parseDouble(amount.group(1)) * unit / BYTES_PER_GB;
  }
}
