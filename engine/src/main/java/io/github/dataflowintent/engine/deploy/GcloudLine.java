package io.github.dataflowintent.engine.deploy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code gcloud dataflow flex-template run} and {@code jobs run}, and finds what gcloud
 * itself would refuse.
 */
final class GcloudLine {
  /** Flags that say nothing about the job, with a value and without one. */
  private static final Set<String> IDLE =
      Set.of(
          "access-token-file",
          "account",
          "billing-project",
          "configuration",
          "flatten",
          "format",
          "http-timeout",
          "impersonate-service-account",
          "launcher-vm-timeout-secs",
          "trace-token",
          "verbosity");

  private static final Pattern IDLE_SWITCH =
      Pattern.compile("-q|--(no-)?(quiet|log-http|user-output-enabled)(=.*)?");

  private static final Pattern FLAG =
      Pattern.compile("--([\\w-]{1,100}+)(?:=(.*))?", Pattern.DOTALL);
  private static final Pattern NO_VALUE = Pattern.compile("-[-a-zA-Z][^ ]*");
  private static final Set<LaunchField> SWITCHES =
      EnumSet.of(LaunchField.STREAMING_ENGINE, LaunchField.PUBLIC_IPS, LaunchField.UPDATE);
  private static final Set<LaunchField> NEVER_EMPTY =
      EnumSet.of(
          LaunchField.TEMP_LOCATION, LaunchField.STAGING_LOCATION, LaunchField.SERVICE_ACCOUNT);

  private static final Set<LaunchField> PLACES =
      EnumSet.of(LaunchField.WORKER_ZONE, LaunchField.ZONE, LaunchField.WORKER_REGION);

  private final LaunchFormat format;
  private final Map<String, LaunchField> known;
  private final TemplateFields fields;
  private final Deque<String> words;

  /** Of a flag that is repeated, gcloud takes the last. */
  private final Map<LaunchField, String> values = new EnumMap<>(LaunchField.class);

  private final Map<LaunchField, Set<String>> keys = new EnumMap<>(LaunchField.class);

  private final List<String> positionals = new ArrayList<>();
  private String lastFlag = "run";
  private boolean saysWhetherItUpdates;

  private GcloudLine(LaunchFormat format, Deque<String> words) {
    this.format = format;
    this.known = LaunchField.allIn(format);
    this.fields = new TemplateFields(format);
    this.words = words;
  }

  /** Reads the words after {@code gcloud}. */
  static Deployment read(List<String> line) {
    Deque<String> words = new ArrayDeque<>(line);
    List<String> command = new ArrayList<>();
    List<String> globalFlags = new ArrayList<>();
    while (!words.isEmpty() && !command.contains("run")) {
      String word = words.pop();
      (word.startsWith("-") ? globalFlags : command).add(word);
      if (word.startsWith("--")
          && (IDLE.contains(word.substring(2)) || word.equals("--project"))
          && !words.isEmpty()) {
        globalFlags.add(words.pop());
      }
    }
    LaunchFormat format =
        switch (String.join(" ", command).replaceFirst("^(alpha|beta) ", "")) {
          case "dataflow flex-template run" -> LaunchFormat.GCLOUD_FLEX;
          case "dataflow jobs run" -> LaunchFormat.GCLOUD_CLASSIC;
          default ->
              throw new UnreadableException(
                  "Of gcloud's commands, only dataflow flex-template run and dataflow jobs run can"
                      + " be read.");
        };
    globalFlags.addAll(words);
    return new GcloudLine(format, new ArrayDeque<>(globalFlags)).readFlags();
  }

  private Deployment readFlags() {
    while (!words.isEmpty()) {
      String word = words.pop();
      Matcher flag = FLAG.matcher(word);
      if (IDLE_SWITCH.matcher(word).matches()) {
        continue;
      }
      if (flag.matches()) {
        readFlag(flag.group(1), flag.group(2));
      } else {
        readPositional(word);
      }
    }
    requireWhatGcloudDoes();
    values.forEach((field, value) -> fields.add(source(field), value));

    if (!values.containsKey(LaunchField.REGION)) {
      fields.addImplied(RawSetting.GCLOUDS_REGION, null);
    }
    // Of several words, any may be a piece of a secret.
    String name = positionals.size() == 1 ? positionals.get(0) : null;
    if (name != null) {
      fields.addImplied(
          new RawSetting(
              Keys.JOB_NAME, name, new Origin(Channel.FLAG, "the job name ", name, "", null)),
          null);
    }
    return fields.deployment(
        name != null && name.matches("[\\w.-]+") ? name : Deployment.NAMELESS, null);
  }

