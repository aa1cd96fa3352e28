package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Setting;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How finished options differ from the settings that were put into them.
 *
 * @param hintsTooLate whether their hints are no longer those that the pipeline was created with
 * @param frozen for a plain {@code Pipeline}, which can add no more, the settings that were put in;
 *     otherwise null
 */
public record CodeChanges(
    List<RawSetting> set, Set<Key> removed, boolean hintsTooLate, @Nullable List<Setting> frozen) {
  public static final CodeChanges NONE = new CodeChanges(List.of(), Set.of());

  public CodeChanges {
    set = List.copyOf(set);
    removed = Set.copyOf(removed);
  }

  public CodeChanges(List<RawSetting> set, Set<Key> removed) {
    this(set, removed, false, null);
  }
}
