package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.model.ClassIntent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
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
  /**
   * Plain composites, whose parts can keep their names by being expanded in place. Anything else is
   * nested, because a runner may have to recognise it.
   */
  static final List<Class<?>> EXPANDED_IN_PLACE =
      List.of(
          ParDo.SingleOutput.class,
          MapElements.class,
          FlatMapElements.class,
          Flatten.Iterables.class);

  private final transient Step step;
  private final transient Set<PCollection<?>> spread;

  Redistributed(Step step, Set<PCollection<?>> spread) {
    this.step = step;
    this.spread = spread;
    if (step.isAny(EXPANDED_IN_PLACE)) {
      setResourceHints(step.transform().getResourceHints());
    }
  }

  /** Returns the marks of a step that was expanded in place, which have no other step to go on. */
  List<ClassIntent> marks() {
    return step.isAny(EXPANDED_IN_PLACE) ? step.marks : List.of();
  }

  /** Returns whether the step is a {@code Redistribute} that this class inserted. */
  static boolean inserted(Step step) {
    return step.parent != null
        && step.parent.transform() instanceof Redistributed
        && step.transform() instanceof Redistribute.RedistributeArbitrarily;
  }

  @Override
  public POutput expand(PInput input) {
    PTransform<PInput, POutput> original = Casts.transform(step.transform());
    POutput made =
        step.isAny(EXPANDED_IN_PLACE)
            ? original.expand(input)
            : Pipeline.applyTransform(input, original);
    PCollectionTuple outputs = PCollectionTuple.empty(input.getPipeline());
    int position = 0;
    for (Map.Entry<TupleTag<?>, PCollection<?>> output : step.node.getOutputs().entrySet()) {
      PCollection<Object> collection =
          Casts.collection(Replacement.counterpart(output.getKey(), made));
      // The user may have set a coder or a schema after applying the step.
      collection.setCoder(Casts.collection(output.getValue()).getCoder());
      if (spread.contains(output.getValue())) {
        // By position, because tags get their ids from a counter, and --update needs stable names.
        String name = position == 0 ? "Redistribute" : "Redistribute output " + position;
        collection =
            collection
                .setName(step.name() + "/" + name + ".in")
                .apply(name, Redistribute.arbitrarily());
      }
      outputs = outputs.and(Casts.tag(output.getKey()), collection);
      position++;
    }
    return outputs;
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return step.transform().getAdditionalInputs();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.delegate(step.transform());
  }
}
