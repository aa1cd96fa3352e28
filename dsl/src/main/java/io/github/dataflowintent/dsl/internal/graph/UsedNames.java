package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.dsl.internal.connector.Peek;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;

/**
 * Beam's record of the names that steps were given, from which it tells whether they are unique.
 * Wiring makes some steps again under their old names, and must not count as using them twice.
 */
final class UsedNames {
  private final IdentityHashMap<List<?>, Integer> counts = new IdentityHashMap<>();

  /** Notes how often each of these names has been used so far. */
  UsedNames(Pipeline pipeline, Stream<String> names) {
    Map<?, ?> uses = uses(pipeline);
    names.forEach(
        name -> {
          if (uses.get(name) instanceof List<?> steps) {
            counts.put(steps, steps.size());
          }
        });
  }

  /**
   * Returns the names that several steps were given. There are none if it has as many names as
   * steps.
   */
  static Set<String> shared(Pipeline pipeline, int steps) {
    Map<?, ?> uses = uses(pipeline);
    Set<String> shared = new HashSet<>();
    if (uses.size() != steps) {
      uses.forEach(
          (name, given) -> {
            if (given instanceof List<?> several && several.size() > 1) {
              shared.add(name.toString());
            }
          });
    }
    return shared;
  }

  void forgetLaterUses() {
    counts.forEach((steps, count) -> steps.subList(count, steps.size()).clear());
  }

  private static Map<?, ?> uses(Pipeline pipeline) {
    // On another Beam the first run is not affected, because wiring comes after Beam's check.
    return Peek.attempt(() -> new Peek(pipeline).field("instancePerName").call("asMap").value())
            instanceof Map<?, ?> uses
        ? uses
        : Map.of();
  }
}
