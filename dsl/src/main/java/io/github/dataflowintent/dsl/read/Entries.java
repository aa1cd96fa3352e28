package io.github.dataflowintent.dsl.read;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.dsl.catalog.Feature;
import io.github.dataflowintent.dsl.finding.Findings;
import io.github.dataflowintent.dsl.model.Accelerator;
import io.github.dataflowintent.dsl.model.Key;
import io.github.dataflowintent.dsl.model.Keys;
import io.github.dataflowintent.dsl.model.Origin;
import io.github.dataflowintent.dsl.model.Setting;
import io.github.dataflowintent.dsl.model.Source;
import io.github.dataflowintent.dsl.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits the options that merge by key into one setting for each entry. */
final class Entries {
  private static final Pattern NAME = Pattern.compile("[\\w.:/-]+");

  private Entries() {}

  static List<Setting> read(String option, String value, Origin origin, Findings out) {
    List<Setting> settings = new ArrayList<>();
    if (option.equals(Key.LABELS)) {
      requireNonNull(Json.textMap(value))
          .forEach(
              (name, text) ->
                  settings.add(
                      Setting.given(
                          new Key(option, name),
                          text,
                          new Origin(
                              origin.source(),
                              origin.before() + "{\"" + Text.excerpt(name) + "\":\"",
                              text,
                              "\"}" + origin.after(),
                              origin.site()))));
      return settings;
    }

    for (String item : items(option, value, origin)) {
      Setting setting = item.isBlank() ? null : entry(option, item.strip(), origin, out);
      if (setting != null) {
        settings.add(setting);
      }
    }
    return settings;
  }

  private static List<String> items(String option, String value, Origin origin) {
    if (origin.source() == Source.CODE) {
      return List.of(value);
    }
    // A comma before a digit is part of a number, as in 1,024MB, and is reported as such.
    return List.of(value.split(option.equals(Key.HINTS) ? ",(?![0-9])" : ",", -1));
  }

  private static @Nullable Setting entry(String option, String item, Origin list, Findings out) {
    int equals = item.indexOf('=');
    String name = equals < 0 ? item : item.substring(0, equals).strip();
    String value = equals < 0 ? "" : item.substring(equals + 1).strip();
    Origin origin = equals < 0 ? list.within(item, "") : list.within(name + "=", value);
    if (!NAME.matcher(name).matches()) {
      out.report(InputRules.MALFORMED, origin)
          .problem(
              "%s is not a name or name=value. Beam splits this option at every comma, and nowhere"
                  + " else.",
              origin)
          .fix(
              "Separate entries with commas, without quotes or brackets, and keep commas out of"
                  + " their values.");
      return null;
    }
    if (equals >= 0 && value.isEmpty()) {
      InputReader.reportEmpty(origin, out);
      return null;
    }
    if (option.equals(Key.HINTS)) {
      return Hints.read(name, value, origin, out);
    }
    Feature feature = Feature.named(name);
    if (feature != null && feature.isSwitch() && equals >= 0) {
      return Setting.given(new Key(option, name + "=" + value), "", origin);
    }
    Setting setting = Setting.given(new Key(option, name), value, origin);
    String example = option.equals(Key.WAIVERS) ? null : exampleIfMalformed(name, value);
    if (example != null) {
      out.report(InputRules.MALFORMED, origin)
          .problem("%s does not have a value that %s takes.", origin, name)
          .fix("Write %s.", setting.rewrite(example));
      return null;
    }
    return setting;
  }

  private static @Nullable String exampleIfMalformed(String name, String value) {
    if (name.equals(Keys.WORKER_ACCELERATOR.entry())) {
      return Accelerator.parse(value) == null ? Hints.EXAMPLE_ACCELERATOR : null;
    }
    Feature feature = Feature.named(name);
    return feature == null || feature.accepts(value) ? null : feature.example();
  }
}
