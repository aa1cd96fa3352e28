package io.github.dataflowintent.engine.baseline;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A coder, or a type or a windowing, as a name with parts. It holds no value of the coder's fields.
 *
 * @param type what the name stands for, where the name alone does not tell
 */
public record Encoding(String name, @Nullable DataType type, List<Encoding> parts) {
  public static Encoding of(String name, Encoding... parts) {
    return new Encoding(name, null, List.of(parts));
  }

  public static Encoding of(String name, DataType.Kind kind, Map<String, String> members) {
    return new Encoding(name, new DataType(kind, members), List.of());
  }
}
