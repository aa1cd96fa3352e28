package io.github.dataflowintent.engine.input;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * Keeps a caller's collections apart from a builder's, and a builder's apart from Beam's options.
 */
public final class Copies {
  private Copies() {}

  /**
   * Returns a mutable shallow copy of a standard list, set, map or array, and any other value
   * itself.
   */
  public static Object of(Object value) {
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      Object copy = Array.newInstance(value.getClass().getComponentType(), length);
      System.arraycopy(value, 0, copy, 0, length);
      return copy;
    }
    // The copy must still be of the property's type, which may be a class such as TreeMap.
    String type = value.getClass().getName();
    boolean general =
        type.startsWith("java.util.")
            && (type.contains("$") || type.matches(".*\\.(ArrayList|(Linked)?Hash(Set|Map))"));
    if (general && value instanceof List<?> list) {
      return new ArrayList<>(list);
    }
    if (general && value instanceof Set<?> set && !(set instanceof SortedSet)) {
      return new LinkedHashSet<>(set);
    }
    return general && value instanceof Map<?, ?> map && !(map instanceof SortedMap)
        ? new LinkedHashMap<>(map)
        : value;
  }
}
