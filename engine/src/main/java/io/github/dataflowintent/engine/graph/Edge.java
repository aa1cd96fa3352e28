package io.github.dataflowintent.engine.graph;

import org.jspecify.annotations.Nullable;

/**
 * A {@code PCollection}. A staged graph leaves its coder and its windowing out.
 *
 * @param id unique within its graph
 * @param coder the classes of the coder and of its parts, as in {@code KvCoder(StringUtf8Coder,
 *     VarLongCoder)}
 */
public record Edge(int id, boolean bounded, @Nullable String coder, @Nullable Windowing windowing) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Edge edge && id == edge.id;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
