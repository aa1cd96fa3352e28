package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.catalog.Feature;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides how much of the value of one of Beam's options may be printed. Rules and plans get only
 * that much, so none of them can print more.
 *
 * <p>A value is shown up to the point where another flag could have been joined to it.
 */
final class Redaction {
  static final String HIDDEN = "<not shown>";

  private static final String MORE = "...";

  /** More than any name or path that a rule judges may have. */
  private static final int LONGEST = 2000;

  /** The objects and maps that are known to hold no secret. Others carry headers or tokens. */
  private static final Pattern PLAIN_OBJECT =
      Pattern.compile(
          "runner|labels|transformNameMapping|.*(Class|LogLevelOverrides|Period|Timeout)");

  /** The end of the longest start that has no room for a second flag, or for a URL's password. */
  private static final Pattern JOINT =
      Pattern.compile("[=\\s\\h\\v\\p{C}\\u2010-\\u2015\\u2212]|--(?=\\w++[:,;])|://(?=[^/@]*+@)");

  /** Values that people write with spaces. */
  private static final Pattern SPACED =
      Pattern.compile(
          "(?i)-?[0-9][0-9 ,._]{0,20}([KMGTP]i?)?B?|(Intel|AMD|Ampere|Google)( [a-z]+){1,2}");

  private Redaction() {}

  static boolean isSecret(String option, OptionType type) {
    boolean object = type.value() == ValueType.OTHER || type.value() == ValueType.TEXT_MAP;
    return option.equals(Keys.GBEK.option()) || (object && !PLAIN_OBJECT.matcher(option).matches());
  }

  /** Returns what may be shown of an option's whole value. */
  static String of(String option, OptionType type, String value, UserOptions own) {
    if (isSecret(option, type)) {
      return value.isEmpty() ? "" : HIDDEN;
    }
    if (JsonValues.isObject(option, type)) {
      String known = JsonValues.showableStart(option, value, own);
      return known.isEmpty() ? cut(value) : known.length() == value.length() ? known : known + MORE;
    }
    if (!Key.of(option).isEntry()) {
      return cut(value);
    }
    StringJoiner shown = new StringJoiner(",");
    for (String item : value.substring(0, Math.min(value.length(), LONGEST)).split(",", -1)) {
      String entry = ofEntry(item, own);
      shown.add(entry);
      if (!entry.equals(item)) {
        break;
      }
    }
    return shown.toString();
  }

  /** Returns what may be shown of one experiment, service option, hint or waiver. */
  static String ofEntry(String item, UserOptions own) {
    int equals = item.indexOf('=');
    String name = equals < 0 ? item : item.substring(0, equals);
    if (name.strip().startsWith("-") || own.byName().containsKey(name.strip())) {
      return MORE;
    }
    if (equals < 0 || !cut(name).equals(name)) {
      return cut(item);
    }
    String value = item.substring(equals + 1);
    boolean known = Feature.named(name) != null || Hints.isMeantAsHint(name);
    return name + "=" + (known || value.isEmpty() ? cut(value) : MORE);
  }

  /** Returns the text up to its first possible joint. That stays, so that rules still see it. */
  static String cut(String text) {
    String start = text.length() > LONGEST ? text.substring(0, LONGEST) : text;
    Matcher joint = JOINT.matcher(start);
    if (!joint.find() || SPACED.matcher(Values.unquoted(start)).matches()) {
      return start.length() == text.length() ? text : start + MORE;
    }
    return text.substring(0, joint.end()) + (joint.end() == text.length() ? "" : MORE);
  }
}
