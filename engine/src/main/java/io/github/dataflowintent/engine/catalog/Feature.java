package io.github.dataflowintent.engine.catalog;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A known service option or experiment.
 *
 * @param jobs {@code batch}, {@code streaming} or {@code any}
 * @param valuePattern what its value must match; empty when the catalogue does not say
 */
public record Feature(
    String name, String channel, String jobs, String valuePattern, String example) {
  private static final Map<String, Feature> BY_NAME = new LinkedHashMap<>();

  static {
    for (List<String> row : Table.rows("features.tsv")) {
      boolean hasGrammar = row.size() > 3;
      BY_NAME.put(
          row.get(0),
          new Feature(
              row.get(0),
              row.get(1),
              row.get(2),
              hasGrammar ? row.get(3) : "",
              hasGrammar ? row.get(4) : ""));
    }
  }

  public static @Nullable Feature named(String name) {
    return BY_NAME.get(name);
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }

  public boolean isServiceOption() {
    return channel.equals("service");
  }

  /**
   * Returns whether Beam matches the whole text, so that {@code name=true} is another name to it.
   */
  public boolean isSwitch() {
    return channel.equals("switch");
  }

  public boolean accepts(String value) {
    return valuePattern.isEmpty() || value.matches(valuePattern);
  }
}
