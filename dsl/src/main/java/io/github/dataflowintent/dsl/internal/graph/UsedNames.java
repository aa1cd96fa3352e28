package io.github.dataflowintent.dsl.internal.graph;

import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;

/**
 * Beam's record of the names that steps were given, from which it tells whether they are unique.
 * Wiring makes some steps again under their old names, and must not count as using them twice.
 */
final class UsedNames {
  private UsedNames() {}

  /** Runs the change, and then forgets that it used any of these names again. */
  static void preserve(Pipeline pipeline, List<String> names, Runnable change) {
    Map<?, ?> uses = uses(pipeline);
    IdentityHashMap<List<?>, Integer> counts = new IdentityHashMap<>();
    for (String name : names) {
      if (uses.get(name) instanceof List<?> steps) {
        counts.put(steps, steps.size());
      }
    }
    change.run();
    counts.forEach((steps, count) -> steps.subList(count, steps.size()).clear());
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
