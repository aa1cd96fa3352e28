package io.github.dataflowintent.engine.deploy;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.Json;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one tool writes a value, so that findings quote the user's text and fixes can be pasted into
 * it.
 */
record Spelling(LaunchFormat format) {
  /**
   * A Java flag in a fix, up to the punctuation after it. One in quotes is part of an annotation.
   */
  private static final Pattern JAVA_FLAG =
      Pattern.compile("(?<= )--(\\w++)(?:=(\\{[^}]*+}|(?:<[^>]*+>|[^\\s<])*?))?(?=[.,;]?(?: |$))");

  Origin field(String name, String value) {
    String quote = value.matches("-?[0-9]+|true|false") ? "" : "\"";
    return format.isGcloud() ? Origin.flag(name, value) : origin(lead(name) + quote, value, quote);
  }

  Origin item(String list, String value) {
    return format.isGcloud() ? Origin.flag(list, value) : origin(lead(list) + "[\"", value, "\"]");
  }

  Origin entry(String map, String key, String value) {
    String shown = Text.excerpt(key);
    return format.isGcloud()
        ? Origin.flag(map + "=" + shown, value)
        : format.isTerraform()
            ? origin(lead(map) + "{ " + lead(shown) + "\"", value, "\" }")
            : origin(lead(map) + "{" + lead(shown) + "\"", value, "\"}");
  }

  /**
   * Returns a field that holds one of the tool's own words, in which no value of Beam's can be put.
   */
  Origin word(String name, String word) {
    return Origin.of(
        Channel.FLAG,
        format.isGcloud() && word.equals("true") ? name(name) : field(name, word).toString());
  }

  String name(String field) {
    return format.isGcloud() ? "--" + field : field;
  }

  private String lead(String name) {
    return format.isTerraform()
        ? name + " = "
        : "\"" + name.replaceFirst("^environment\\.", "") + "\": ";
  }

  private static Origin origin(String before, String value, String after) {
    return new Origin(Channel.FLAG, before, value, after, null);
  }

  /** Rewrites the flags in a fix, which rules give as Java's, as this tool takes them. */
  Finding respell(Finding finding) {
    String fix =
        JAVA_FLAG
            .matcher(finding.fix())
            .replaceAll(flag -> Matcher.quoteReplacement(respell(flag)));
    return finding.worded(finding.message(), fix);
  }

  private String respell(MatchResult flag) {
    String option = flag.group(1);
    String value = flag.group(2);
    if (value == null || (format.isGcloud() && LaunchField.allIn(format).containsKey(option))) {
      return flag.group();
    }
    // A template's launch takes service options as experiments.
    LaunchField field =
        LaunchField.setting(option.equals(Key.SERVICE_OPTIONS) ? Key.EXPERIMENTS : option);
    String name = field == null ? null : field.nameIn(format);
    // A request's region may have come from its URL.
    boolean elsewhere = field == LaunchField.REGION && format == LaunchFormat.REQUEST_CLASSIC;
    String inField =
        field == null || name == null || elsewhere ? null : inField(field, name, value);
    if (inField != null) {
      return inField;
    }
    if (field == LaunchField.REGION || field == LaunchField.JOB_NAME) {
      return "the " + (field == LaunchField.REGION ? "region " : "job name ") + value;
    }
    String options = LaunchField.PIPELINE_OPTIONS.nameIn(format);
    return (options != null && BeamOptions.type(option) != null
            ? item(options, option + "=" + value)
            : entry(requireNonNull(LaunchField.PARAMETERS.nameIn(format)), option, value))
        .toString();
  }

  private @Nullable String inField(LaunchField field, String name, String value) {
    Map<String, String> words = field.wordsIn(format);
    Map<String, String> entries = Json.textMap(value);
    if (!words.isEmpty()) {
      return words.containsKey(value) ? word(name, words.get(value)).toString() : null;
    }
    if (entries != null) {
      return Text.series(
          entries.entrySet().stream()
              .map(entry -> entry(name, entry.getKey(), entry.getValue()).toString())
              .toList());
    }
    return (field == LaunchField.EXPERIMENTS ? item(name, value) : field(name, value)).toString();
  }
}
