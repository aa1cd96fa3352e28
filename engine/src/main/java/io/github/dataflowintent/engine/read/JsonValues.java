package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Beam's options that take a JSON object. Its parser reads one, and drops whatever follows. */
final class JsonValues {
  static final List<String> LOG_LEVELS = List.of("OFF", "ERROR", "WARN", "INFO", "DEBUG", "TRACE");

  private static final List<String> FREE_FORM =
      List.of("profilingAgentConfiguration", "gcsCustomAuditEntries", "googleApiTrace");

  /** A pair in gcloud's {@code a=b,c=d}, or in JSON whose quotes a shell ate. */
  private static final Pattern LOOSE_PAIR =
      Pattern.compile(
          "[{'\"]{0,3}([\\w$][\\w.$-]*+)['\"]?[=:]['\"]?[\\w.]*+(?:-\\w++){0,60}['\"}]{0,3}");

  private static final Pattern LEVEL =
      Pattern.compile("(?i):\"(" + String.join("|", LOG_LEVELS) + ")\"");

  private JsonValues() {}

  static boolean isObject(String option, OptionType type) {
    return type.value() == ValueType.TEXT_MAP || hasLogLevels(option) || FREE_FORM.contains(option);
  }

  static boolean hasLogLevels(String option) {
    return option.endsWith("LogLevelOverrides");
  }

  /** Returns the JSON object that the value starts with, or else an empty text. */
  static String leadingObject(String option, String value) {
    String object = value.substring(0, closingBrace(value) + 1);
    boolean wellFormed =
        FREE_FORM.contains(option) ? Json.isObject(object) : Json.textMap(object) != null;
    return wellFormed ? object : "";
  }

  private static int closingBrace(String value) {
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      i += quoted && c == '\\' ? 1 : 0;
      quoted ^= c == '"';
      depth += !quoted && c == '{' ? 1 : 0;
      if (!quoted && c == '}' && --depth == 0) {
        return i;
      }
    }
    return -1;
  }

  /** Returns the start of the value that is certainly the option's own. */
  static String showableStart(String option, String value, UserOptions own) {
    String object = leadingObject(option, value);
    if (!object.isEmpty() || value.length() > Text.LONGEST_QUOTE) {
      return object;
    }
    for (String pair : value.split(", ?", -1)) {
      Matcher loose = LOOSE_PAIR.matcher(pair.replace("\": \"", "\":\""));
      if (!loose.matches() || own.byName().containsKey(loose.group(1))) {
        return "";
      }
    }
    return value;
  }

  /** Returns the JSON with its log levels, if it has any, in upper case. */
  static String withLevelsCorrected(String option, String json) {
    return hasLogLevels(option)
        ? LEVEL.matcher(json).replaceAll(level -> level.group().toUpperCase(Locale.ROOT))
        : json;
  }

  /** Returns a level in the object that Beam does not have, if there is one. */
  static @Nullable String unknownLevel(String option, String object) {
    if (!hasLogLevels(option)) {
      return null;
    }
    for (String level : requireNonNull(Json.textMap(object)).values()) {
      boolean alias = level.equals("WARNING") && option.startsWith("sdkHarness");
      if (!alias && !LOG_LEVELS.contains(level)) {
        return level;
      }
    }
    return null;
  }
}
