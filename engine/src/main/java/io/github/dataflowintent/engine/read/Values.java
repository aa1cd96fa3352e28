package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks text against an option's type, and guesses what a malformed value was meant to be. */
final class Values {
  private Values() {}

  /** Returns the value as Beam reads it without surprise, or null if it is not of the type. */
  static @Nullable String clean(OptionType type, String value) {
    try {
      return switch (type.value()) {
        case TEXT, OTHER -> value;
        case BOOLEAN ->
            value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")
                ? Text.lower(value)
                : null;
        case INT -> Integer.toString(Integer.parseInt(value));
        case LONG -> Long.toString(Long.parseLong(value));
        case DECIMAL -> Double.isNaN(Double.parseDouble(value)) ? null : value;
        case CHOICE -> type.choices().contains(value) ? value : null;
        case TEXT_MAP -> Json.textMap(value) == null ? null : value;
      };
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  /** Returns whether Beam's parser would refuse the text. It has some odd readings of its own. */
  static boolean beamRefuses(OptionType type, String text) {
    String odd =
        type.value() == ValueType.CHOICE
            ? "[0-9]+"
            : type.value() == ValueType.DECIMAL ? "null|NaN|-?INF" : "null";
    return clean(type, text.strip()) == null && !text.strip().matches(odd);
  }

  /** Returns what a value of the type looks like, to follow "is not". */
  static String expected(OptionType type) {
    return switch (type.value()) {
      case TEXT, OTHER -> "text";
      case BOOLEAN -> "true or false";
      case INT -> "a whole number in plain digits, up to " + Integer.MAX_VALUE;
      case LONG -> "a whole number in plain digits";
      case DECIMAL -> "a number";
      case CHOICE -> "one of " + Text.list(type.choices());
      case TEXT_MAP ->
          "a JSON object of strings; a shell, Maven and Gradle each need single quotes around it";
    };
  }

  /** Returns the well-formed value nearest to what was typed, or a placeholder. */
  static String closest(OptionType type, String typed) {
    String value = Text.excerpt(unquoted(typed.strip()));
    String clean = value.isEmpty() ? null : clean(type, value);
    if (clean != null) {
      return clean;
    }
    String guess =
        switch (type.value()) {
          case BOOLEAN ->
              List.of("no", "n", "0", "off").contains(Text.lower(value)) ? "false" : "true";
          case INT, LONG ->
              clean(type, value.replaceAll("[,_ ](?=[0-9]{3})|\\.0*$|(?i) ?GB?$", ""));
          case CHOICE -> closestChoice(type.choices(), value);
          case TEXT_MAP -> asJson(value);
          case TEXT, OTHER, DECIMAL -> null;
        };
    return guess == null ? "<value>" : guess;
  }

  /** Returns the value without quotes that a shell should have removed. */
  static String unquoted(String value) {
    String quotes = "\"'“”‘’";
    boolean quoted =
        value.length() >= 2
            && quotes.indexOf(value.charAt(0)) >= 0
            && quotes.indexOf(value.charAt(value.length() - 1)) >= 0;
    return quoted ? value.substring(1, value.length() - 1) : value;
  }

  private static @Nullable String closestChoice(List<String> choices, String value) {
    for (String choice : choices) {
      // The REST API puts a prefix on each, as in FLEXRS_COST_OPTIMIZED.
      if (Text.squash(value).endsWith(Text.squash(choice))) {
        return choice;
      }
    }
    return Text.nearest(value, choices);
  }

  /** Rewrites gcloud's {@code a=b,c=d}, or JSON whose quotes a shell ate, as JSON. */
  private static String asJson(String value) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : value.replaceAll("[{}'\"]", "").split(",", -1)) {
      String[] parts = pair.split("[=:]", 2);
      if (parts.length < 2) {
        return Json.object(Map.of("key", "value"));
      }
      pairs.put(parts[0].strip(), parts[1].strip());
    }
    return Json.object(pairs);
  }
}
