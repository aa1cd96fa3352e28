package io.github.dataflowintent.engine.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.resolve.Settings;
import io.github.dataflowintent.engine.rules.DeploymentRules;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deals a launch's settings out to one tool's fields, so that each appears exactly once. */
final class FieldValues {
  private final TemplateLaunch launch;
  private final LaunchFormat format;
  private final List<Setting> left;

  private FieldValues(TemplateLaunch launch, LaunchFormat format, List<Key> conveyed) {
    this.launch = launch;
    this.format = format;
    this.left = launch.job().settings().all();
    // The launcher chooses the runner, and every tool has a place of its own for the name.
    left.removeIf(
        setting ->
            conveyed.contains(setting.key())
                || List.of(Keys.RUNNER, Keys.JOB_NAME).contains(setting.key()));
    // The template's class has these itself, and its main may parse flags with plain Beam.
    left.removeIf(
        setting ->
            setting.key().option().equals(Key.WAIVERS)
                && setting.origin().channel() == Channel.ANNOTATION);
    // This waiver has done its work once the export is written.
    left.removeIf(
        setting -> setting.key().equals(new Key(Key.WAIVERS, DeploymentRules.FLEX_RS_WAIT.id())));
  }

  /**
   * Returns the fields that have a value, under the tool's names.
   *
   * @param conveyed settings that the tool gets in some other way
   */
  static JsonObject of(TemplateLaunch launch, LaunchFormat format, Key... conveyed) {
    FieldValues values = new FieldValues(launch, format, List.of(conveyed));
    JsonObject fields = new JsonObject();
    for (LaunchField field : LaunchField.values()) {
      String name = field.nameIn(format);
      Object value = name == null ? null : values.take(field);
      if (value != null && !List.of("", List.of(), Map.of()).contains(value)) {
        fields.add(name, Json.tree(value));
      }
    }
    return fields;
  }

  private @Nullable Object take(LaunchField field) {
    return switch (field) {
      case JOB_NAME -> launch.jobName();
      case TEMPLATE_FILE -> launch.templateFile();
      case LAUNCHER -> launch.launcherMachineType();
      case PARAMETERS -> launch.parameters();
      // These only repeat what another field has taken.
      case ZONE, STREAMING_MODE -> null;
      // gcloud refuses a mapping without --update.
      case RENAMES ->
          format == LaunchFormat.GCLOUD_FLEX && !launch.updates() ? null : takeOption(field);
      // A template launch sends service options as experiments.
      case EXPERIMENTS ->
          takeAll(
                  setting ->
                      List.of(Key.EXPERIMENTS, Key.SERVICE_OPTIONS)
                          .contains(setting.key().option()))
              .map(setting -> setting.key().flagValue(setting.raw()))
              .distinct()
              .toList();
      case LABELS ->
          new TreeMap<>(
              takeAll(setting -> setting.key().option().equals(Key.LABELS))
                  .collect(toMap(label -> label.key().entry(), Setting::raw)));
      case PIPELINE_OPTIONS ->
          Stream.concat(
                  takeAll(setting -> true).map(setting -> setting.rawFlag().substring(2)),
                  launch.otherOptions().entrySet().stream()
                      .map(option -> option.getKey() + "=" + option.getValue()))
              .toList();
      default -> takeOption(field);
    };
  }

  /** Takes the field's one setting, if it has a value that the field can hold. */
  private @Nullable Object takeOption(LaunchField field) {
    Key key = requireNonNull(field.key());
    Map<String, String> words = field.wordsIn(format);
    Setting setting =
        Stream.concat(Stream.of(key), Stream.ofNullable(Settings.twinOf(key)))
            .map(launch.job().settings()::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (setting == null || !(words.isEmpty() || words.containsKey(setting.raw()))) {
      return null;
    }
    left.remove(setting);
    String word = words.getOrDefault(setting.raw(), setting.raw());
    return switch (requireNonNull(BeamOptions.type(key.option())).value()) {
      case INT -> Integer.valueOf(word);
      case BOOLEAN -> word.matches("true|false") ? Boolean.valueOf(word) : word;
      case TEXT_MAP -> Json.textMap(word);
      default -> word;
    };
  }

  private Stream<Setting> takeAll(Predicate<Setting> wanted) {
    List<Setting> taken = left.stream().filter(wanted).toList();
    left.removeIf(wanted);
    return taken.stream();
  }
}
