package io.github.dataflowintent.engine.wiring;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.ClassIntent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An estimate of how Dataflow fuses steps. A step joins its producer's stage unless a shuffle,
 * state or a side input comes between. Unlike Beam's own fuser, this keeps steps with different
 * hints together, as Dataflow does.
 */
public final class Stages {
  private final Graph graph;
  private final Set<Edge> redistributed = new HashSet<>();
  private final Set<Step> limited = new HashSet<>();
  private final List<Stage> stages = new ArrayList<>();
  private final Map<Step, Stage> byLeaf = new HashMap<>();
  private final Map<Integer, List<WorkerHints>> hintsByStage = new HashMap<>();

  /** Only the steps whose hints are not simply the pipeline's. */
  private final Map<Step, WorkerHints> hints = new HashMap<>();

  /**
   * Estimates the stages as they will be after the rewrites.
   *
   * @param getsDeclaredHints whether the hints of a step's class reach its workers
   */
  public Stages(Graph graph, List<Rewrite> rewrites, Predicate<Step> getsDeclaredHints) {
    this.graph = graph;
    for (Rewrite rewrite : rewrites) {
      if (rewrite instanceof Rewrite.Spread spread) {
        redistributed.addAll(spread.outputs());
      } else if (rewrite instanceof Rewrite.Limit limit) {
        limited.add(limit.leaf());
      }
    }
    findHints(getsDeclaredHints);
    fuse();
  }

  private void findHints(Predicate<Step> getsDeclaredHints) {
    Map<String, WorkerHints> byClass = new HashMap<>();
    graph
        .stepClasses()
        .forEach(type -> byClass.put(type.owner().name(), WorkerHints.declaredBy(type)));
    for (Step step : graph.steps()) {
      WorkerHints all = step.hints();
      for (ClassIntent mark : step.marks()) {
        all =
            getsDeclaredHints.test(step)
                ? all.within(requireNonNull(byClass.get(mark.owner().name())))
                : all;
      }
      all = step.parent() == null || step.isInserted() ? all : all.within(hintsOf(step.parent()));
      if (!all.isEmpty()) {
        hints.put(step, all);
      }
    }
  }

  private void fuse() {
    // Dataflow stores a collection that is also a side input, which ends fusion for other readers.
    Set<Edge> stored = new HashSet<>();
    graph.leaves().stream().filter(Step::isInView).forEach(leaf -> stored.addAll(leaf.inputs()));
    Map<Edge, Stage> readers = new HashMap<>();
    for (Step leaf : graph.leaves()) {
      Edge input =
          leaf.inputs().size() == 1 && !Fusion.startsStage(leaf) && !limited.contains(leaf)
              ? leaf.inputs().get(0)
              : null;
      Stage stage;
      if (input == null) {
        stage = newStage();
      } else if (redistributed.contains(input) || (stored.contains(input) && !leaf.isInView())) {
        stage = readers.computeIfAbsent(input, unused -> newStage());
      } else {
        stage = Objects.requireNonNullElseGet(byLeaf.get(graph.producer(input)), this::newStage);
      }
      stage.leaves().add(leaf);
      byLeaf.put(leaf, stage);
      for (Edge main : leaf.inputs()) {
        feed(stage, main, link(main, leaf));
      }
      for (Edge side : leaf.sideInputs()) {
        feed(
            stage,
            side,
            isWithinOneTransform(side, leaf) ? Stage.Link.DIRECT : Stage.Link.SIDE_INPUT);
      }
    }
  }

  private Stage.Link link(Edge main, Step leaf) {
    if (limited.contains(leaf)) {
      return Stage.Link.LANES;
    }
    if (redistributed.contains(main)) {
      return Stage.Link.INSERTED;
    }
    return leaf.is(Operation.GROUP_BY_KEY) || leaf.isStateful()
        ? Stage.Link.SHUFFLE
        : Stage.Link.DIRECT;
  }

  /**
   * Some of Beam's transforms use side inputs in their own workings, which tells a user nothing.
   */
  private boolean isWithinOneTransform(Edge edge, Step consumer) {
    Step producer = graph.producer(edge);
    return producer != null && producer.visible().equals(consumer.visible());
  }

  private void feed(Stage stage, Edge edge, Stage.Link link) {
    Stage from = byLeaf.get(graph.producer(edge));
    if (from != null && from.number() != stage.number()) {
      stage.feeds().add(new Stage.Feed(from.number(), link));
    }
  }

  private Stage newStage() {
    stages.add(new Stage(stages.size() + 1, new ArrayList<>(), new LinkedHashSet<>()));
    return stages.get(stages.size() - 1);
  }

  Graph graph() {
    return graph;
  }

  boolean isRedistributed(Edge edge) {
    return redistributed.contains(edge);
  }

  public List<Stage> all() {
    return Collections.unmodifiableList(stages);
  }

  /** Returns the hints of the step and of those around it, without the pipeline's. */
  public WorkerHints hintsOf(Step step) {
    return hints.getOrDefault(step, WorkerHints.NONE);
  }

  /** Returns each distinct set of hints that a step of the stage has. Its workers meet them all. */
  public List<WorkerHints> hintsOf(Stage stage) {
    return stage.leaves().stream().map(hints::get).filter(Objects::nonNull).distinct().toList();
  }

  public Stage of(Step leaf) {
    return requireNonNull(byLeaf.get(leaf));
  }

  /**
   * Returns the later leaves that are likely to run on the leaf's threads, past a {@code Flatten}
   * too.
   */
  public Set<Step> fusedAfter(Step leaf) {
    Set<Step> fused = new LinkedHashSet<>();
    Deque<Step> open = new ArrayDeque<>(List.of(leaf));
    while (!open.isEmpty()) {
      open.pop().outputs().stream()
          .filter(output -> !redistributed.contains(output))
          .flatMap(output -> graph.consumers(output).stream())
          .filter(
              next ->
                  !Fusion.startsStage(next)
                      && !Fusion.isBreak(next)
                      && !limited.contains(next)
                      && fused.add(next))
          .forEach(open::add);
    }
    return fused;
  }

  /** Returns the hints of the stage that the leaf is in. */
  public List<WorkerHints> hintsBeside(Step leaf) {
    Stage stage = of(leaf);
    return hintsByStage.computeIfAbsent(stage.number(), unused -> hintsOf(stage));
  }

  /** Returns the outermost step around this one that has hints of its own, if any has. */
  public @Nullable Step outermostHinted(Step leaf) {
    Step outermost = null;
    for (Step step = leaf; step != null && hints.containsKey(step); step = step.parent()) {
      outermost = step;
    }
    return outermost;
  }
}
