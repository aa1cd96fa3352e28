package io.github.dataflowintent.engine.model;

import java.util.List;

/**
 * The type of an option.
 *
 * @param value the type of the value, or of each element of a list
 * @param list whether commas separate elements, and repeating the flag adds more
 * @param choices an enum's constants
 */
public record OptionType(ValueType value, boolean list, List<String> choices) {
  public OptionType {
    choices = List.copyOf(choices);
  }

  public static OptionType of(ValueType value) {
    return new OptionType(value, false, List.of());
  }

  public static OptionType choice(List<String> choices) {
    return new OptionType(ValueType.CHOICE, false, choices);
  }

  /**
   * Returns the type of a collection of this. Beam reads one of other objects as a single JSON
   * value.
   */
  public OptionType inList() {
    return list || value == ValueType.OTHER
        ? of(ValueType.OTHER)
        : new OptionType(value, true, choices);
  }
}
