package io.github.dataflowintent.dsl.internal.beam;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.input.CodeChanges;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.StartRules;
import io.github.dataflowintent.engine.rules.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.runners.dataflow.options.DataflowPipelineDebugOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * The values that someone has set in options, read from their JSON form. Getters will not do: some
 * look for credentials or run {@code gcloud}, and others cache a default that later breaks the
 * submission.
 */
final class OptionsSnapshot {
  static final ObjectMapper MAPPER = new ObjectMapper().findAndRegisterModules();

  /** Beam fills these in by itself. */
  private static final List<String> BEAMS_OWN =
      List.of("appName", "optionsId", "userAgent", "pipelineUrl");

  /** Classes that this library puts in options, and that are no change of the user's. */
  private static final List<String> GUARDS =
      List.of(ExplainOnly.STAGER, DryRunPaths.class.getName());

  private static final Pattern NOT_JSON =
      Pattern.compile("Failed to serialize and deserialize property '(\\w+)'");

  private final ObjectNode values;
  private final Set<String> explicit = new HashSet<>();
  private final Set<String> usersNames = new HashSet<>();

  OptionsSnapshot(PipelineOptions options) {
    JsonNode json = jsonOf(options);
    this.values = (ObjectNode) json.path("options");
    // Beam keeps the mapping out of the JSON. Its getter has no default to compute.
    Map<String, String> mapping =
        options.as(DataflowPipelineDebugOptions.class).getTransformNameMapping();
    if (mapping != null) {
      values.set(Keys.NAME_MAPPING.option(), MAPPER.valueToTree(mapping));
      explicit.add(Keys.NAME_MAPPING.option());
    }
    // The values include defaults that a getter has computed, and the display data does not.
    for (JsonNode item : json.path("display_data")) {
      explicit.add(item.path("key").asText());
      if (!ClassKind.isBeams(item.path("namespace").asText())) {
        usersNames.add(item.path("key").asText());
      }
    }
    // It leaves out hidden options too, for which only the value can tell.
    for (String name : BeamOptions.names()) {
      String value = explicit.contains(name) || Key.of(name).isOurs() ? null : text(name);
      if (value != null && Property.isHiddenAndNotDefault(name, value)) {
        explicit.add(name);
      }
    }
  }

  private static JsonNode jsonOf(PipelineOptions options) {
    try {
      return MAPPER.valueToTree(options);
    } catch (IllegalArgumentException thrown) {
      // Beam's message goes on to quote the value.
      Matcher option = NOT_JSON.matcher(String.valueOf(thrown.getMessage()));
      throw option.find() ? StartRules.notJson(option.group(1)) : thrown;
    }
  }

  boolean isSet(String option) {
    return explicit.contains(option) && values.hasNonNull(option);
  }

  /** Returns whether the option was set, or its getter was called. */
  boolean wasTouched(String option) {
    return values.has(option);
  }

  /** Returns the value as a flag would give it, or null. */
  @Nullable String text(String option) {
    JsonNode node = values.path(option);
    if (node.isMissingNode() || node.isNull()) {
      return null;
    }
    return node.isArray()
        ? String.join(",", items(option))
        : node.isValueNode() ? node.asText() : node.toString();
  }

  /** Returns the items of a list, or the entries of a map as name=value. */
  List<String> items(String option) {
    List<String> items = new ArrayList<>();
    JsonNode node = values.path(option);
    if (node.isObject()) {
      node.fieldNames()
          .forEachRemaining(
              name -> items.add(new Key(option, name).flagValue(node.path(name).asText(""))));
    } else {
      node.forEach(item -> items.add(item.asText("")));
    }
    return items;
  }

  /**
   * Returns the set options that have the name of one of Beam's, and that the user declares too.
   */
  Map<String, UserOption> redeclared() {
    Map<String, UserOption> options = new HashMap<>();
    for (String name : usersNames) {
      OptionType type = BeamOptions.type(name);
      if (type != null && !Key.of(name).isOurs()) {
        options.put(name, new UserOption(name, type, false, List.of(), true, false, true));
      }
    }
    return options;
  }

