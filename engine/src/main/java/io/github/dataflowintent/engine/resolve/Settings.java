package io.github.dataflowintent.engine.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The final value of every key, after precedence. */
public final class Settings {
  /** Beam refuses two of a group even if one is empty. */
  private static final List<List<Key>> EXCLUSIVE =
      List.of(
          List.of(Keys.LEGACY_ZONE, Keys.WORKER_ZONE, Keys.WORKER_REGION),
          List.of(Keys.LEGACY_CONTAINER_IMAGE, Keys.CONTAINER_IMAGE),
          List.of(Keys.TEMPLATE_LOCATION, Keys.JOB_FILE));

  private final Map<Key, List<Setting>> byKey;
  private final List<Setting> droppedBlanks;
  private final Map<Key, List<Setting>> replaced;
  private final Map<String, List<Setting>> entriesByOption = new HashMap<>();

  private Settings(
      Map<Key, List<Setting>> byKey,
      List<Setting> droppedBlanks,
      Map<Key, List<Setting>> replaced) {
    this.replaced = replaced;
    this.byKey = byKey;
    this.droppedBlanks = droppedBlanks;
    for (List<Setting> settings : byKey.values()) {
      for (Setting setting : settings) {
        if (setting.isRead() && setting.key().isEntry()) {
          entriesByOption
              .computeIfAbsent(setting.key().option(), unused -> new ArrayList<>())
              .add(setting);
        }
      }
    }
  }

  /** Merges settings by the precedence of their sources; among equals, the later one wins. */
  static Settings merge(List<Setting> settings, Set<Key> removed) {
    List<Setting> ordered = new ArrayList<>(settings);
    ordered.sort(Comparator.comparingInt(Setting::precedence));
    Map<Key, List<Setting>> byKey = new LinkedHashMap<>();
    Map<Key, List<Setting>> replaced = new HashMap<>();
    for (Setting setting : ordered) {
      Key twin = twinOf(setting.key());
      Setting other = twin == null ? null : last(byKey.get(twin));
      if (other != null
          && !other.isBlank()
          && other.precedence() < setting.precedence()
          && !(setting.key().isEntry() && other.agreesWith(setting))) {
        List<Setting> losers = replaced.computeIfAbsent(setting.key(), unused -> new ArrayList<>());
        losers.addAll(requireNonNullElse(replaced.remove(twin), List.of()));
        losers.addAll(requireNonNull(byKey.remove(twin)));
      }
      List<Setting> same = byKey.get(setting.key());
      if (same == null || !addsTo(same.get(same.size() - 1), setting)) {
        if (same != null) {
          replaced.computeIfAbsent(setting.key(), unused -> new ArrayList<>()).addAll(same);
        }
        same = new ArrayList<>();
        byKey.put(setting.key(), same);
      }
      same.add(setting);
    }
    for (Key key : removed) {
      // Code may have put the same entry back under another spelling.
      Setting last = last(byKey.get(key));
      if (last != null && last.origin().channel() != Channel.CODE) {
        byKey.remove(key);
      }
    }
    return new Settings(byKey, dropBlanksBesideOthers(byKey), replaced);
  }

  private static List<Setting> dropBlanksBesideOthers(Map<Key, List<Setting>> byKey) {
    List<Setting> dropped = new ArrayList<>();
    for (List<Key> group : EXCLUSIVE) {
      for (Key key : group) {
        Setting setting = last(byKey.get(key));
        if (setting != null
            && setting.isBlank()
            && group.stream().filter(byKey::containsKey).count() > 1) {
          byKey.remove(key);
          dropped.add(setting);
        }
      }
    }
    return dropped;
  }

  /** Returns the empty values that are left out, because Beam would refuse them beside another. */
  public List<Setting> droppedBlanks() {
    return droppedBlanks;
  }

  /**
   * Returns the other key that says the same thing: templates pass service options as experiments.
   */
  public static @Nullable Key twinOf(Key key) {
    if (key.equals(Keys.WORKER_ZONE) || key.equals(Keys.LEGACY_ZONE)) {
      return key.equals(Keys.WORKER_ZONE) ? Keys.LEGACY_ZONE : Keys.WORKER_ZONE;
    }
    return switch (key.option()) {
      case Key.SERVICE_OPTIONS -> Key.experiment(key.entry());
      case Key.EXPERIMENTS -> Key.serviceOption(key.entry());
      default -> null;
    };
  }

  /** One source may give an experiment several values, as with autoscaling schedules. */
  private static boolean addsTo(Setting earlier, Setting later) {
    String option = later.key().option();
    return (option.equals(Key.EXPERIMENTS) || option.equals(Key.SERVICE_OPTIONS))
        && (earlier.precedence() == later.precedence() || later.key().entry().isEmpty())
        && !later.derived()
        && !earlier.agreesWith(later);
  }

  private static @Nullable Setting last(@Nullable List<Setting> settings) {
    return settings == null ? null : settings.get(settings.size() - 1);
  }

  /** Returns the key's setting, if it has one that rules can read. */
  public @Nullable Setting get(Key key) {
    Setting setting = last(byKey.get(key));
    return setting != null && setting.isRead() ? setting : null;
  }

  /** Returns the other values that the setting took the place of, the strongest first. */
  public List<Setting> overriddenBy(Setting setting) {
    List<Setting> losers = new ArrayList<>(replaced.getOrDefault(setting.key(), List.of()));
    losers.removeIf(setting::agreesWith);
    Collections.reverse(losers);
    return losers;
  }

  /** Returns whether Beam gets a value for the key, readable or not. */
  public boolean has(Key key) {
    return byKey.containsKey(key);
  }

  /**
   * Returns every setting, ordered by option. An option's entries keep the order they were given
   * in.
   */
  public List<Setting> all() {
    List<Setting> all = new ArrayList<>();
    for (List<Setting> settings : byKey.values()) {
      all.addAll(settings);
    }
    all.sort(Comparator.comparing(setting -> setting.key().option()));
    return all;
  }

  /** Returns the settings that Beam gets: all but this library's own. */
  public List<Setting> forBeam() {
    List<Setting> settings = all();
    settings.removeIf(setting -> setting.key().isOurs());
    return settings;
  }

  /** Returns the readable entries of one of the options that merge by key. */
  public List<Setting> entries(String option) {
    return new ArrayList<>(entriesByOption.getOrDefault(option, List.of()));
  }

  /** Returns the Java flags that give exactly these settings. */
  public static List<String> toFlags(List<Setting> settings) {
    List<String> flags = new ArrayList<>();
    Map<String, String> labels = new LinkedHashMap<>();
    for (Setting setting : settings) {
      if (setting.key().option().equals(Key.LABELS)) {
        labels.put(setting.key().entry(), setting.raw());
      } else {
        flags.add(setting.rawFlag());
      }
    }
    if (!labels.isEmpty()) {
      flags.add("--" + Key.LABELS + "=" + Json.object(labels));
    }
    return flags;
  }
}
