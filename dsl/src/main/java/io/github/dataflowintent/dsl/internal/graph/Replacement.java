package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.AppliedPTransform;
import org.apache.beam.sdk.runners.PTransformMatcher;
import org.apache.beam.sdk.runners.PTransformOverride;
import org.apache.beam.sdk.runners.PTransformOverrideFactory;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TaggedPValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * One step to be replaced by another transform with the same inputs and outputs.
 *
 * @param description what is inserted, for the plan
 */
record Replacement(Step step, PTransform<?, ?> transform, String description, Origin cause) {

  /**
   * Returns one override for all the replacements, so that Beam walks the graph once.
   *
   * @param starting is told of each replacement before Beam expands it
   */
  static PTransformOverride override(
      List<Replacement> replacements, Consumer<Replacement> starting) {
    Map<String, Replacement> byName = new HashMap<>();
    replacements.forEach(replacement -> byName.put(replacement.step.name(), replacement));
    PTransformMatcher matcher =
        applied -> {
          Replacement replacement = byName.get(applied.getFullName());
          return replacement != null && replacement.step.transform() == applied.getTransform();
        };
    return PTransformOverride.of(matcher, new Factory(byName, starting));
  }

  private PInput input(Pipeline pipeline) {
    List<PCollection<?>> inputs = step.mainInputs();
    if (step.transform() instanceof Flatten.PCollections) {
      PCollectionList<Object> list = PCollectionList.empty(pipeline);
      for (PCollection<?> input : inputs) {
        list = list.and(Casts.collection(input));
      }
      return list;
    }
    return inputs.isEmpty() ? pipeline.begin() : inputs.get(0);
  }

  private record Factory(Map<String, Replacement> byName, Consumer<Replacement> starting)
      implements PTransformOverrideFactory<PInput, POutput, PTransform<PInput, POutput>> {
    @Override
    public PTransformReplacement<PInput, POutput> getReplacementTransform(
        AppliedPTransform<PInput, POutput, PTransform<PInput, POutput>> applied) {
      Replacement replacement = requireNonNull(byName.get(applied.getFullName()));
      starting.accept(replacement);
      return PTransformReplacement.of(
          replacement.input(applied.getPipeline()), Casts.transform(replacement.transform));
    }

    @Override
    public Map<PCollection<?>, ReplacementOutput> mapOutputs(
        Map<TupleTag<?>, PCollection<?>> originals, POutput output) {
      Map<PCollection<?>, ReplacementOutput> mapping = new HashMap<>();
      originals.forEach(
          (tag, original) -> {
            PCollection<?> made = counterpart(tag, output);
            mapping.put(
                made,
                ReplacementOutput.of(TaggedPValue.of(tag, original), TaggedPValue.of(tag, made)));
          });
      return mapping;
    }
  }

  /** Returns the collection in a second expansion that stands for the first one's with this tag. */
  static PCollection<?> counterpart(TupleTag<?> tag, POutput output) {
    Map<TupleTag<?>, PValue> made = output.expand();
    // A single output gets a fresh tag each time.
    return (PCollection<?>)
        (made.size() == 1 ? made.values().iterator().next() : requireNonNull(made.get(tag)));
  }
}