  /**
   * Compares every option of the catalogue with the settings that were put there.
   *
   * @param blanked options that were put back to their default, which nobody chose
   */
  CodeChanges changesSince(List<Setting> applied, Set<Key> blanked) {
    String when = applied.isEmpty() ? "" : " (set after build())";
    Map<String, List<Setting>> byOption =
        applied.stream().collect(groupingBy(setting -> setting.key().option()));
    // The runner moves the deprecated zone to workerZone.
    boolean zoneMoved =
        text(Keys.LEGACY_ZONE.option()) == null
            && byOption.getOrDefault(Keys.LEGACY_ZONE.option(), List.of()).stream()
                .anyMatch(zone -> zone.raw().equals(text(Keys.WORKER_ZONE.option())));
    List<RawSetting> set = new ArrayList<>();
    Set<Key> removed = new HashSet<>();
    for (String option : BeamOptions.names()) {
      Key key = Key.of(option);
      List<Setting> before = byOption.getOrDefault(option, List.of());
      List<String> changed;
      boolean zone = key.equals(Keys.LEGACY_ZONE) || key.equals(Keys.WORKER_ZONE);
      if (key.isOurs() || BEAMS_OWN.contains(option) || (zone && zoneMoved)) {
        changed = option.equals(Key.WAIVERS) ? ownWaivers() : List.of();
      } else if (key.isEntry()) {
        changed = changedEntries(option, before, removed);
      } else {
        changed =
            changedValue(
                key, before.isEmpty() ? null : before.get(0), blanked.contains(key), removed);
      }
      for (String value : changed) {
        set.add(
            new RawSetting(
                key, value, new Origin(Channel.CODE, "--" + option + "=", value, when, null)));
      }
    }
    return new CodeChanges(set, removed);
  }

  /** The user's interface may declare allowRules, for waivers or for something else. */
  private List<String> ownWaivers() {
    return items(Key.WAIVERS).stream().filter(Topic::isRule).toList();
  }

  private List<String> changedValue(
      Key key, @Nullable Setting applied, boolean blanked, Set<Key> removed) {
    String value = text(key.option());

    if (value == null) {
      if (applied != null) {
        removed.add(key);
      }
      return List.of();
    }
    // Among flags a blank overrides nothing, but here it has already taken the value's place.
    if (value.isBlank() && applied != null && !applied.raw().isBlank()) {
      removed.add(key);
    }
    boolean changed =
        applied != null
            ? !means(applied, value)
            : isSet(key.option())
                && !(blanked && value.matches("0|false"))
                && !GUARDS.contains(value);
    return changed ? List.of(value) : List.of();
  }

  /** Returns whether Beam would have made this value of the setting. */
  private static boolean means(Setting applied, String value) {
    String raw = applied.raw();
    if (applied.key().equals(Keys.RUNNER)) {
      String simpleName = value.substring(value.lastIndexOf('.') + 1);
      return value.equals(raw) || Names.namesRunner(raw, simpleName);
    }
    Map<String, String> members = value.startsWith("{") ? Json.textMap(value) : null;
    return value.equals(raw)
        || (applied.key().equals(Keys.JOB_NAME) && value.equalsIgnoreCase(raw))
        || (members != null && members.equals(Json.textMap(raw)))
        || GUARDS.contains(value);
  }

  private List<String> changedEntries(String option, List<Setting> applied, Set<Key> removed) {
    Set<String> items = new LinkedHashSet<>(items(option));
    if (items.contains(Keys.RUNNER_V2.entry())) {
      ResolvedJob.RUNNER_V2_ALIASES.stream()
          .filter(name -> applied.stream().noneMatch(setting -> setting.key().entry().equals(name)))
          .forEach(items::remove);
    }
    Set<String> names = new HashSet<>(items);
    items.forEach(item -> names.add(item.split("=", 2)[0]));
    for (Setting setting : applied) {
      if (setting.isRead() && !names.contains(setting.key().entry())) {
        removed.add(setting.key());
      }
      items.remove(setting.key().flagValue(setting.raw()));
    }
    if (!option.equals(Key.LABELS)) {
      return List.copyOf(items);
    }
    return items.stream()
        .map(item -> item.split("=", 2))
        .map(label -> Json.object(Map.of(label[0], label.length > 1 ? label[1] : "")))
        .toList();
  }
}
