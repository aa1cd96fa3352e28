package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.model.Key;
import java.util.List;
import java.util.Set;

/** How finished options differ from the settings that were put into them. */
public record CodeChanges(List<RawSetting> set, Set<Key> removed) {
  public static final CodeChanges NONE = new CodeChanges(List.of(), Set.of());

  public CodeChanges {
    set = List.copyOf(set);
    removed = Set.copyOf(removed);
  }
}
