package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a job relies on the order of a key's elements, which an inserted shuffle would change. */
final class Order {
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
