package io.github.dataflowintent.engine.graph;

import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One application of a transform. It prints as its name in quotes.
 *
 * @param name the full name, which is unique within its graph
 * @param transform Beam's name for the transform, such as {@code ParDo(Split)}; empty inside a
 *     {@link Operation#PAR_DO} and in a staged graph
 * @param inputs those that are not side inputs
 * @param marks the annotated classes that the step is built from
 * @param hints those that code set on the transform; in a staged graph, all that its workers get
 */
public record Step(
    String name,
    @Nullable Step parent,
    String transform,
    Operation operation,
    Set<Trait> traits,
    List<Edge> inputs,
    List<Edge> sideInputs,
    List<Edge> outputs,
    List<ClassIntent> marks,
    WorkerHints hints,
    @Nullable Detail detail)
    implements HasOrigin {

  /** A yes or no about a step. */
  public enum Trait {
    /** It has no parts. */
    PRIMITIVE,
    /** It is a composite that the user wrote. */
    USERS_OWN,
    /** It is a connector, from a package under {@code org.apache.beam.sdk.io}. */
    CONNECTOR,
    /** The user applied it without a name. */
    DEFAULT_NAME,
    SPLITTABLE,
    /** Its {@code DoFn} has {@code @RequiresStableInput}. */
    STABLE_INPUT,
    /**
     * Wiring can put another transform in its place. Only under a fan-out is that known of every
     * step.
     */
    REPLACEABLE,
    /** Its {@code CombineFn} starts from null. That takes a call, which only hot keys are worth. */
    NULL_ACCUMULATOR
  }

  public boolean is(Operation expected) {
    return operation == expected;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean isAppliedByUser() {
    return parent == null || parent.has(Trait.USERS_OWN);
  }

  /**
   * Returns the step that the user knows this one by: itself, or the transform of Beam's that it is
   * part of.
   */
  public Step visible() {
    return parent == null || parent.has(Trait.USERS_OWN) ? this : parent.visible();
  }

  /** Returns the nearest step, of this one and those around it, that passes the test. */
  public @Nullable Step enclosing(Predicate<Step> test) {
    return test.test(this) ? this : parent == null ? null : parent.enclosing(test);
  }

  /** Returns whether this step, or one around it, passes the test. */
  public boolean isWithin(Predicate<Step> test) {
    return enclosing(test) != null;
  }

  /** Returns whether a step around this one passes the test. */
  public boolean isInside(Predicate<Step> test) {
    return parent != null && parent.isWithin(test);
  }

  public boolean isInShuffle() {
    return isWithin(outer -> outer.operation.shuffles());
  }

  public boolean isInLanes() {
    return isWithin(outer -> outer.is(Operation.LANES));
  }

  public boolean isInView() {
    return isWithin(outer -> outer.operation.makesView());
  }

  public boolean isInConnector() {
    return isWithin(outer -> outer.has(Trait.CONNECTOR));
  }

  public boolean isStateful() {
    return detail instanceof Detail.State;
  }

  /** Returns whether this is a shuffle that an earlier run inserted. */
  public boolean isInserted() {
    return (is(Operation.REDISTRIBUTE) || is(Operation.LANES)) && isNamedByWiring();
  }

  /** Returns whether an earlier run put this inside a step, under a name of its own choosing. */
  public boolean isNamedByWiring() {
    return parent != null && parent.is(Operation.REWIRED);
  }

  /** Returns the annotated classes at and around this step, from the inside out. */
  public List<ClassIntent> marksAround() {
    List<ClassIntent> all = new ArrayList<>(0);
    for (Step step = this; step != null; step = step.parent) {
      all.addAll(step.marks);
    }
    return all;
  }

  @Override
  public Origin origin() {
    return Origin.of(Channel.CODE, toString());
  }

  // Two applications of one transform to one input are still two steps.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return StepNames.quoted(name);
  }
}
