package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.model.OwnValue;
import io.github.dataflowintent.engine.model.Setting;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The well-formed values that the user gave outright, from every source.
 *
 * @param settings not yet merged: a key can appear once for each source
 * @param own the values for options that the catalogue lacks, already merged
 */
public record Given(List<Setting> settings, Map<String, OwnValue> own) {
  public Given {
    settings = List.copyOf(settings);
    own = Collections.unmodifiableMap(new TreeMap<>(own));
  }
}
