package io.github.dataflowintent.dsl.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The options that a job takes beside those in the catalogue.
 *
 * @param complete whether these are all there are, so that any other flag is a mistake
 */
public record OwnOptions(Map<String, OwnOption> byName, boolean complete) {
  public static final OwnOptions UNKNOWN = new OwnOptions(Map.of(), false);

  public OwnOptions {
    byName = Collections.unmodifiableMap(new TreeMap<>(byName));
  }
}
