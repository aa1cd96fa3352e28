package io.github.dataflowintent.dsl.internal.beam;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** A change to finished options, which can be taken back. */
final class OptionsEdit {
  private final PipelineOptions options;
  private final OptionsSnapshot before;
  private final Map<Property, Object> earlierValues = new HashMap<>();
  private final Set<Key> hadNoValue = new HashSet<>();

  private OptionsEdit(PipelineOptions options, OptionsSnapshot before) {
    this.options = options;
    this.before = before;
  }

  /** Gives the options some settings, and takes others out of them. */
  @CanIgnoreReturnValue
  static OptionsEdit make(
      PipelineOptions options, OptionsSnapshot before, List<Setting> added, List<Setting> dropped) {
    OptionsEdit edit = new OptionsEdit(options, before);
    if (added.isEmpty() && dropped.isEmpty()) {
      return edit;
    }
    // Options that hold only the new values, and so Beam's default for the dropped ones.
    PipelineOptions parsed =
        OptionsFactory.parse(Settings.toFlags(added), DataflowPipelineOptions.class);
    Stream.concat(added.stream(), dropped.stream())
        .map(setting -> setting.key().option())
        .distinct()
        .forEach(option -> edit.set(Property.named(option, List.of()), parsed, dropped));
    return edit;
  }

  private void set(Property property, PipelineOptions parsed, List<Setting> dropped) {
    String option = property.name();
    Object value = property.get(parsed);
    Object earlier = before.text(option) == null ? null : property.get(options);
    if (earlier == null || !before.isSet(option)) {
      hadNoValue.add(Key.of(option));
    } else {
      earlierValues.put(property, earlier);
    }
    if (Key.of(option).isEntry() && earlier instanceof Map<?, ?> labels) {
      Map<Object, Object> merged = new LinkedHashMap<>(labels);
      merged.putAll(value instanceof Map<?, ?> more ? more : Map.of());
      value = merged;
    } else if (Key.of(option).isEntry() && earlier instanceof List<?> items) {
      List<Object> merged = new ArrayList<>(items);
      dropped.stream()
          .filter(setting -> setting.key().option().equals(option))
          .forEach(setting -> merged.remove(setting.key().flagValue(setting.raw())));
      merged.addAll(value instanceof List<?> more ? more : List.of());
      value = merged;
    }
    property.set(options, value);
  }

  /** Takes the change back, and returns the options that now hold a default in place of nothing. */
  Set<Key> undo() {
    earlierValues.forEach((property, value) -> property.set(options, value));
    for (Key key : hadNoValue) {
      Property property = Property.named(key.option(), List.of());
      property.set(options, property.get(PipelineOptionsFactory.create()));
    }
    return hadNoValue;
  }
}
