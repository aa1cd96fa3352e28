package io.github.dataflowintent.dsl.internal.graph;

import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.TupleTag;

/**
 * A graph has lost its element types. Wiring puts each value back where it came from, so these are
 * safe.
 */
@SuppressWarnings("unchecked")
final class Casts {
  private Casts() {}

  static PCollection<Object> collection(PCollection<?> collection) {
    return (PCollection<Object>) collection;
  }

  static TupleTag<Object> tag(TupleTag<?> tag) {
    return (TupleTag<Object>) tag;
  }

  static PTransform<PInput, POutput> transform(PTransform<?, ?> transform) {
    return (PTransform<PInput, POutput>) transform;
  }

  static <T> Coder<T> coder(Coder<?> coder) {
    return (Coder<T>) coder;
  }
}
