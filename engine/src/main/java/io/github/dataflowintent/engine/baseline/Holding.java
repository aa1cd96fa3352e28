package io.github.dataflowintent.engine.baseline;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The data that one step of a stream keeps, and that an update has to hand over.
 *
 * @param coder that of the elements
 * @param windows null for the global window with the default trigger
 * @param state the kind and the coders of each state cell, by its id
 * @param timers the time domain of each timer, by its id
 */
public record Holding(
    Kind kind,
    Encoding coder,
    @Nullable Encoding accumulator,
    @Nullable Encoding windows,
    Map<String, Encoding> state,
    Map<String, String> timers) {
  /** Why a step keeps data. The constants are part of the stored format. */
  public enum Kind {
    GROUPING,
    KEYED_STATE,
    SPLITTABLE,
    VIEW,
    SOURCE,
    SINK,
    SHUFFLE,
    BATCHES;

    /** Returns whether the data is kept by the key of each element. */
    public boolean isKeyed() {
      return this == GROUPING || this == KEYED_STATE || this == BATCHES;
    }

    /**
     * Returns whether Dataflow runs its own version of such a step, whatever parts Beam gave it.
     */
    public boolean isOpaque() {
      return this == SOURCE || this == SINK || this == SHUFFLE || this == BATCHES;
    }
  }
}
