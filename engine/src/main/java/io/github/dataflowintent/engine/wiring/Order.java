package io.github.dataflowintent.engine.wiring;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.Windowing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a job relies on the order of a key's elements, which an inserted shuffle would change. */
public final class Order {
  private final Graph graph;
  private @Nullable Map<Edge, Step> dependents;

  Order(Graph graph) {
    this.graph = graph;
  }

  /** Returns a stateful step that gets the collection's elements in their order, if any does. */
  @Nullable Step mattersTo(Edge edge) {
    if (dependents == null) {
      dependents = findDependents();
    }
    return dependents.get(edge);
  }

  /**
   * Returns a stateful step that gets a stream in the order in which the leaf gets it, if any does.
   */
  @Nullable Step mattersAfter(Step leaf) {
    return leaf.outputs().stream()
        .filter(output -> !output.bounded())
        .map(this::mattersTo)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Returns whether the elements come in no order: from a shuffle at random, or from Pub/Sub. */
  static boolean isAbsent(Edge edge, Graph graph) {
    return sourcesOf(edge, graph).stream()
        .allMatch(
            source ->
                source.isWithin(
                    outer ->
                        outer.is(Operation.REDISTRIBUTE)
                            || outer.detail() instanceof Connector.PubsubRead));
  }

  /**
   * Returns a step whose results for one key come down this stream in turn, so that a later one may
   * be meant to replace an earlier: state of the user's, or a grouping whose panes accumulate.
   */
  public static @Nullable Step successiveResultsIn(Edge edge, Graph graph) {
    return edge.bounded()
        ? null
        : sourcesOf(edge, graph).stream()
            .filter(Order::revisesItsResults)
            .map(Step::visible)
            .findFirst()
            .orElse(null);
  }

  private static boolean revisesItsResults(Step source) {
    if (source.isStateful()) {
      return source.visible().is(Operation.PAR_DO) || source.visible().is(Operation.DO_FN);
    }
    Windowing windows = requireNonNull(source.outputs().get(0).windowing());
    return source.isWithin(outer -> outer.operation().aggregates())
        && !source.isInConnector()
        && windows.accumulates()
        && windows.firesAgain();
  }

  /** Returns the nearest leaves upstream that do more than hand elements on in their order. */
  private static List<Step> sourcesOf(Edge edge, Graph graph) {
    List<Step> sources = new ArrayList<>();
    Set<Edge> seen = new HashSet<>();
    Deque<Edge> open = new ArrayDeque<>(List.of(edge));
    while (!open.isEmpty()) {
      Step leaf = graph.producer(open.pop());
      if (leaf != null && (leaf.inputs().isEmpty() || leaf.isStateful() || leaf.isInShuffle())) {
        sources.add(leaf);
      } else if (leaf != null) {
        leaf.inputs().stream().filter(seen::add).forEach(open::add);
      }
    }
    return sources;
  }

  /**
   * A stream keeps a key's order from one step to the next, however much work lies between them. A
   * batch job promises no order, so there only what feeds the state directly is left alone.
   */
  private Map<Edge, Step> findDependents() {
    Map<Edge, Step> found = new HashMap<>();
    List<Step> leaves = graph.leaves();
    for (int i = leaves.size() - 1; i >= 0; i--) {
      Step leaf = leaves.get(i);
      Step stateful = dependsOnOrder(leaf) ? leaf : null;
      for (Edge output : leaf.outputs()) {
        boolean keepsOrder =
            leaf.operation().doesNoWork()
                || (!output.bounded() && !leaf.isStateful() && !leaf.isInShuffle());
        stateful = stateful == null && keepsOrder ? found.get(output) : stateful;
      }
      for (Edge input : leaf.inputs()) {
        if (stateful != null) {
          found.put(input, stateful);
        }
      }
    }
    return found;
  }

  /** The state inside Beam's connectors only makes batches, and equal values have no order. */
  private static boolean dependsOnOrder(Step leaf) {
    return leaf.isStateful()
        && !leaf.isInConnector()
        && !leaf.isWithin(outer -> outer.is(Operation.DEDUPLICATE_VALUES));
  }
}
