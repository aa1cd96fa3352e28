package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.Feature;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects settings, and deals with a key that one source gives more than once. */
final class Repeats {
  private final Moment moment;
  private final Reporter out;
  private final Set<Key> inScript = new HashSet<>();
  private final Map<Key, Setting> latest = new HashMap<>();

  /** One item for each setting; for a list such as filesToStage, all of one source's parts. */
  private final List<List<Setting>> settings = new ArrayList<>();

  private final Map<Key, List<Setting>> parts = new HashMap<>();

  Repeats(Moment moment, Reporter out) {
    this.moment = moment;
    this.out = out;
  }

  /** Reports even an equal repeat where no builder stands between the flags and Beam. */
  void countOnce(RawSetting input, OptionType type) {
    Setting earlier = latest.get(input.key());
    boolean contradicts =
        earlier != null
            && earlier.isRead()
            && !input.value().isBlank()
            && !earlier.raw().equalsIgnoreCase(input.value().strip());
    if (moment == Moment.SCRIPT && !type.list() && !inScript.add(input.key()) && !contradicts) {
      out.report(InputRules.REPEATED.waivable(Rule.Waivable.ALWAYS), input.origin())
          .problem("--%s is given twice. Beam refuses that, even with the same value.", input.key())
          .fix("Keep one of them.");
    }
  }

  void add(Setting setting) {
    Key key = setting.key();
    Setting earlier = latest.get(key);
    if (setting.isBlank() || (key.isEntry() && key.entry().isEmpty())) {
      settings.add(List.of(setting));
    } else if (earlier == null || earlier.origin().channel() != setting.origin().channel()) {
      start(setting);
    } else if (key.isEntry()) {
      if (!earlier.agreesWith(setting)) {
        reportEntry(earlier, setting);
        start(setting);
      }
    } else if (isList(key)) {
      requireNonNull(parts.get(key)).add(setting);
    } else if (!earlier.agreesWith(setting)) {
      out.report(InputRules.REPEATED, setting)
          .problem("%s contradicts %s. This option takes one value.", setting, earlier)
          .fix("Keep one of them.");
    }
  }

  private static boolean isList(Key key) {
    OptionType type = BeamOptions.type(key.option());
    return type != null && type.list();
  }

  private void start(Setting setting) {
    List<Setting> item = new ArrayList<>(List.of(setting));
    latest.put(setting.key(), setting);
    parts.put(setting.key(), item);
    settings.add(item);
  }

  private void reportEntry(Setting earlier, Setting later) {
    String option = later.key().option();
    Feature feature = Feature.named(later.key().entry());
    // Other experiments and service options, such as network tags and schedules, may add up.
    if (option.equals(Key.HINTS)
        || option.equals(Key.LABELS)
        || (feature != null && !feature.valuePattern().isEmpty())) {
      out.report(InputRules.ENTRY_REPEATED, later)
          .problem("%s follows %s, and only one of them counts.", later, earlier)
          .fix("Keep one of them.");
    }
  }

  List<Setting> all() {
    List<Setting> all = new ArrayList<>();
    for (List<Setting> item : settings) {
      all.add(item.size() == 1 ? item.get(0) : joined(item));
    }
    return all;
  }

  private static Setting joined(List<Setting> parts) {
    Setting first = parts.get(0);
    return Setting.given(
            first.key(), parts.stream().map(Setting::value).collect(joining(",")), first.origin())
        .withRaw(parts.stream().map(Setting::raw).distinct().collect(joining(",")));
  }
}
