package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.model.Key;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is given for one launch, apart from intent.
 *
 * @param setters calls of launch setters, in order
 * @param userSetters the last value of each generated setter
 * @param changes what code did to the options after they were built
 */
public record LaunchInputs(
    Map<String, String> config,
    List<RawSetting> setters,
    Map<String, UserValue.Typed> userSetters,
    List<String> args,
    CodeChanges changes,
    Launcher launcher) {
  public static final LaunchInputs NONE =
      new LaunchInputs(Map.of(), List.of(), Map.of(), List.of(), CodeChanges.NONE, Launcher.NONE);

  public LaunchInputs {
    config = Collections.unmodifiableMap(new TreeMap<>(config));
    setters = List.copyOf(setters);
    userSetters = Map.copyOf(userSetters);
    args = List.copyOf(args);
  }

  public LaunchInputs plusConfig(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(config);
    all.putAll(more);
    return new LaunchInputs(all, setters, userSetters, args, changes, launcher);
  }

  /** Adds a setter's value. It replaces that of an earlier call, which is then not even checked. */
  public LaunchInputs plusSetter(RawSetting setter) {
    Stream<RawSetting> others =
        setters.stream()
            .filter(
                earlier ->
                    !earlier.key().equals(setter.key())
                        || earlier.key().equals(Key.of(Key.WAIVERS)));
    return new LaunchInputs(
        config,
        Stream.concat(others, Stream.of(setter)).toList(),
        userSetters,
        args,
        changes,
        launcher);
  }

  /** Adds values that stand for themselves, each with its own source. */
  public LaunchInputs plusSetters(List<RawSetting> more) {
    return new LaunchInputs(
        config,
        Stream.concat(setters.stream(), more.stream()).toList(),
        userSetters,
        args,
        changes,
        launcher);
  }

  public LaunchInputs withoutSetter(Key key) {
    return new LaunchInputs(
        config,
        setters.stream().filter(setter -> !setter.key().equals(key)).toList(),
        userSetters,
        args,
        changes,
        launcher);
  }

  /** Sets one of the user's own options, or with null takes the setter back. */
  public LaunchInputs withUserValue(String name, UserValue.@Nullable Typed value) {
    Map<String, UserValue.Typed> all = new HashMap<>(userSetters);
    all.compute(name, (unused, earlier) -> value);
    return new LaunchInputs(config, setters, all, args, changes, launcher);
  }

  public LaunchInputs plusArgs(List<String> more) {
    return new LaunchInputs(
        config,
        setters,
        userSetters,
        Stream.concat(args.stream(), more.stream()).toList(),
        changes,
        launcher);
  }

  public LaunchInputs withChanges(CodeChanges newChanges) {
    return new LaunchInputs(config, setters, userSetters, args, newChanges, launcher);
  }

  public LaunchInputs with(Launcher newLauncher) {
    return new LaunchInputs(config, setters, userSetters, args, changes, newLauncher);
  }
}
