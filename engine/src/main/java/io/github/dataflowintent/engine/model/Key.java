package io.github.dataflowintent.engine.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a setting sets: one of Beam's options, or one entry of an option that merges by key.
 *
 * @param entry the experiment, service option, hint, label or rule id; empty for a plain option
 */
public record Key(String option, String entry) {
  public static final String EXPERIMENTS = "experiments";
  public static final String SERVICE_OPTIONS = "dataflowServiceOptions";
  public static final String HINTS = "resourceHints";
  public static final String LABELS = "labels";
  public static final String WAIVERS = "allowRules";

  /** The options whose entries merge by key. */
  public static final List<String> MERGED_OPTIONS =
      List.of(EXPERIMENTS, SERVICE_OPTIONS, HINTS, LABELS, WAIVERS);

  public static Key of(String option) {
    return new Key(option, "");
  }

  public static Key experiment(String name) {
    return new Key(EXPERIMENTS, name);
  }

  public static Key serviceOption(String name) {
    return new Key(SERVICE_OPTIONS, name);
  }

  public static Key hint(String name) {
    return new Key(HINTS, name);
  }

  /** Returns whether this library reads the option, so that Beam never gets it. */
  public boolean isOurs() {
    return isReserved() || Keys.BASELINE_FLAGS.contains(this);
  }

  /** Returns whether it is one of this library's that no option of the user's may be named like. */
  public boolean isReserved() {
    return option.equals(WAIVERS) || option.equals(Keys.EXPLAIN.option());
  }

  public boolean isEntry() {
    return MERGED_OPTIONS.contains(option);
  }

  /** Returns the text after the flag's first equals sign. */
  public String flagValue(String value) {
    if (entry.isEmpty()) {
      return value;
    }
    return value.isEmpty() ? entry : entry + "=" + value;
  }

  /** Returns the command-line flag that gives this key the value. */
  public String flag(Object value) {
    return "--" + option + "=" + flagValue(value.toString());
  }

  // The generated methods of a record are linked on first use, which a cold launcher pays for.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && option.equals(key.option) && entry.equals(key.entry);
  }

  @Override
  public int hashCode() {
    return 31 * option.hashCode() + entry.hashCode();
  }

  @Override
  public String toString() {
    return entry.isEmpty() ? option : entry;
  }
}
