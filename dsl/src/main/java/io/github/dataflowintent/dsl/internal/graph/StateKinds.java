package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.baseline.Encoding;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.transforms.Combine;

/** Describes a state cell as its kind, with its coders as parts. */
record StateKinds(Encodings encodings) implements StateSpec.Cases<Encoding> {
  @Override
  public Encoding dispatchValue(Coder<?> value) {
    return cell("ValueState", value);
  }

  @Override
  public Encoding dispatchBag(Coder<?> element) {
    return cell("BagState", element);
  }

  @Override
  public Encoding dispatchOrderedList(Coder<?> element) {
    return cell("OrderedListState", element);
  }

  @Override
  public Encoding dispatchCombining(Combine.CombineFn<?, ?, ?> fn, Coder<?> accumulator) {
    return cell("CombiningState", accumulator);
  }

  @Override
  public Encoding dispatchMap(Coder<?> key, Coder<?> value) {
    return cell("MapState", key, value);
  }

  @Override
  public Encoding dispatchSet(Coder<?> element) {
    return cell("SetState", element);
  }

  @Override
  public Encoding dispatchMultimap(Coder<?> key, Coder<?> value) {
    return cell("MultimapState", key, value);
  }

  private Encoding cell(String kind, Coder<?>... coders) {
    return new Encoding(kind, null, Stream.of(coders).map(encodings::of).toList());
  }
}
