package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** One application of a transform, with its place in the graph. */
final class Step {
  final Node node;
  final @Nullable Step parent;
  final List<Step> children = new ArrayList<>();

  /** The annotated classes that this step is built from. */
  final List<ClassIntent> marks = new ArrayList<>(0);

  private final boolean usersOwn;

  Step(Node node, @Nullable Step parent) {
    this.node = node;
    this.parent = parent;
    Class<?> type = transform().getClass();
    // PTransform.compose wraps the user's lambda in a class of Beam's.
    this.usersOwn =
        !ClassKind.isBeams(type.getName()) || type.getEnclosingClass() == PTransform.class;
  }

  String name() {
    return node.getFullName();
  }

  PTransform<?, ?> transform() {
    return requireNonNull(node.getTransform());
  }

  boolean isUsersOwn() {
    return usersOwn;
  }

  boolean isAppliedByUser() {
    return parent == null || parent.usersOwn;
  }

  /**
   * Returns the step that the user knows this one by: itself, or the Beam transform that it is part
   * of.
   */
  Step visible() {
    return parent == null || parent.usersOwn ? this : parent.visible();
  }

  boolean isAny(List<Class<?>> types) {
    for (Class<?> type : types) {
      if (type.isInstance(transform())) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether this step, or one that encloses it, passes the test. */
  boolean isWithin(Predicate<Step> test) {
    return test.test(this) || (parent != null && parent.isWithin(test));
  }

  /** Returns this step and everything inside it, outer steps first. */
  List<Step> withDescendants() {
    List<Step> steps = new ArrayList<>(List.of(this));
    for (int i = 0; i < steps.size(); i++) {
      steps.addAll(steps.get(i).children);
    }
    return steps;
  }

  /** Returns the inputs that are not side inputs. */
  List<PCollection<?>> mainInputs() {
    Set<TupleTag<?>> sides = transform().getAdditionalInputs().keySet();
    List<PCollection<?>> inputs = new ArrayList<>(1);
    node.getInputs()
        .forEach(
            (tag, input) -> {
              if (!sides.contains(tag)) {
                inputs.add(input);
              }
            });
    return inputs;
  }

  /** Returns whether this is a leaf whose DoFn has state or timers. */
  boolean isStateful() {
    return transform() instanceof ParDo.MultiOutput<?, ?> parDo
        && DoFnSignatures.isStateful(parDo.getFn());
  }

  /** Returns the transform's display data, by key. */
  Map<String, String> displayData() {
    Map<String, String> shown = new HashMap<>();
    DisplayData.from(transform())
        .items()
        .forEach(item -> shown.put(item.getKey(), String.valueOf(item.getValue())));
    return shown;
  }

  Collection<PCollection<?>> outputs() {
    return node.getOutputs().values();
  }

  GraphFact fact(GraphFact.Kind kind, List<String> details) {
    return fact(kind, details, Origin.of(Channel.CODE, "\"" + name() + "\""));
  }

  GraphFact fact(GraphFact.Kind kind, List<String> details, Origin cause) {
    List<String> classes = new ArrayList<>();
    for (Step step = this; step != null; step = step.parent) {
      step.marks.forEach(mark -> classes.add(mark.owner().name()));
    }
    return new GraphFact(kind, name(), details, cause, classes);
  }
}
