package io.github.dataflowintent.engine.model;

/** The value of one attribute of a declaration; for an array, one element. */
public record AttributeValue<T>(String attribute, T value, Origin origin) implements HasOrigin {
  /** Returns whether the value can be acted on: not blank, and not a number of zero or less. */
  public boolean isUsable() {
    if (value instanceof Number number) {
      return number.doubleValue() > 0 && Double.isFinite(number.doubleValue());
    }
    return !value.toString().isBlank();
  }

  @Override
  public String toString() {
    return origin.toString();
  }
}
