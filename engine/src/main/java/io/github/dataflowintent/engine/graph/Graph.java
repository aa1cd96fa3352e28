package io.github.dataflowintent.engine.graph;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pipeline's steps, with the indexes that let a rule walk them in linear time. */
public final class Graph {
  /** What a job has before there is a pipeline, or when its runner shows none. */
  public static final Graph UNSEEN =
      new Graph(Kind.UNSEEN, List.of(), Set.of(), List.of(), List.of());

  /** Where a graph was read from. */
  public enum Kind {
    UNSEEN,
    /** From a pipeline that can still be wired. */
    LIVE,
    /** From what the Dataflow runner staged, which names functions but no composite's class. */
    STAGED
  }

  private final Kind kind;
  private final List<Step> steps;
  private final Set<String> appliedClasses;
  private final List<ClassIntent> heldClasses;
  private final List<Fault> faults;
  private final List<Step> leaves = new ArrayList<>();
  private final List<Step> detailed = new ArrayList<>();
  private final Map<String, Step> byName = new HashMap<>();
  private final Map<Step, List<Step>> parts = new HashMap<>();
  private final Map<Operation, List<Step>> byOperation = new EnumMap<>(Operation.class);
  private final Map<Edge, Step> producers = new HashMap<>();
  private final Map<Edge, List<Step>> consumers = new HashMap<>();
  private final Set<Step> unboundedSources = new LinkedHashSet<>();
  private final Map<String, ClassIntent> stepClasses = new LinkedHashMap<>();
  private final Map<String, Step> firstByClass = new HashMap<>();
  private final Map<Setting, Step> hintsByHand = new LinkedHashMap<>();

  /**
   * Indexes the steps.
   *
   * @param steps outer steps before their parts, and producers before their consumers
   * @param appliedClasses the binary names of the classes that mark a step, and of their
   *     superclasses
   * @param heldClasses annotated classes that a step reaches, but may not be built from
   */
  public Graph(
      Kind kind,
      List<Step> steps,
      Set<String> appliedClasses,
      List<ClassIntent> heldClasses,
      List<Fault> faults) {
    this.kind = kind;
    this.faults = List.copyOf(faults);
    this.steps = List.copyOf(steps);
    this.appliedClasses = Set.copyOf(appliedClasses);
    this.heldClasses = List.copyOf(heldClasses);
    for (Step step : steps) {
      index(step);
      if (step.has(Step.Trait.PRIMITIVE)) {
        indexLeaf(step);
      }
    }
  }

  private void index(Step step) {
    byName.put(step.name(), step);
    byOperation.computeIfAbsent(step.operation(), unused -> new ArrayList<>()).add(step);
    if (step.detail() != null) {
      detailed.add(step);
    }
    if (step.parent() != null) {
      parts.computeIfAbsent(step.parent(), unused -> new ArrayList<>(1)).add(step);
    }
    for (ClassIntent mark : step.marks()) {
      stepClasses.putIfAbsent(mark.owner().name(), mark);
      firstByClass.putIfAbsent(mark.owner().name(), step);
    }
    if (isLive() && !step.hints().isEmpty() && step.isAppliedByUser()) {
      step.hints().asSettingsOf(step).forEach(hint -> hintsByHand.put(hint, step));
    }
  }

  /**
   * Returns the hints of a staged graph, each set of them once. They include the pipeline's own.
   */
  public List<Setting> stagedHints() {
    Set<WorkerHints> seen = new HashSet<>();
    return isLive()
        ? List.of()
        : steps().stream()
            .filter(step -> seen.add(step.hints()))
            .flatMap(step -> step.hints().asSettingsOf(step).stream())
            .toList();
  }

  private void indexLeaf(Step leaf) {
    leaves.add(leaf);
    for (Edge output : leaf.outputs()) {
      producers.putIfAbsent(output, leaf);
    }
    for (Edge input : leaf.inputs()) {
      consumers.computeIfAbsent(input, unused -> new ArrayList<>(1)).add(leaf);
    }
    if (anyUnbounded(leaf.outputs())
        && !anyUnbounded(leaf.inputs())
        && !anyUnbounded(leaf.sideInputs())) {
      unboundedSources.add(leaf.visible());
    }
  }

