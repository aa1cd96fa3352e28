package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** One node of a live pipeline, on its way to becoming a {@link Step}. */
final class Application {
  final Node node;
  final @Nullable Application parent;
  final PTransform<?, ?> transform;
  final Operation operation;

  final boolean primitive;
  final boolean usersOwn;
  final List<Application> parts = new ArrayList<>(0);

  /** The annotated classes that it is built from, which {@link Marks} fills in. */
  final List<ClassIntent> marks = new ArrayList<>(0);

  private Application(Node node, @Nullable Application parent, boolean primitive) {
    this.node = node;
    this.parent = parent;
    this.transform = requireNonNull(node.getTransform());
    this.operation = Operations.of(transform);
    this.primitive = primitive;

    // What wiring put inside one of Beam's transforms stays hidden in it.
    this.usersOwn = isUsersOwn(transform) && (operation != Operation.REWIRED || isAppliedByUser());
  }

  static boolean isUsersOwn(PTransform<?, ?> transform) {
    Class<?> type = transform.getClass();
    // PTransform.compose wraps the user's lambda in a class of Beam's.
    return ClassKind.isBeams(type.getName())
        ? Operations.of(transform) == Operation.OTHER
            && type.getEnclosingClass() == PTransform.class
        : !(transform instanceof Lanes);
  }

  /**
   * Returns nodes, outer ones before their parts and producers before their consumers.
   *
   * @param enter whether the parts of a composite are wanted
   */
  static List<Application> in(Pipeline pipeline, Predicate<Application> enter) {
    List<Application> all = new ArrayList<>();
    Map<Node, Application> composites = new HashMap<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(Node node) {
            return node.isRootNode() || enter.test(add(node, false))
                ? CompositeBehavior.ENTER_TRANSFORM
                : CompositeBehavior.DO_NOT_ENTER_TRANSFORM;
          }

          @Override
          public void visitPrimitiveTransform(Node node) {
            add(node, true);
          }

          @CanIgnoreReturnValue
          private Application add(Node node, boolean primitive) {
            Application added =
                new Application(node, composites.get(node.getEnclosingNode()), primitive);
            if (added.parent != null) {
              added.parent.parts.add(added);
            }
            if (!primitive) {
              composites.put(node, added);
            }
            all.add(added);
            return added;
          }
        });
    return all;
  }

  String name() {
    return node.getFullName();
  }

  /**
   * Returns Beam's name for the transform, or nothing for the inside of a ParDo, which is half of
   * most graphs and is never named.
   */
  String defaultName() {
    return parent != null && parent.operation == Operation.PAR_DO ? "" : transform.getName();
  }

  /** Returns the names of everything inside this node. */
  Stream<String> partNames() {
    return parts.stream().flatMap(part -> Stream.concat(Stream.of(part.name()), part.partNames()));
  }

  boolean isInserted() {
    return (operation == Operation.REDISTRIBUTE || operation == Operation.LANES)
        && parent != null
        && parent.operation == Operation.REWIRED;
  }

  boolean isAppliedByUser() {
    return parent == null || parent.usersOwn;
  }

  /**
   * Returns the node that the user knows this one by: itself, or the transform of Beam's around it.
   */
  Application visible() {
    return parent == null || parent.usersOwn ? this : parent.visible();
  }

  /** Returns the side inputs, or all the others. */
  List<PCollection<?>> inputs(boolean side) {
    Set<TupleTag<?>> sides = transform.getAdditionalInputs().keySet();
    List<PCollection<?>> inputs = new ArrayList<>(1);
    node.getInputs()
        .forEach(
            (tag, input) -> {
              if (sides.contains(tag) == side) {
                inputs.add(input);
              }
            });
    return inputs;
  }
}
