package io.github.dataflowintent.engine.wiring;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds where input enters the work of one capped step. Lanes before each entrance bound that work,
 * as long as all of it is fused to one of them.
 */
final class Entrances {
  private final Graph graph;
  private final Step step;
  private final Predicate<Edge> isSpread;
  private final Predicate<Step> hasLanes;

  /** The leaves that may make calls. */
  final List<Step> work = new ArrayList<>();

  /** How many more make theirs one at a time, whatever the size of the job. */
  int serial;

  final Set<Step> found = new LinkedHashSet<>();

  /** Why some of the work would not be bounded; null if all of it would. */
  @Nullable String obstacle;

  /**
   * Looks into the step.
   *
   * @param hasLanes whether a limit that is declared further inside puts lanes before the leaf
   */
  Entrances(Graph graph, Step step, Predicate<Edge> isSpread, Predicate<Step> hasLanes) {
    this.graph = graph;
    this.step = step;
    this.isSpread = isSpread;
    this.hasLanes = hasLanes;
    findWork();
    Set<Step> bounded = new HashSet<>();
    for (Step leaf : work) {
      obstacle = obstacle != null ? obstacle : enter(leaf, bounded);
      bounded.add(leaf);
    }
    if (work.isEmpty() && serial == 0) {
      obstacle = "it only reads, groups or combines, and Dataflow chooses how wide that runs";
    }
  }

  private void findWork() {
    List<Step> inside = graph.leavesOf(step);
    // Of a connector that we know, only the part that talks to the database counts.
    Set<Step> known =
        inside.stream()
            .filter(part -> part.detail() instanceof Connector.JdbcCalls)
            .map(Step::visible)
            .collect(toSet());
    for (Step leaf : inside) {
      if (leaf.detail() instanceof Connector.JdbcCalls
          && Connector.JdbcCalls.isSerial(leaf, graph)) {
        serial++;
      } else if (known.contains(leaf.visible())
          ? leaf.detail() instanceof Connector.JdbcCalls
          : doesWork(leaf)) {
        work.add(leaf);
      }
    }
  }

  private static boolean doesWork(Step leaf) {
    return !leaf.operation().doesNoWork() && !Fusion.isBreak(leaf) && !isConstant(leaf);
  }

  private static boolean isConstant(Step leaf) {
    return leaf.isWithin(
        outer -> outer.is(Operation.SOURCE) && outer.transform().startsWith("Create"));
  }

  /**
   * Walks up from the leaf to what bounds it, or else to its entrance. Returns an obstacle, or
   * null.
   */
  private @Nullable String enter(Step leaf, Set<Step> bounded) {
    String own = whyItShufflesAgain(leaf);
    if (own != null) {
      return nameOf(leaf) + " " + own;
    }
    Step entrance = leaf;
    for (Step next = leaf; !hasLanes.test(next) && next.inputs().size() == 1; ) {
      Edge input = next.inputs().get(0);
      Step producer = graph.producer(input);
      if (producer == null
          || !producer.isWithin(step::equals)
          || isConstant(producer)
          || producer.isInLanes()) {
        break;
      }
      if (Fusion.isBreak(producer)
          && leaf.detail() instanceof Connector.JdbcCalls
          && producer.visible().equals(leaf.visible())) {
        entrance = leaf;
        break;
      }
      if (Fusion.isBreak(producer)
          || isSpread.test(input)
          || graph.consumers(input).stream().anyMatch(Step::isInView)) {
        return "it "
            + (Fusion.isBreak(producer)
                ? "shuffles in "
                : isSpread.test(input) ? "is redistributed after " : "stores a side input after ")
            + producer.visible()
            + ", before "
            + leaf.visible()
            + " does its work";
      }
      if (bounded.contains(producer)) {
        return null;
      }
      entrance = producer.is(Operation.DO_FN) ? producer : entrance;
      next = producer;
    }
    found.add(entrance);
    return null;
  }

  private static @Nullable String whyItShufflesAgain(Step leaf) {
    if (leaf.isStateful()) {
      return "has state, for which Dataflow shuffles by its own keys";
    }
    if (leaf.has(Step.Trait.SPLITTABLE) || leaf.inputs().isEmpty()) {
      return "is a source or a splittable DoFn, which Dataflow splits as it likes";
    }
    return leaf.has(Step.Trait.STABLE_INPUT)
        ? "requires stable input, for which Dataflow shuffles again"
        : null;
  }

  private String nameOf(Step leaf) {
    return leaf.visible().equals(step.visible()) ? "it" : leaf.visible().toString();
  }
}
