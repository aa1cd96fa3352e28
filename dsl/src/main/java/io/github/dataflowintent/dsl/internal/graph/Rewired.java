package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a step: runs it, with lanes before it or with some of its outputs redistributed.
 */
final class Rewired extends PTransform<PInput, POutput> {
  private final transient Application node;
  private final transient PTransform<?, ?> inner;
  private final transient Rewrite.@Nullable Limit limit;
  private final transient Rewrite.@Nullable Spread spread;

  private Rewired(
      Application node,
      PTransform<?, ?> inner,
      Rewrite.@Nullable Limit limit,
      Rewrite.@Nullable Spread spread) {
    this.node = node;
    this.inner = inner;
    this.limit = limit;
    this.spread = spread;
    if (isInPlace()) {
      setResourceHints(inner.getResourceHints());
    }
  }

  static Rewired limited(Application node, Rewrite.Limit limit) {
    return new Rewired(node, node.transform, limit, null);
  }

  /**
   * Wraps {@code soFar}, which is the node's own transform or what an earlier rewrite made of it.
   */
  static Rewired spread(Application node, PTransform<?, ?> soFar, Rewrite.Spread spread) {
    return soFar instanceof Rewired earlier && earlier.node == node
        ? new Rewired(node, earlier.inner, earlier.limit, spread)
        : new Rewired(node, soFar, null, spread);
  }

  private boolean isInPlace() {
    return Operations.of(inner).isRewiredInPlace();
  }

  /** Returns the marks of a step that was expanded in place, which have no other step to go on. */
  List<ClassIntent> marks() {
    return isInPlace() ? node.marks : List.of();
  }

  @Override
  public POutput expand(PInput given) {
    PInput input = limit == null ? given : throughLanes((PCollection<?>) given, limit.keys());
    PTransform<PInput, POutput> original = Casts.transform(inner);
    POutput made = isInPlace() ? original.expand(input) : Pipeline.applyTransform(input, original);
    PCollectionTuple outputs = PCollectionTuple.empty(input.getPipeline());
    int position = 0;
    for (Map.Entry<TupleTag<?>, PCollection<?>> output : node.node.getOutputs().entrySet()) {
      PCollection<Object> collection =
          Casts.collection(Replacement.counterpart(output.getKey(), made));
      // The user may have set a coder or a schema after applying the step.
      collection.setCoder(Casts.collection(output.getValue()).getCoder());
      if (spread != null && spread.outputs().contains(spread.step().outputs().get(position))) {
        String name = Rewrite.Spread.nameOfShuffle(position);
        collection =
            collection.setName(node.name() + "/" + name + ".in").apply(name, shuffleOf(collection));
      }
      outputs = outputs.and(Casts.tag(output.getKey()), collection);
      position++;
    }
    return outputs;
  }

  private static Redistribute.RedistributeArbitrarily<Object> shuffleOf(PCollection<?> collection) {
    return Redistribute.arbitrarily()
        .withNumBuckets(
            collection.isBounded() == PCollection.IsBounded.BOUNDED
                ? null
                : Rewrite.Spread.STREAM_BUCKETS);
  }

  private PCollection<?> throughLanes(PCollection<?> input, int keys) {
    // In place, the lanes inherit the step's hints.
    ResourceHints hints = isInPlace() ? ResourceHints.create() : inner.getResourceHints();
    return Casts.collection(input).apply(Rewrite.Limit.LANES, new Lanes<>(keys, hints));
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return inner.getAdditionalInputs();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.delegate(inner);
  }
}
