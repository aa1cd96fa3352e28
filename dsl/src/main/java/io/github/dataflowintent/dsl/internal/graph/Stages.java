package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.AnnotatedClass;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.plan.GraphPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/**
 * An estimate of how Dataflow fuses steps. A step joins its producer's stage unless a shuffle,
 * state or a side input comes between. Unlike Beam's own fuser, this keeps steps with different
 * hints together, as Dataflow does.
 */
final class Stages {
  private static final class Stage {
    final int number;
    final List<Step> leaves = new ArrayList<>();
    final Set<Integer> inputs = new TreeSet<>();
    boolean afterInsertion;

    Stage(int number) {
      this.number = number;
    }
  }

  private final StepHints hints;
  private final List<Stage> stages = new ArrayList<>();
  private final Map<Step, Stage> byLeaf = new HashMap<>();

  /** Estimates the stages as they will be once {@code redistributed} collections are. */
  Stages(Steps steps, StepHints hints, Set<PCollection<?>> redistributed) {

    this.hints = hints;
    Map<PCollection<?>, Stage> readers = new HashMap<>();
    // Dataflow stores a collection that is also a side input, which ends fusion for its other
    // readers.
    Set<PCollection<?>> stored = new HashSet<>();
    steps.leaves.stream().filter(Steps::isInView).forEach(leaf -> stored.addAll(leaf.mainInputs()));
    for (Step leaf : steps.leaves) {
      List<PCollection<?>> inputs = leaf.mainInputs();
      PCollection<?> input = inputs.size() == 1 && !startsStage(leaf) ? inputs.get(0) : null;
      Stage stage;
      if (input == null) {
        stage = newStage();
      } else if (redistributed.contains(input)
          || (stored.contains(input) && !Steps.isInView(leaf))) {
        stage = readers.computeIfAbsent(input, unused -> newStage());
      } else {
        stage = Objects.requireNonNullElseGet(byLeaf.get(steps.producer(input)), this::newStage);
      }
      stage.leaves.add(leaf);
      byLeaf.put(leaf, stage);
      for (PCollection<?> any : leaf.node.getInputs().values()) {
        Stage from = byLeaf.get(steps.producer(any));
        if (from != null && from != stage) {
          stage.inputs.add(from.number);
        }
        stage.afterInsertion |= redistributed.contains(any);
      }
    }
  }

  private Stage newStage() {
    stages.add(new Stage(stages.size() + 1));
    return stages.get(stages.size() - 1);
  }

  private static boolean startsStage(Step leaf) {
    return leaf.transform() instanceof GroupByKey
        || leaf.isStateful()
        || (leaf.transform() instanceof ParDo.MultiOutput<?, ?> parDo
            && !parDo.getSideInputs().isEmpty());
  }

  /**
   * Describes the stages, without those that only show how one of Beam's transforms works inside.
   */
  List<GraphPlan.Stage> describe() {
    Set<String> shownSteps = new HashSet<>();
    stages.stream()
        .map(stage -> visibleNames(stage.leaves))
        .filter(names -> names.size() > 1)
        .forEach(shownSteps::addAll);
    List<GraphPlan.Stage> shown = new ArrayList<>();
    // What a later stage names as its input: a shown stage itself, or whatever feeds a hidden one.
    Map<Integer, Set<Integer>> standIns = new HashMap<>();
    for (Stage stage : stages) {
      Set<Integer> inputs = new TreeSet<>();
      stage.inputs.forEach(input -> inputs.addAll(standIns.getOrDefault(input, Set.of())));
      List<String> names = visibleNames(stage.leaves);
      if (shownSteps.addAll(names) || names.size() > 1 || stage.afterInsertion) {

        shown.add(
            new GraphPlan.Stage(
                shown.size() + 1,
                names,
                hintsOf(stage),
                List.copyOf(inputs),
                stage.afterInsertion));
        standIns.put(stage.number, Set.of(shown.size()));
      } else {
        standIns.put(stage.number, inputs);
      }
    }
    return shown;
  }

  /**
   * Returns a fact for each cause of hints whose steps share a stage with working steps that have
   * none. A cause is an annotated class, or else a stage in which code set hints.
   */
  List<GraphFact> fusedHints() {
    Map<Object, Step> firstOfCause = new LinkedHashMap<>();
    Map<Object, Set<String>> neighbours = new HashMap<>();
    for (Stage stage : stages) {
      Map<Object, Step> causes = new LinkedHashMap<>();
      List<Step> cheap = new ArrayList<>();
      for (Step leaf : stage.leaves) {
        Step hinted = hints.outermostHinted(leaf);
        if (hinted != null) {

          causes.putIfAbsent(hinted.marks.isEmpty() ? stage : hinted.marks.get(0).owner(), hinted);
        } else if (doesWork(leaf)) {
          cheap.add(leaf);
        }
      }
      List<String> names = causes.isEmpty() ? List.of() : visibleNames(cheap);
      if (!names.isEmpty()) {
        causes.forEach(firstOfCause::putIfAbsent);
        causes
            .keySet()
            .forEach(
                cause ->
                    neighbours
                        .computeIfAbsent(cause, unused -> new LinkedHashSet<>())
                        .addAll(names));
      }
    }
    List<GraphFact> facts = new ArrayList<>();
    firstOfCause.forEach(
        (cause, step) ->
            facts.add(
                step.visible()
                    .fact(
                        GraphFact.Kind.HINTED_STEP_FUSED,
                        List.copyOf(requireNonNull(neighbours.get(cause))))));
    return facts;
  }

  /** Returns the hints that size the workers of each class that has {@code @MaxConcurrency}. */
  List<GraphFact> hintsOfLimitedSteps() {
    Map<AnnotatedClass, Set<String>> byClass = new LinkedHashMap<>();
    for (Stage stage : stages) {
      Set<AnnotatedClass> limited = new HashSet<>();
      for (Step leaf : stage.leaves) {
        for (Step step = leaf; step != null; step = step.parent) {
          step.marks.stream()
              .filter(mark -> mark.declared().has(IntentKind.MAX_CONCURRENCY))
              .forEach(mark -> limited.add(mark.owner()));
        }
      }
      List<String> stageHints = limited.isEmpty() ? List.of() : hintsOf(stage);
      limited.forEach(
          owner ->
              byClass.computeIfAbsent(owner, unused -> new LinkedHashSet<>()).addAll(stageHints));
    }
    List<GraphFact> facts = new ArrayList<>();
    byClass.forEach(
        (owner, all) ->
            facts.add(
                new GraphFact(
                    GraphFact.Kind.HINTS_OF_LIMITED_STEP,
                    owner.simpleName(),
                    List.copyOf(all),
                    Origin.of(Channel.CODE, owner.simpleName()),
                    List.of(owner.name()))));
    return facts;
  }

  private List<String> hintsOf(Stage stage) {
    return stage.leaves.stream().flatMap(leaf -> hints.of(leaf).stream()).distinct().toList();
  }

  private static boolean doesWork(Step leaf) {
    return leaf.transform() instanceof ParDo.MultiOutput
        && !Steps.isInShuffle(leaf)
        && !Steps.isInView(leaf);
  }

  private static List<String> visibleNames(List<Step> leaves) {
    return leaves.stream().map(leaf -> leaf.visible().name()).distinct().toList();
  }
}
