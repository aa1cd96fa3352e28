package io.github.dataflowintent.engine.wiring;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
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
  private final Stages stages;
  private final Step step;
  private final Predicate<Step> hasLanes;

  /** The leaves that may make calls, producers first. */
  final Set<Step> work = new LinkedHashSet<>();

  /** How many more make theirs one at a time, whatever the size of the job. */
  int serial;

  final Set<Step> found = new LinkedHashSet<>();

  /** Why some of the work would not be bounded; null if all of it would. */
  @Nullable Obstacle obstacle;

  /**
   * Looks into the step.
   *
   * @param hasLanes whether a limit that is declared further inside puts lanes before the leaf
   */
  Entrances(Stages stages, Step step, Predicate<Step> hasLanes) {
    this.graph = stages.graph();
    this.stages = stages;
    this.step = step;
    this.hasLanes = hasLanes;
    findWork();
    for (Step leaf : work) {
      obstacle = obstacle != null ? obstacle : obstacleIn(leaf);
      if (obstacle == null) {
        walkUpFrom(leaf);
      }
    }
    if (work.isEmpty() && serial == 0) {
      obstacle =
          Obstacle.inOwnCode(
              "it only reads, groups or combines, and Dataflow chooses how wide that runs");
    }
  }

  private void findWork() {
    List<Step> inside = graph.leavesOf(step);
    // Of a connector that we know, only the part that talks to the database counts.
    Set<Step> known =
        inside.stream().filter(Entrances::callsADatabase).map(Step::visible).collect(toSet());
    for (Step leaf : inside) {
      if (callsADatabase(leaf) && Connector.JdbcCalls.isSerial(leaf, graph)) {
        serial++;
      } else if (known.contains(leaf.visible()) ? callsADatabase(leaf) : doesWork(leaf)) {
        work.add(leaf);
      }
    }
  }

  private static boolean callsADatabase(Step leaf) {
    return leaf.detail() instanceof Connector.JdbcCalls;
  }

  private static boolean doesWork(Step leaf) {
    return !leaf.operation().doesNoWork() && !Fusion.isBreak(leaf) && !isConstant(leaf);
  }

  private static boolean isConstant(Step leaf) {
    return leaf.isWithin(
        outer -> outer.is(Operation.SOURCE) && outer.transform().startsWith("Create"));
  }

  /**
   * Follows the leaf's input up to other work, which then bounds it too, or else to its entrance.
   */
  private void walkUpFrom(Step leaf) {
    Step entrance = leaf;
    for (Step next = leaf, producer; (producer = producerInside(next)) != null; next = producer) {
      if (callsADatabase(leaf)
          && Fusion.isBreak(producer)
          && producer.visible().equals(leaf.visible())) {
        entrance = leaf; // The connector has shuffled to make its batches or its ranges.
        break;
      }
      obstacle = obstacleBetween(producer, next.inputs().get(0), leaf);
      if (obstacle != null) {
        return;
      }
      if (!stages.hintsOf(producer).equals(stages.hintsOf(leaf))) {
        break; // Steps with different hints may not be fused.
      }
      if (work.contains(producer)) {
        return;
      }
      entrance = producer.is(Operation.DO_FN) ? producer : entrance;
    }
    found.add(entrance);
  }

  /** Returns the leaf that feeds this one, or null where lanes can go before this one. */
  private @Nullable Step producerInside(Step leaf) {
    Step producer =
        leaf.inputs().size() == 1 && !hasLanes.test(leaf)
            ? graph.producer(leaf.inputs().get(0))
            : null;
    return producer != null
            && producer.isWithin(step::equals)
            && !isConstant(producer)
            && !producer.isInLanes()
        ? producer
        : null;
  }

  private @Nullable Obstacle obstacleBetween(Step producer, Edge edge, Step leaf) {
    String what;
    if (Fusion.isBreak(producer)) {
      what = "shuffles in ";
    } else if (stages.isRedistributed(edge)) {
      what = "is redistributed after ";
    } else if (graph.consumers(edge).stream().anyMatch(Step::isInView)) {
      what = "stores a side input after ";
    } else {
      return null;
    }
    return producer.visible().equals(leaf.visible())
        ? obstacle(leaf, "shuffles before it does its work")
        : new Obstacle(
            "it " + what + producer.visible() + ", before " + leaf.visible() + " does its work",
            "Put the limit on the step inside it that makes the calls");
  }

  private @Nullable Obstacle obstacleIn(Step leaf) {
    if (leaf.isStateful()) {
      return obstacle(leaf, "has state, for which Dataflow shuffles by its own keys");
    }
    if (leaf.has(Step.Trait.SPLITTABLE) || leaf.inputs().isEmpty()) {
      return obstacle(leaf, "is a source or a splittable DoFn, which Dataflow splits as it likes");
    }
    return leaf.has(Step.Trait.STABLE_INPUT)
        ? obstacle(leaf, "requires stable input, for which Dataflow shuffles again")
        : null;
  }

  private Obstacle obstacle(Step leaf, String predicate) {
    String why = (leaf.visible().equals(step.visible()) ? "it" : leaf.visible()) + " " + predicate;
    return leaf.isInConnector() ? Obstacle.inConnector(why) : Obstacle.inOwnCode(why);
  }
}
