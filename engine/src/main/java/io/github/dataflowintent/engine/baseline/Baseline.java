package io.github.dataflowintent.engine.baseline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an update must keep of a job. These records are the stored format: their components' names
 * and their enums' constants are the file's words, so changing one takes a new {@link #VERSION}.
 *
 * @param steps the transforms of Beam's that the user applied, by the name that the job's runner
 *     sends
 * @param types what the names in coders and windows stand for
 */
public record Baseline(
    int baselineVersion, Job job, Map<String, Node> steps, Map<String, DataType> types) {
  public static final int VERSION = 1;

  /**
   * The settings that an update cannot change freely. Those that the launch left out are null.
   *
   * @param compatibilityVersion the value of {@code --updateCompatibilityVersion}
   */
  public record Job(
      @Nullable String name,
      @Nullable String region,
      @Nullable String workerRegion,
      @Nullable String zone,
      Boolean streaming,
      Boolean streamingEngine,
      Boolean runnerV2,
      Boolean prime,
      String beam,
      @Nullable String compatibilityVersion) {
    public Job {
      Stream.of(streaming, streamingEngine, runnerV2, prime, beam).forEach(Objects::requireNonNull);
    }
  }

  /**
   * One step.
   *
   * @param transform Beam's name for it, without the user's function
   * @param unnamed if some of its name is Beam's default, or was given to several steps, that name
   *     without Beam's numbers
   * @param after the steps that make its main inputs
   * @param sideInputs the steps that make its side inputs
   * @param holds the data that it holds itself
   * @param parts the data that its parts hold, by the rest of their names
   */
  public record Node(
      String transform,
      @Nullable String unnamed,
      List<String> after,
      List<String> sideInputs,
      @Nullable Store holds,
      Map<String, Store> parts) {
    public Node {
      requireNonNull(transform);
      after = after == null ? List.of() : List.copyOf(after);
      sideInputs = sideInputs == null ? List.of() : List.copyOf(sideInputs);
      parts = sorted(parts);
    }

    /** Returns all that the step with this name holds, by the full name of each holder. */
    public Map<String, Store> stores(String name) {
      if (parts.isEmpty()) {
        return holds == null ? Map.of() : Map.of(name, holds);
      }
      Map<String, Store> all = new TreeMap<>(holds == null ? Map.of() : Map.of(name, holds));
      parts.forEach((part, store) -> all.put(name + "/" + part, store));
      return all;
    }
  }

  /**
   * A {@link Holding}, with its coders as text.
   *
   * @param windows null for the global window with the default trigger
   */
  public record Store(
      Holding.Kind kind,
      String coder,
      @Nullable String accumulator,
      @Nullable String windows,
      Map<String, String> state,
      Map<String, String> timers) {
    public Store {
      requireNonNull(kind);
      requireNonNull(coder);
      state = sorted(state);
      timers = sorted(timers);
    }
  }

  public Baseline {
    requireNonNull(job);
    steps = sorted(steps);
    types = sorted(types);
  }

  /** Returns a step or a windowing that is referred to and not described, as in a damaged file. */
  public @Nullable String danglingName() {
    for (Map.Entry<String, Node> step : steps.entrySet()) {
      for (List<String> inputs : List.of(step.getValue().after, step.getValue().sideInputs)) {
        for (String input : inputs) {
          if (!steps.containsKey(input)) {
            return input;
          }
        }
      }
      for (Store store : step.getValue().stores(step.getKey()).values()) {
        if (store.windows != null && !types.containsKey(store.windows)) {
          return store.windows;
        }
      }
    }
    return null;
  }

  /** A file leaves out what is empty. */
  static <V> Map<String, V> sorted(@Nullable Map<String, V> members) {
    if (members == null || members.isEmpty()) {
      return Map.of();
    }
    // A tree would be slower to fill and to search, and most of what comes here is in order.
    List<String> names = new ArrayList<>(members.keySet());
    Collections.sort(names);
    Map<String, V> sorted = new LinkedHashMap<>(2 * names.size());
    names.forEach(name -> sorted.put(name, requireNonNull(members.get(name))));
    return Collections.unmodifiableMap(sorted);
  }
}
