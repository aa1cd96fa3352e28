package io.github.dataflowintent.engine.price;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Amounts of money in words, the same in every locale. */
public final class Usd {
  /**
   * Spreadsheets write a small number with an exponent. A comma could mean two things, so it is
   * refused.
   */
  private static final Pattern AMOUNT =
      Pattern.compile(
          "\\$? ?((?:[0-9]{1,9}\\.?[0-9]{0,25}|\\.[0-9]{1,25})(?:[eE][-+]?[0-9]{1,2})?)");

  private Usd() {}

  /** Returns the amount that the text gives, if it gives one above zero. */
  public static @Nullable BigDecimal parse(String text) {
    Matcher amount = AMOUNT.matcher(text);
    BigDecimal usd = amount.matches() ? new BigDecimal(amount.group(1)) : BigDecimal.ZERO;
    return usd.signum() > 0 ? usd : null;
  }

  /** Returns an amount to the cent, and a small one to three digits, so that none reads as zero. */
  public static String of(double usd) {
    return rounded(usd, RoundingMode.HALF_UP);
  }

  /** Does the same for a bound, which rounding must not break. */
  public static String roundedUp(double usd) {
    return rounded(usd, RoundingMode.UP);
  }

  /** Returns a rate or a limit with every digit that it has. */
  public static String exactly(BigDecimal usd) {
    BigDecimal plain = usd.stripTrailingZeros();
    return String.format(Locale.ROOT, "$%,." + Math.max(2, plain.scale()) + "f", plain);
  }

  private static String rounded(double usd, RoundingMode mode) {
    // A product of doubles can be a hair above a whole cent.
    BigDecimal amount = BigDecimal.valueOf(usd).round(new MathContext(12));
    return exactly(usd < 1 ? amount.round(new MathContext(3, mode)) : amount.setScale(2, mode));
  }
}
