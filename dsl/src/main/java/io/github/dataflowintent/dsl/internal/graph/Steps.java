package io.github.dataflowintent.dsl.internal.graph;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** A pipeline's steps, indexed by what they produce and consume. */
final class Steps {
  /** Transforms that send their input through a shuffle before any of the user's code sees it. */
  private static final List<Class<?>> SHUFFLES =
      List.of(
          GroupByKey.class,
          Reshuffle.class,
          Reshuffle.ViaRandomKey.class,
          Redistribute.RedistributeArbitrarily.class,
          Redistribute.RedistributeByKey.class,
          Combine.PerKey.class,
          Combine.PerKeyWithHotKeyFanout.class,
          Combine.Globally.class,
          CoGroupByKey.class,
          GroupIntoBatches.class,
          GroupIntoBatches.WithShardedKey.class,
          Distinct.class);

  private static final List<Class<?>> VIEWS =
      List.of(
          View.AsSingleton.class,
          View.AsIterable.class,
          View.AsList.class,
          View.AsMap.class,
          View.AsMultimap.class,
          Combine.GloballyAsSingletonView.class);

  /** Outer steps come before their parts, and producers before their consumers. */
  final List<Step> all = new ArrayList<>();

  final List<Step> leaves = new ArrayList<>();

  private final Map<PCollection<?>, Step> producers = new HashMap<>();
  private final Map<PCollection<?>, List<Step>> consumers = new HashMap<>();

  private @Nullable List<String> namesAppliedByUser;

  Steps(Pipeline pipeline) {
    Map<Node, Step> byNode = new HashMap<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(Node node) {
            if (!node.isRootNode()) {
              add(node);
            }
            return CompositeBehavior.ENTER_TRANSFORM;
          }

          @Override
          public void visitPrimitiveTransform(Node node) {
            Step leaf = add(node);
            leaves.add(leaf);
            leaf.outputs().forEach(output -> producers.putIfAbsent(output, leaf));
            leaf.mainInputs()
                .forEach(
                    input ->
                        consumers.computeIfAbsent(input, unused -> new ArrayList<>(1)).add(leaf));
          }

          @CanIgnoreReturnValue
          private Step add(Node node) {
            Step step = new Step(node, byNode.get(node.getEnclosingNode()));
            if (step.parent != null) {
              step.parent.children.add(step);
            }
            byNode.put(node, step);
            all.add(step);
            return step;
          }
        });
  }

  @Nullable Step producer(PCollection<?> collection) {
    return producers.get(collection);
  }

  /** Returns the leaves that take the collection as a main input. */
  List<Step> consumers(PCollection<?> collection) {
    return consumers.getOrDefault(collection, List.of());
  }

  /** Returns whether nothing downstream can be fused to the collection's producer. */
  boolean endsFusion(PCollection<?> collection) {
    return consumers(collection).stream()
        .allMatch(
            consumer -> isInShuffle(consumer) || isInView(consumer) || leadsOnlyToState(consumer));
  }

  private boolean leadsOnlyToState(Step leaf) {
    if (!doesNoWork(leaf)) {
      return leaf.isStateful();
    }
    List<Step> next = consumers(leaf.outputs().iterator().next());
    return !next.isEmpty() && next.stream().allMatch(this::leadsOnlyToState);
  }

  /** Returns whether the leaf only hands its elements on. */
  static boolean doesNoWork(Step leaf) {
    return leaf.isAny(List.of(Window.Assign.class, Flatten.PCollections.class));
  }

  static boolean isInShuffle(Step step) {
    return step.isWithin(outer -> outer.isAny(SHUFFLES) || isCountPerElement(outer));
  }

  static boolean isInConnector(Step step) {
    return step.isWithin(
        outer -> outer.transform().getClass().getName().startsWith("org.apache.beam.sdk.io."));
  }

  static boolean isInView(Step step) {
    return step.isWithin(outer -> outer.isAny(VIEWS));
  }

  static boolean isCountPerElement(Step step) {
    return step.transform().getClass().getEnclosingClass() == Count.class;
  }

  List<String> namesAppliedByUser() {
    if (namesAppliedByUser == null) {
      namesAppliedByUser =
          List.copyOf(all.stream().filter(Step::isAppliedByUser).map(Step::name).toList());
    }
    return namesAppliedByUser;
  }
}
