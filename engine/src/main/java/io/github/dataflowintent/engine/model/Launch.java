package io.github.dataflowintent.engine.model;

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
 * @param ownSetters the last value of each generated setter
 * @param changes what code did to the options after they were built
 */
public record Launch(
    Map<String, String> config,
    List<Input> setters,
    Map<String, OwnValue> ownSetters,
    List<String> args,
    CodeChanges changes) {
  public static final Launch NONE =
      new Launch(Map.of(), List.of(), Map.of(), List.of(), CodeChanges.NONE);

  public Launch {
    config = Collections.unmodifiableMap(new TreeMap<>(config));
    setters = List.copyOf(setters);
    ownSetters = Map.copyOf(ownSetters);
    args = List.copyOf(args);
  }

  public Launch plusConfig(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(config);
    all.putAll(more);
    return new Launch(all, setters, ownSetters, args, changes);
  }

  /** Adds a setter's value. It replaces that of an earlier call, which is then not even checked. */
  public Launch plusSetter(Input setter) {
    Stream<Input> others =
        setters.stream()
            .filter(
                earlier ->
                    !earlier.key().equals(setter.key())
                        || earlier.key().equals(Key.of(Key.WAIVERS)));
    return new Launch(
        config, Stream.concat(others, Stream.of(setter)).toList(), ownSetters, args, changes);
  }

  /** Adds values that stand for themselves, each with its own source. */
  public Launch plusSetters(List<Input> more) {
    return new Launch(
        config, Stream.concat(setters.stream(), more.stream()).toList(), ownSetters, args, changes);
  }

  public Launch withoutSetter(Key key) {
    return new Launch(
        config,
        setters.stream().filter(setter -> !setter.key().equals(key)).toList(),
        ownSetters,
        args,
        changes);
  }

  /** Sets one of the user's own options, or with null takes the setter back. */
  public Launch withOwn(String name, @Nullable OwnValue value) {
    Map<String, OwnValue> all = new HashMap<>(ownSetters);
    all.compute(name, (unused, earlier) -> value);
    return new Launch(config, setters, all, args, changes);
  }

  public Launch plusArgs(List<String> more) {
    return new Launch(
        config, setters, ownSetters, Stream.concat(args.stream(), more.stream()).toList(), changes);
  }

  public Launch withChanges(CodeChanges newChanges) {
    return new Launch(config, setters, ownSetters, args, newChanges);
  }
}
