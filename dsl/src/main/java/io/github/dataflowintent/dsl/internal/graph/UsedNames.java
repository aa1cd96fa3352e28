package io.github.dataflowintent.dsl.internal.graph;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;

/**
 * Beam's record of the names that steps were given, from which it tells whether they are unique.
 * Wiring makes some steps again under their old names, and must not count as using them twice.
 */
final class UsedNames {
  private UsedNames() {}

  /** Runs the change, and then forgets the names that it used. */
  static void preserve(Pipeline pipeline, Runnable change) {
    Map<?, ?> uses = uses(pipeline);
    Map<Object, Integer> counts = new HashMap<>();
    uses.forEach((name, steps) -> counts.put(name, ((List<?>) steps).size()));
    change.run();
    uses.forEach(
        (name, steps) -> {
          List<?> named = (List<?>) steps;
          named.subList(counts.getOrDefault(name, 1), named.size()).clear();
        });
  }

  private static Map<?, ?> uses(Pipeline pipeline) {
    try {
      Field field = Pipeline.class.getDeclaredField("instancePerName");
      field.setAccessible(true);
      return (Map<?, ?>) field.getType().getMethod("asMap").invoke(field.get(pipeline));
    } catch (ReflectiveOperationException otherBeam) {
      // The first run is not affected, because wiring comes after Beam's check.
      return Map.of();
    }
  }
}
