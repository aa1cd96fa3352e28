package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.policy.PolicyKey;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values to put in place of unknown ones. They need not be likely: a finding that they take away
 * rested on the value's absence.
 */
final class StandIns {
  /** With these, the Java SDK has the defaults of the others. */
  static final RawSetting EXPERIMENTS =
      of(Key.of(Key.EXPERIMENTS), Keys.RUNNER_V2.entry() + "," + Keys.RIGHT_FITTING.entry());

  /** The options that rules miss, and that people give as a Flex Template's parameters. */
  private static final List<Key> LIKELY_OPTIONS =
      List.of(
          Keys.NUM_WORKERS,
          Keys.MAX_WORKERS,
          Keys.MACHINE_TYPE,
          Keys.PUBLIC_IPS,
          Keys.SERVICE_ACCOUNT,
          Keys.KMS_KEY,
          Key.of(Key.EXPERIMENTS));

  private StandIns() {}

  /** Returns what to add to the job for one unknown value: nothing, if no rule could look at it. */
  static List<RawSetting> of(Unknown unknown, ResolvedJob job) {
    Stream<Key> own =
        job.inputs().userOptions().byName().values().stream()
            .filter(UserOption::required)
            .map(option -> Key.of(option.name()));
    Key key = unknown.key();
    Stream<Key> keys =
        key.equals(Unknown.ANY_PARAMETER)
            ? own
            : key.equals(Unknown.ANY_OPTION)
                ? Stream.concat(own, LIKELY_OPTIONS.stream())
                : key.equals(Key.of(Key.LABELS)) ? requiredLabels(job) : Stream.of(key);
    return keys.filter(candidate -> !isGiven(candidate, job))
        .flatMap(candidate -> Stream.ofNullable(of(candidate, job)))
        .toList();
  }

  static List<RawSetting> of(List<Unknown> unknown, ResolvedJob job) {
    return unknown.stream().flatMap(value -> of(value, job).stream()).toList();
  }

  private static Stream<Key> requiredLabels(ResolvedJob job) {
    return job.given().team().policies().stream()
        .flatMap(policy -> policy.items(PolicyKey.REQUIRED_LABELS).stream())
        .map(name -> new Key(Key.LABELS, name));
  }

  private static boolean isGiven(Key key, ResolvedJob job) {
    Setting setting = job.settings().get(key);
    return (setting != null && !setting.origin().isIntent())
        || job.userValues().containsKey(key.option());
  }

  private static @Nullable RawSetting of(Key key, ResolvedJob job) {
    OptionType type = BeamOptions.type(key.option());
    if (key.equals(Keys.RUNNER)) {
      return null;
    }
    if (type == null) {
      return job.inputs().userOptions().byName().containsKey(key.option()) ? of(key, "1") : null;
    }
    return switch (key.option()) {
      case Key.EXPERIMENTS, Key.SERVICE_OPTIONS -> EXPERIMENTS;
      case Key.HINTS -> of(key, Keys.CPU_COUNT.flagValue("64"));
      case Key.LABELS -> of(key, "unknown");
      default ->
          of(
              key,
              switch (type.value()) {
                case BOOLEAN -> "true";
                case INT, LONG, DECIMAL -> "1";
                case CHOICE ->
                    type.choices()
                        .get(
                            key.equals(Keys.FLEX_RS_GOAL)
                                ? type.choices().indexOf("COST_OPTIMIZED")
                                : 0);
                case TEXT, TEXT_MAP, OTHER -> "unknown";
              });
    };
  }

  private static RawSetting of(Key key, String value) {
    return new RawSetting(key, value, Origin.flag(key.option(), value));
  }
}
