package io.github.dataflowintent.engine.graph;

import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Memory;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Resource hints. A hint that is not given is null.
 *
 * @param others the hints that Beam does not know, by URN
 */
public record WorkerHints(
    @Nullable Integer cpu,
    @Nullable Double ramGb,
    @Nullable String accelerator,
    @Nullable Integer activeBundles,
    Map<String, String> others) {
  public static final WorkerHints NONE = new WorkerHints(null, null, null, null, Map.of());

  public WorkerHints {
    others = Map.copyOf(others);
  }

  /** Returns the hints that these well-formed settings give. */
  public static WorkerHints of(List<Setting> settings) {
    WorkerHints hints = NONE;
    for (Setting hint : settings) {
      hints = hints.with(hint.key(), hint.value());
    }
    return hints;
  }

  /** Returns the hints of a worker that meets all of these, which may be those of many steps. */
  public static WorkerHints meeting(List<Setting> settings) {
    return settings.stream()
        .map(hint -> NONE.with(hint.key(), hint.value()))
        .reduce(NONE, WorkerHints::within);
  }

  public static WorkerHints declaredBy(ClassIntent step) {
    return of(DeclaredHints.of(step.declared()));
  }

  /** Returns these hints with one more, whose value is as a flag gives it. */
  public WorkerHints with(Key hint, String value) {
    // A hint class of the user's can put any text under a known URN.
    boolean count = value.matches("[0-9]{1,9}");
    if (hint.equals(Keys.CPU_COUNT) && count) {
      return new WorkerHints(Integer.valueOf(value), ramGb, accelerator, activeBundles, others);
    }
    if (hint.equals(Keys.MIN_RAM)) {
      return new WorkerHints(cpu, Memory.gigabytes(value), accelerator, activeBundles, others);
    }
    if (hint.equals(Keys.ACCELERATOR)) {
      return new WorkerHints(cpu, ramGb, value, activeBundles, others);
    }
    if (hint.equals(Keys.ACTIVE_BUNDLES) && count) {
      return new WorkerHints(cpu, ramGb, accelerator, Integer.valueOf(value), others);
    }
    Map<String, String> more = new HashMap<>(others);
    more.put(hint.entry(), value);
    return new WorkerHints(cpu, ramGb, accelerator, activeBundles, more);
  }

  public boolean isEmpty() {
    return cpu == null
        && ramGb == null
        && accelerator == null
        && activeBundles == null
        && others.isEmpty();
  }

  /** Returns what a step with these hints gets inside one with others, as Beam merges them. */
  public WorkerHints within(WorkerHints outer) {
    if (isEmpty() || outer.isEmpty()) {
      return isEmpty() ? outer : this;
    }
    Map<String, String> all = new HashMap<>(outer.others);
    all.putAll(others);
    return new WorkerHints(
        merge(cpu, outer.cpu, Math::max),
        merge(ramGb, outer.ramGb, Math::max),
        accelerator != null ? accelerator : outer.accelerator,
        merge(activeBundles, outer.activeBundles, Integer::sum),
        all);
  }

  private static <T> @Nullable T merge(
      @Nullable T inner, @Nullable T outer, BinaryOperator<T> both) {
    return inner == null ? outer : outer == null ? inner : both.apply(inner, outer);
  }

  /** Returns each hint's value as a flag would give it, in the order of their names. */
  public Map<String, String> byName() {
    Map<String, String> values = new TreeMap<>(others);
    values.compute(Keys.CPU_COUNT.entry(), (name, none) -> cpu == null ? null : cpu.toString());
    values.compute(
        Keys.MIN_RAM.entry(), (name, none) -> ramGb == null ? null : Text.number(ramGb) + "GB");
    values.compute(Keys.ACCELERATOR.entry(), (name, none) -> accelerator);
    values.compute(
        Keys.ACTIVE_BUNDLES.entry(),
        (name, none) -> activeBundles == null ? null : activeBundles.toString());
    return values;
  }

  /** Returns the hints that rules can read, as settings that code made on the step. */
  public List<Setting> asSettingsOf(Step step) {
    List<Setting> settings = new ArrayList<>();
    byName()
        .forEach(
            (name, value) -> {
              if (!name.equals(Keys.ACCELERATOR.entry()) || Accelerator.parse(value) != null) {
                settings.add(
                    Setting.given(
                        Key.hint(name),
                        value,
                        new Origin(
                            Channel.CODE, "the hint " + name + "=", value, " on " + step, null)));
              }
            });
    return settings;
  }
}