  private void readPositional(String word) {
    positionals.add(word);
    if (positionals.size() == 2) {
      fields.refuse(
          "gcloud takes one job name, but "
              + (word.isBlank() ? "an empty word" : "another word")
              + " follows "
              + lastFlag
              + ".",
          "Quote any value that holds a space, and leave nothing after the backslash that ends a"
              + " line or before the rest of a list.");
    }
  }

  private void readFlag(String name, @Nullable String attached) {
    LaunchField field = known.get(name);
    LaunchField negated = name.startsWith("no-") ? known.get(name.substring("no-".length())) : null;
    if (name.equals("flags-file")) {
      throw new UnreadableException(
          "The flags in gcloud's --flags-file cannot be read. Give them on the command line.");
    }
    if (SWITCHES.contains(field) || SWITCHES.contains(negated)) {
      readSwitch(requireNonNullElse(field, negated), name, attached);
    } else {
      String value =
          attached != null || words.isEmpty() || NO_VALUE.matcher(words.element()).matches()
              ? attached
              : words.pop();
      if (field == null && !IDLE.contains(name)) {
        fields.refuseName(name);
      } else if (value == null || (value.isEmpty() && refusesEmpty(field))) {
        fields.refuse(
            "--" + name + " has no value, as an unset variable leaves it.",
            "Give it one, or remove it.");
      } else if (field != null && (field.isList() || field.isMap())) {
        readList(field, value);
      } else if (field != null) {
        values.put(field, value);
      }
    }
    lastFlag = "--" + name;
  }

  private boolean refusesEmpty(@Nullable LaunchField field) {
    return NEVER_EMPTY.contains(field) || (format.isClassic() && PLACES.contains(field));
  }

  private void readSwitch(LaunchField field, String name, @Nullable String attached) {
    if (attached != null) {
      fields.refuse(
          "gcloud takes no value for --" + name + ".", "Write the flag alone, or leave it out.");
    }
    saysWhetherItUpdates |= field == LaunchField.UPDATE;
    values.compute(field, (unused, earlier) -> name.startsWith("no-") ? null : "true");
  }

  private void readList(LaunchField field, String text) {
    String flag = "--" + field.nameIn(format);
    boolean isMap = field.isMap();
    List<String> items = GcloudLists.items(text);
    Map<String, String> entries = items != null && isMap ? GcloudLists.entries(items) : Map.of();
    if (items == null || entries == null) {
      fields.refuse(
          "gcloud cannot split "
              + flag
              + " into "
              + (isMap ? "name=value pairs" : "items")
              + ". It splits at every comma, inside a value too.",
          "Start the list with another delimiter between carets, as in ^~^a=1,2~b=3.");
      fields.addUnknown(source(field), null, "cannot be split");
      return;
    }
    Set<String> seen = keys.computeIfAbsent(field, unused -> new HashSet<>());
    int expected = seen.size() + (isMap ? entries.size() : items.size());
    seen.addAll(isMap ? entries.keySet() : items);
    if (seen.size() < expected) {
      fields.refuse(
          "gcloud refuses "
              + (isMap ? "a name" : "an item")
              + " that is given twice in "
              + flag
              + ".",
          "Keep one of them.");
    }
    if (!isMap) {
      items.forEach(item -> fields.add(source(field), item));
    } else {
      fields.addEntries(source(field), entries);
    }
  }

  private void requireWhatGcloudDoes() {
    if (positionals.isEmpty()) {
      fields.refuse("gcloud needs the job's name.", "Put it after run.");
    }
    if (!values.containsKey(LaunchField.TEMPLATE_FILE)) {
      fields.refuse(
          "gcloud needs --" + LaunchField.TEMPLATE_FILE.nameIn(format) + ".",
          "Add it, with the template's path on Cloud Storage.");
    }
    if (keys.containsKey(LaunchField.RENAMES) && !saysWhetherItUpdates) {
      fields.refuse(
          "gcloud refuses --transform-name-mappings without --update.",
          "Add --update, or remove the mappings.");
    }
  }

  private TemplateFields.Source source(LaunchField field) {
    return new TemplateFields.Source(field, requireNonNull(field.nameIn(format)));
  }
}
