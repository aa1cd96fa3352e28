package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import java.util.List;
import java.util.function.Predicate;

/** Where Dataflow stops running steps together on one worker. */
final class Fusion {
  private Fusion() {}

  /** Returns whether the leaf gets its input from a shuffle, or has to wait for a side input. */
  static boolean startsStage(Step leaf) {
    return leaf.is(Operation.GROUP_BY_KEY) || leaf.isStateful() || !leaf.sideInputs().isEmpty();
  }

  /** Returns whether nothing downstream can be fused to the collection's producer. */
  static boolean endsAt(Edge edge, Graph graph) {
    return graph.consumers(edge).stream()
        .allMatch(next -> isBreak(next) || leadsOnlyTo(Step::isStateful, next, graph));
  }

  /** Returns whether nothing downstream that does any work can be fused to it. */
  static boolean endsSoonAfter(Edge edge, Graph graph) {
    return graph.consumers(edge).stream()
        .allMatch(
            next ->
                leadsOnlyTo(
                    last ->
                        isBreak(last)
                            || last.isStateful()
                            || (last.operation().doesNoWork() && graph.consumers(last).isEmpty()),
                    next,
                    graph));
  }

  static boolean isBreak(Step leaf) {
    return leaf.isInShuffle() || leaf.isInView();
  }

  private static boolean leadsOnlyTo(Predicate<Step> wanted, Step leaf, Graph graph) {
    if (wanted.test(leaf)) {
      return true;
    }
    List<Step> next = leaf.operation().doesNoWork() ? graph.consumers(leaf) : List.of();
    return !next.isEmpty() && next.stream().allMatch(after -> leadsOnlyTo(wanted, after, graph));
  }
}
