package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.wiring.Rewrite;
import io.github.dataflowintent.engine.wiring.WiringRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.AppliedPTransform;
import org.apache.beam.sdk.runners.PTransformMatcher;
import org.apache.beam.sdk.runners.PTransformOverride;
import org.apache.beam.sdk.runners.PTransformOverrideFactory;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TaggedPValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * One node to be replaced by another transform with the same inputs and outputs.
 *
 * @param cause the last declaration that had a part in it
 */
record Replacement(Application node, PTransform<?, ?> transform, Origin cause) {

  /**
   * Makes the rewrites, and returns the nodes of the graph as it then is.
   *
   * @throws RefusedException if one did not take
   */
  static List<Application> apply(
      List<Rewrite> rewrites, Map<Step, Application> nodes, Pipeline pipeline) {
    Map<String, Replacement> byName = new HashMap<>();
    for (Rewrite rewrite : rewrites) {
      Application node = requireNonNull(nodes.get(rewrite.step()));
      byName.compute(
          node.name(),
          (name, earlier) ->
              new Replacement(
                  node,
                  rewritten(node, earlier == null ? node.transform : earlier.transform, rewrite),
                  rewrite.cause()));
    }
    UsedNames names =
        new UsedNames(
            pipeline,
            byName.values().stream().flatMap(replacement -> replacement.node.partNames()));
    List<Replacement> started = new ArrayList<>();
    try {
      // One override for all the replacements, so that Beam does not walk the graph for each.
      pipeline.replaceAll(
          List.of(PTransformOverride.of(matcher(byName), new Factory(byName, started::add))));
    } catch (RuntimeException e) {
      throw started.isEmpty() ? e : started.get(started.size() - 1).failure(e.getMessage(), e);
    }
    names.forgetLaterUses();
    // An inserted Redistribute has dozens of nodes, and nothing is left to do in them.
    List<Application> wired =
        Application.in(
            pipeline,
            composite -> !composite.isInserted() || composite.operation == Operation.LANES);
    for (Application node : wired) {
      byName.computeIfPresent(
          node.name(), (name, wanted) -> wanted.transform == node.transform ? null : wanted);
    }
    if (!byName.isEmpty()) {
      throw byName.values().iterator().next().failure("Beam left the step as it was.", null);
    }
    return wired;
  }

  private static PTransform<?, ?> rewritten(
      Application node, PTransform<?, ?> soFar, Rewrite rewrite) {
    if (rewrite instanceof Rewrite.SplitKeys split) {
      return ((Combine.PerKey<?, ?, ?>) soFar)
          .withHotKeyFanout(split.fanout())
          .setResourceHints(soFar.getResourceHints());
    }
    return rewrite instanceof Rewrite.Limit limit
        ? Rewired.limited(node, limit)
        : Rewired.spread(node, soFar, (Rewrite.Spread) rewrite);
  }

  private static PTransformMatcher matcher(Map<String, Replacement> byName) {
    return applied -> {
      Replacement replacement = byName.get(applied.getFullName());
      return replacement != null && replacement.node.transform == applied.getTransform();
    };
  }

  private RefusedException failure(@Nullable String why, @Nullable Exception thrown) {
    return WiringRules.UNWIRABLE.failure(
        cause + " cannot be applied to " + StepNames.quoted(node.name()) + ": " + why,
        "Remove the declaration, and wire the step by hand: with a Redistribute after it,"
            + " withHotKeyFanout(n) on its Combine.perKey, or a GroupByKey on n keys before it.",
        thrown);
  }

  private PInput input(Pipeline pipeline) {
    List<PCollection<?>> inputs = node.inputs(false);
    if (node.operation == Operation.FLATTEN) {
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