  public static boolean anyUnbounded(List<Edge> edges) {
    for (Edge edge : edges) {
      if (!edge.bounded()) {
        return true;
      }
    }
    return false;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isLive() {
    return kind == Kind.LIVE;
  }

  public List<Step> steps() {
    return steps;
  }

  public List<Step> steps(Operation operation) {
    return Collections.unmodifiableList(byOperation.getOrDefault(operation, List.of()));
  }

  /** Returns the steps without parts. */
  public List<Step> leaves() {
    return Collections.unmodifiableList(leaves);
  }

  /** Returns the steps that the user applied, in their own composites too. */
  public List<Step> appliedByUser() {
    return steps.stream().filter(Step::isAppliedByUser).toList();
  }

  /** Returns the step that has this full name, with or without the spaces around it. */
  public @Nullable Step named(String name) {
    return byName.getOrDefault(name, byName.get(name.strip()));
  }

  public List<Step> parts(Step step) {
    return Collections.unmodifiableList(parts.getOrDefault(step, List.of()));
  }

  /** Returns the step and everything inside it, outer steps first. */
  public List<Step> within(Step step) {
    List<Step> found = new ArrayList<>(List.of(step));
    for (int i = 0; i < found.size(); i++) {
      found.addAll(parts(found.get(i)));
    }
    return found;
  }

  /** Returns the leaves at and inside the step, producers before their consumers. */
  public List<Step> leavesOf(Step step) {
    return step.has(Step.Trait.PRIMITIVE)
        ? List.of(step)
        : parts(step).stream().flatMap(part -> leavesOf(part).stream()).toList();
  }

  /** Returns the steps that have this kind of detail, each with its own. */
  public <T extends Detail> Map<Step, T> having(Class<T> kind) {
    Map<Step, T> found = new LinkedHashMap<>();
    for (Step step : detailed) {
      if (kind.isInstance(step.detail())) {
        found.put(step, kind.cast(step.detail()));
      }
    }
    return found;
  }

  /** Returns the leaf that makes the collection. */
  public @Nullable Step producer(Edge edge) {
    return producers.get(edge);
  }

  /** Returns the leaves that take the collection as a main input. */
  public List<Step> consumers(Edge edge) {
    return Collections.unmodifiableList(consumers.getOrDefault(edge, List.of()));
  }

  /** Returns the leaves that take any of the step's outputs as a main input. */
  public List<Step> consumers(Step step) {
    return step.outputs().stream().flatMap(output -> consumers(output).stream()).toList();
  }

  /** Returns the steps, as the user knows them, that make unbounded output of bounded input. */
  public List<Step> unboundedSources() {
    return List.copyOf(unboundedSources);
  }

  /** Returns the hints that code set on the steps that the user applied, each with its step. */
  public Map<Setting, Step> hintsByHand() {
    return Collections.unmodifiableMap(hintsByHand);
  }

  /** Returns the annotated classes that steps are built from. */
  public List<ClassIntent> stepClasses() {
    return List.copyOf(stepClasses.values());
  }

  /** Returns the first step that is built from the class with this binary name. */
  public @Nullable Step firstBuiltFrom(String className) {
    return firstByClass.get(className);
  }

  /** Returns whether a step is built from the class, or from a subclass. */
  public boolean applies(ClassIntent type) {
    return appliedClasses.contains(type.owner().name());
  }

  public List<ClassIntent> heldClasses() {
    return heldClasses;
  }

  public List<Fault> faults() {
    return faults;
  }

  /** Returns this graph with faults that were found later. */
  public Graph plus(List<Fault> more) {
    return more.isEmpty()
        ? this
        : new Graph(
            kind,
            steps,
            appliedClasses,
            heldClasses,
            Stream.concat(faults.stream(), more.stream()).toList());
  }
}
