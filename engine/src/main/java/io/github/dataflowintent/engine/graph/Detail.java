package io.github.dataflowintent.engine.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of some kinds of step, beyond what every step has. */
public sealed interface Detail
    permits Detail.State,
        Detail.CompressedInput,
        Detail.HotKeyFanout,
        Detail.KeyPerElement,
        Connector {

  /** The state and timers of a {@code DoFn} that has any, by their ids. */
  record State(List<String> cells, List<String> timers) implements Detail {}

  /** A read of compressed files. Their pattern is left out, because it may be a secret. */
  record CompressedInput(String compression) implements Detail {}

  /**
   * A {@code withHotKeyFanout} that was written by hand.
   *
   * @param parts null if they are a function of the key
   */
  record HotKeyFanout(@Nullable Integer parts) implements Detail {}

  /** A shuffle at random that has no number of buckets. */
  record KeyPerElement() implements Detail {}
}
