package io.github.dataflowintent.dsl.graph;

import io.github.dataflowintent.dsl.model.GraphFact;
import io.github.dataflowintent.dsl.model.Intent;
import io.github.dataflowintent.dsl.plan.GraphPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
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

  private final Steps steps;
  private final StepHints hints;
  private final List<Stage> stages = new ArrayList<>();
  private final Map<Step, Stage> byLeaf = new HashMap<>();

  /** Estimates the stages as they will be once {@code redistributed} collections are. */
  Stages(Steps steps, StepHints hints, Set<PCollection<?>> redistributed) {
    this.steps = steps;
    this.hints = hints;
    Map<PCollection<?>, Stage> readers = new HashMap<>();
    for (Step leaf : steps.leaves) {
      List<PCollection<?>> inputs = leaf.mainInputs();
      PCollection<?> input = inputs.size() == 1 && !startsStage(leaf) ? inputs.get(0) : null;
      Stage stage;
      if (input == null) {
        stage = newStage();
      } else if (redistributed.contains(input) || isSideInputBeside(leaf, input)) {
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
        || (leaf.transform() instanceof ParDo.MultiOutput<?, ?> parDo
            && (!parDo.getSideInputs().isEmpty() || DoFnSignatures.isStateful(parDo.getFn())));
  }

  /**
   * Dataflow stores a collection that is also a side input, which ends fusion for its other
   * readers.
   */
  private boolean isSideInputBeside(Step leaf, PCollection<?> input) {
    List<Step> consumers = steps.consumers(input);
    return consumers.size() > 1
        && !Steps.isInView(leaf)
        && consumers.stream().anyMatch(Steps::isInView);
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
   * Returns a fact for each hinted step that shares a stage with working steps that have no hints.
   */
  List<GraphFact> fusedHints() {
    List<GraphFact> facts = new ArrayList<>();
    Set<Step> reported = new HashSet<>();
    for (Stage stage : stages) {
      List<Step> hinted = stage.leaves.stream().filter(leaf -> !hints.of(leaf).isEmpty()).toList();
      List<String> cheap =
          hinted.isEmpty()
              ? List.of()
              : visibleNames(
                  stage.leaves.stream()
                      .filter(leaf -> hints.of(leaf).isEmpty() && doesWork(leaf))
                      .toList());
      for (Step leaf : cheap.isEmpty() ? List.<Step>of() : hinted) {
        if (reported.add(leaf.visible())) {
          facts.add(leaf.visible().fact(GraphFact.Kind.HINTED_STEP_FUSED, cheap));
        }
      }
    }
    return facts;
  }

  /** Returns the hints that size the workers of each step that has {@code @MaxConcurrency}. */
  List<GraphFact> hintsOfLimitedSteps() {
    List<GraphFact> facts = new ArrayList<>();
    for (Stage stage : stages) {
      for (Step leaf : stage.leaves) {
        if (leaf.isWithin(
            step ->
                step.marks.stream()
                    .anyMatch(mark -> mark.declared().has(Intent.MAX_CONCURRENCY)))) {
          facts.add(leaf.fact(GraphFact.Kind.HINTS_OF_LIMITED_STEP, hintsOf(stage)));
        }
      }
    }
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
