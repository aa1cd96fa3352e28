package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.model.Setting;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The well-formed values that the user gave outright, from every source.
 *
 * @param settings not yet merged: a key can appear once for each source
 * @param userValues the values for options that the catalogue lacks, already merged
 */
public record ParsedInputs(
    List<Setting> settings, Map<String, UserValue> userValues, TeamFiles team) {
  public ParsedInputs {
    settings = List.copyOf(settings);
    userValues = Collections.unmodifiableMap(new TreeMap<>(userValues));
  }
}
