package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.catalog.Feature;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits the options that merge by key into one setting for each entry. */
final class Entries {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.:/-]*");

  private static final Pattern ONE_ENTRY = Pattern.compile("\\w[\\w.:/]*+=[\\w.:/]*+");

  private static final Pattern SPACED_NAME = Pattern.compile("^([\\w.:/-]++) *+= *+");

  /** A comma before a digit is part of a number, as in 1,024MB, and is reported as such. */
  private static final Pattern BETWEEN_HINTS = Pattern.compile(",(?![0-9])");

  private final UserOptions own;
  private final Reporter out;
  private long count;

  Entries(UserOptions own, Reporter out) {
    this.own = own;
    this.out = out;
  }

  List<Setting> readLabels(String json, Origin origin) {
    List<Setting> labels = new ArrayList<>();
    if (hasRoomFor(json)) {
      requireNonNull(Json.textMap(json))
          .forEach(
              (name, text) -> {
                String shown = Redaction.cut(text);
                Origin label =
                    new Origin(
                        origin.channel(),
                        origin.before() + "{\"" + Text.excerpt(name) + "\":\"",
                        shown,
                        "\"}" + origin.after(),
                        origin.location());
                labels.add(Setting.given(new Key(Key.LABELS, name), shown, label).withRaw(text));
              });
    }
    return labels;
  }

  /** Reads a list. It is {@code verbatim} if Beam gets its spaces too. */
  List<Setting> read(String option, String list, Origin origin, boolean verbatim) {
    boolean oneEntry = origin.channel() == Channel.CODE;
    if (!oneEntry && !hasRoomFor(list)) {
      return List.of();
    }
    String[] items =
        oneEntry
            ? new String[] {list}
            : option.equals(Key.HINTS) ? BETWEEN_HINTS.split(list) : list.split(",", -1);
    List<Setting> settings = new ArrayList<>();
    boolean afterJoint = false;
    for (String typed : items) {
      String item = verbatim ? typed : SPACED_NAME.matcher(typed.strip()).replaceFirst("$1=");
      if (item.isBlank()) {
        continue;
      }
      String shown = Redaction.ofEntry(item, own);
      // After what may be another flag, a name that nobody knows may be that flag's value.
      shown = afterJoint && !isKnown(item.split("=", 2)[0]) ? "..." : shown;
      afterJoint |= !shown.equals(item) && !ONE_ENTRY.matcher(item).matches();
      Setting setting = entry(option, item, shown, origin);
      if (setting != null) {
        settings.add(setting);
      }
    }
    return settings;
  }

  private static boolean isKnown(String name) {
    return Feature.named(name) != null || Hints.usualName(name) != null;
  }

  private boolean hasRoomFor(String list) {
    count += 1 + list.chars().filter(c -> c == ',').count();
    if (count > InputLimits.MOST_ENTRIES) {
      InputLimits.reportTooManyEntries(out);
    }
    return count <= InputLimits.MOST_ENTRIES;
  }

  private @Nullable Setting entry(String option, String item, String shown, Origin list) {
    int equals = shown.indexOf('=');
    String name = equals < 0 ? shown : shown.substring(0, equals);
    String value = equals < 0 ? "" : shown.substring(equals + 1);
    Origin origin = equals < 0 ? list.within(shown, "") : list.within(name + "=", value);
    boolean hints = option.equals(Key.HINTS);
    Setting unread = Setting.given(Key.of(option), shown, origin).withRaw(item).unread();
    if (!NAME.matcher(name).matches() || !item.startsWith(name)) {
      boolean refused = hints && Hints.beamRefusesAny(item);
      reportNotSplit(
          hints ? InputRules.MALFORMED.firmIf(refused) : InputRules.ENTRY_MALFORMED, origin);
      return refused ? null : unread;
    }
    String raw = equals < 0 ? "" : item.substring(equals + 1);
    if (hints) {
      Setting hint = Hints.read(name, value, origin, out).withRaw(raw);
      return raw.isEmpty() ? unread : hint;
    }
    if (runsOn(name, raw)) {
      reportNotSplit(InputRules.ENTRY_MALFORMED, origin);
      return unread;
    }
    if (equals >= 0 && value.isEmpty()) {
      BeamValues.reportEmpty(InputRules.LEFT_EMPTY, origin, out);
      return unread;
    }
    Feature feature = Feature.named(name);
    if (feature != null && feature.isSwitch() && equals >= 0) {
      return value.equals(raw) ? Setting.given(new Key(option, item), "", origin) : unread;
    }
    Setting setting = Setting.given(new Key(option, name), value, origin).withRaw(raw);
    String example = option.equals(Key.WAIVERS) ? null : exampleIfMalformed(name, value);
    if (example == null) {
      return setting;
    }
    out.report(InputRules.MALFORMED.onDataflowOnly(), origin)
        .problem("%s does not have a value that %s takes.", origin, name)
        .fix("Write %s.", setting.rewrite(example));
    return setting.unread();
  }

  /** Returns whether a sound value goes on, past some other separator, into another entry. */
  private static boolean runsOn(String name, String value) {
    String[] parts = value.split("[;\\s]++", 2);
    Feature feature = Feature.named(name);
    return parts.length == 2
        && feature != null
        && (feature.isSwitch() || (feature.accepts(parts[0]) && !feature.accepts(value)));
  }

  private void reportNotSplit(Rule rule, Origin origin) {
    out.report(rule, origin)
        .problem(
            "%s is not a name or name=value, so it does not take effect. Beam splits this option at"
                + " every comma, and nowhere else.",
            origin)
        .fix(
            "Separate entries with commas, without spaces, quotes or brackets, and keep commas out"
                + " of their values.");
  }

  private static @Nullable String exampleIfMalformed(String name, String value) {
    if (name.equals(Keys.WORKER_ACCELERATOR.entry())) {
      return Accelerator.parse(value) == null ? Hints.EXAMPLE_ACCELERATOR : null;
    }
    Feature feature = Feature.named(name);
    return feature == null || feature.accepts(value) ? null : feature.example();
  }
}
