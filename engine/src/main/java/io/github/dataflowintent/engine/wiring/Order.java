package io.github.dataflowintent.engine.wiring;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.Windowing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** Returns whether the collection's elements have just been through a shuffle at random. */
  static boolean isLost(Edge edge, Graph graph) {
    Step source = sourceOf(edge, graph);
    return source != null && source.isWithin(outer -> outer.is(Operation.REDISTRIBUTE));
  }

  /**
   * Returns the step whose results for one key come down this stream in turn, so that a later one
   * may be meant to replace an earlier: state of the user's, or a grouping whose panes accumulate.
   */
  public static @Nullable Step successiveResultsIn(Edge edge, Graph graph) {
    Step source = edge.bounded() ? null : sourceOf(edge, graph);
    if (source == null || source.isInConnector() || source.outputs().isEmpty()) {
      return null;
    }
    Step visible = source.visible();
    Windowing windows = requireNonNull(source.outputs().get(0).windowing());
    boolean successive =
        source.isStateful()
            ? visible.is(Operation.PAR_DO) || visible.is(Operation.DO_FN)
            : source.isWithin(outer -> outer.operation().aggregates())
                && windows.accumulates()
                && windows.firesAgain();
    return successive ? visible : null;
  }

  /** Returns the nearest leaf upstream that does more than hand elements on in their order. */
  private static @Nullable Step sourceOf(Edge edge, Graph graph) {
    Step leaf = graph.producer(edge);
    while (leaf != null && leaf.inputs().size() == 1 && !leaf.isStateful() && !leaf.isInShuffle()) {
      leaf = graph.producer(leaf.inputs().get(0));
    }
    return leaf;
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
