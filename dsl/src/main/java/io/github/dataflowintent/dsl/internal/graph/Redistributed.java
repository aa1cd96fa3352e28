package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/** Stands in for a step: runs it, then redistributes some of its outputs. */
final class Redistributed extends PTransform<PInput, POutput> {

  private final transient Application node;
  private final transient PTransform<?, ?> inner;
  private final transient Rewrite.Spread rewrite;

  /**
   * Wraps {@code inner}, which is the node's own transform or what an earlier rewrite made of it.
   */
  Redistributed(Application node, PTransform<?, ?> inner, Rewrite.Spread rewrite) {
    this.node = node;
    this.inner = inner;
    this.rewrite = rewrite;
    if (isInPlace()) {
      setResourceHints(inner.getResourceHints());
    }
  }

  private boolean isInPlace() {
    return Operations.of(inner).isRewiredInPlace();
  }

  /** Returns the marks of a step that was expanded in place, which have no other step to go on. */
  List<ClassIntent> marks() {
    return isInPlace() ? node.marks : List.of();
  }

  @Override
  public POutput expand(PInput input) {
    PTransform<PInput, POutput> original = Casts.transform(inner);
    POutput made = isInPlace() ? original.expand(input) : Pipeline.applyTransform(input, original);
    PCollectionTuple outputs = PCollectionTuple.empty(input.getPipeline());
    int position = 0;
    for (Map.Entry<TupleTag<?>, PCollection<?>> output : node.node.getOutputs().entrySet()) {
      PCollection<Object> collection =
          Casts.collection(Replacement.counterpart(output.getKey(), made));
      // The user may have set a coder or a schema after applying the step.
      collection.setCoder(Casts.collection(output.getValue()).getCoder());
      if (rewrite.outputs().contains(rewrite.step().outputs().get(position))) {
        String name = Rewrite.Spread.nameOfShuffle(position);
        collection =
            collection
                .setName(node.name() + "/" + name + ".in")
                .apply(name, Redistribute.arbitrarily());
      }
      outputs = outputs.and(Casts.tag(output.getKey()), collection);
      position++;
    }
    return outputs;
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
