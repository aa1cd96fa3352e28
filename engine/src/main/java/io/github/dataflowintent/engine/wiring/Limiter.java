package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides where {@code @MaxConcurrency} groups a step's input, and into how many keys. */
final class Limiter {
  private final Graph graph;
  private final Stages unlimited;
  private final Order order;
  private final Collection<Needless> needless;
  private final Map<Step, Rewrite.Limit> byLeaf = new LinkedHashMap<>();
  private final List<Cap> caps = new ArrayList<>();

  /**
   * Prepares to plan. It will add to {@code needless}.
   *
   * @param unlimited the stages with all other wiring
   */
  Limiter(Stages unlimited, Collection<Needless> needless) {
    this.graph = unlimited.graph();
    this.unlimited = unlimited;
    this.order = new Order(graph);
    this.needless = needless;
  }

  void plan(List<Target> targets, Wiring.Threads threads) {
    // Inner steps come first, so that a composite counts their lanes among its own.
    List<Target> innerFirst = new ArrayList<>(targets);
    innerFirst.sort(Comparator.comparingInt(target -> -target.step().name().length()));
    for (Target target : innerFirst) {
      target
          .declaration()
          .each(Attribute.MAX_CONCURRENCY)
          .forEach(calls -> plan(target, calls.value(), threads));
    }
  }

  List<Rewrite.Limit> limits() {
    return List.copyOf(byLeaf.values());
  }

  List<Cap> caps() {
    return List.copyOf(caps);
  }

  private void plan(Target target, int calls, Wiring.Threads threads) {
    Step step = target.step();
    Origin cause = target.declaration().origin();
    List<WorkerHints> hints =
        graph.leavesOf(step).stream()
            .flatMap(leaf -> unlimited.hintsBeside(leaf).stream())
            .distinct()
            .toList();
    Long most = threads.inWholeJob(hints);
    if (most != null && most <= calls) {
      leaveAlone(step, cause, "the whole job has at most " + Text.count(most, "thread"));
      return;
    }
    Entrances entrances = new Entrances(unlimited, step, byLeaf::containsKey);
    List<Step> open = entrances.found.stream().filter(leaf -> !isAfterLanes(leaf)).toList();
    Obstacle obstacle =
        entrances.obstacle != null ? entrances.obstacle : obstacleTo(entrances, open, calls);
    if (obstacle == null && open.isEmpty()) {
      leaveAlone(
          step,
          cause,
          entrances.work.isEmpty()
              ? "it makes one call at a time"
              : "its input is grouped already");
      return;
    }
    caps.add(new Cap(step, calls, cause, hints, obstacle, List.copyOf(entrances.work)));
    if (obstacle == null) {
      int keys = (calls - entrances.serial) / entrances.found.size();
      for (Step leaf : open) {
        byLeaf.merge(
            leaf,
            new Rewrite.Limit(insertionPoint(leaf), leaf, step, keys, cause),
            (earlier, later) -> later.keys() < earlier.keys() ? later : earlier);
      }
    }
  }

  private void leaveAlone(Step step, Origin cause, String reason) {
    needless.add(new Needless("No grouping before", step, cause, reason));
  }

  /** Returns whether an earlier run has wired the leaf. */
  private boolean isAfterLanes(Step leaf) {
    Step producer = graph.producer(leaf.inputs().get(0));
    return producer != null && producer.isInLanes();
  }

  private @Nullable Obstacle obstacleTo(Entrances entrances, List<Step> open, int calls) {
    int parts = entrances.found.size() + entrances.serial;
    if (parts > calls) {
      return new Obstacle(
          parts + " of its parts run side by side, and each needs a key of its own",
          "Put the limit on the one that makes the calls");
    }
    return open.stream()
        .map(this::obstacleBefore)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Obstacle obstacleBefore(Step leaf) {
    if (!leaf.is(Operation.DO_FN)) {
      return Obstacle.inOwnCode(leaf.visible() + " is not a ParDo that is written in Java");
    }
    Step stateful = order.mattersAfter(leaf);
    if (stateful != null && !Order.isAbsent(leaf.inputs().get(0), graph)) {
      return new Obstacle(
          "that would change the order in which the stateful step "
              + stateful.visible()
              + " gets a key's elements",
          "If that order does not matter, say so with a Redistribute before the step");
    }
    return LossyCoders.obstacleAt(leaf.inputs().get(0), graph);
  }

  /**
   * Returns the outermost of Beam's plain composites around the leaf, where a fan-out would go too.
   */
  private static Step insertionPoint(Step leaf) {
    Step parent = leaf.parent();
    return parent != null && parent.operation().isRewiredInPlace() ? insertionPoint(parent) : leaf;
  }
}
