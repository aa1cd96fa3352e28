package io.github.dataflowintent.engine.input;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The options that a job takes beside those in the catalogue.
 *
 * @param complete whether these are all there are, so that any other flag is a mistake
 * @param takenOver those with the name of one of Beam's whose value plainly means something else
 */
public record UserOptions(Map<String, UserOption> byName, boolean complete, Set<String> takenOver) {
  public static final UserOptions UNKNOWN = new UserOptions(Map.of(), false);

  public UserOptions {
    byName = Collections.unmodifiableMap(new TreeMap<>(byName));
    takenOver = Set.copyOf(takenOver);
  }

  public UserOptions(Map<String, UserOption> byName, boolean complete) {
    this(byName, complete, Set.of());
  }
}
