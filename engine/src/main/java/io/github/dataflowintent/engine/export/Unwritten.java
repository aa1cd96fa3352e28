package io.github.dataflowintent.engine.export;

import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The settings that an export has yet to write. Taking one removes it, and what is left goes out as
 * additional pipeline options, so each appears exactly once.
 */
final class Unwritten {
  private final List<Setting> left;

  Unwritten(TemplateLaunch launch) {
    left = launch.settings().all();
    // The launcher chooses the runner, and every tool has a place of its own for the name.
    drop(Keys.RUNNER, Keys.JOB_NAME);
    // The template's class has these itself, and its main may parse flags with plain Beam.
    left.removeIf(
        setting ->
            setting.key().option().equals(Key.WAIVERS)
                && setting.origin().channel() == Channel.ANNOTATION);
  }

  /** Forgets settings that the export conveys in some other way. */
  void drop(Key... keys) {
    left.removeIf(setting -> List.of(keys).contains(setting.key()));
  }

  /** Takes the setting's value, if it has one that fits a tool's own field. */
  Optional<String> take(Key key) {
    return take(setting -> setting.key().equals(key) && setting.isRead()).stream()
        .map(Setting::raw)
        .findFirst();
  }

  /** Takes the setting only if it has this value. */
  boolean take(Key key, String value) {
    return !take(setting -> setting.key().equals(key) && setting.is(value)).isEmpty();
  }

  private List<Setting> take(Predicate<Setting> wanted) {
    List<Setting> taken = left.stream().filter(wanted).toList();
    left.removeIf(wanted);
    return taken;
  }

  Optional<String> takeZone() {
    return take(Keys.WORKER_ZONE).or(() -> take(Keys.LEGACY_ZONE));
  }

  Optional<String> takeFlexRsGoal() {
    return take(
            setting ->
                setting.key().equals(Keys.FLEX_RS_GOAL)
                    && setting.isRead()
                    && !setting.is("UNSPECIFIED"))
        .stream()
        .map(Setting::value)
        .findFirst();
  }

  /** Takes the autoscaling algorithm, under the name that the REST API gives it. */
  Optional<String> takeAutoscaling() {
    return take(Keys.AUTOSCALING)
        .map(name -> "AUTOSCALING_ALGORITHM_" + (name.equals("NONE") ? name : "BASIC"));
  }

  /** Takes {@code usePublicIps}, as the REST API's {@code ipConfiguration}. */
  Optional<String> takeIpConfiguration() {
    return take(Keys.PUBLIC_IPS)
        .map(open -> open.equals("true") ? "WORKER_IP_PUBLIC" : "WORKER_IP_PRIVATE");
  }

  /**
   * Takes the experiments and the service options, which a template launch sends as experiments.
   */
  List<String> takeExperiments() {
    return take(
            setting ->
                List.of(Key.EXPERIMENTS, Key.SERVICE_OPTIONS).contains(setting.key().option()))
        .stream()
        .map(setting -> setting.key().flagValue(setting.raw()))
        .distinct()
        .toList();
  }

  Map<String, String> takeLabels() {
    Map<String, String> labels = new TreeMap<>();
    take(setting -> setting.key().option().equals(Key.LABELS))
        .forEach(label -> labels.put(label.key().entry(), label.raw()));
    return labels;
  }

  Map<String, String> takeRenames() {
    return take(Key.of("transformNameMapping")).map(Json::textMap).orElse(Map.of());
  }

  /** Takes all the rest, each as {@code name=value}. */
  List<String> takePipelineOptions() {
    return take(setting -> true).stream()
        .map(setting -> setting.key().option() + "=" + setting.key().flagValue(setting.raw()))
        .toList();
  }
}
