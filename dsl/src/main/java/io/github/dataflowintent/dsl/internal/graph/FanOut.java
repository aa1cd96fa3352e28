package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.transforms.Deduplicate;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.util.construction.PTransformTranslation;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Decides where {@code @HighFanOut} puts a {@code Redistribute}. */
final class FanOut {
  private static final List<Class<?>> FLAT_MAPS =
      List.of(
          FlatMapElements.class,
          FlatMapElements.FlatMapWithFailures.class,
          Flatten.Iterables.class);

  private final Steps steps;
  private final List<GraphFact> facts;
  private final Map<Step, Set<PCollection<?>>> outputsByStep = new LinkedHashMap<>();
  private final Map<Step, Origin> causes = new HashMap<>();
  private final Set<PCollection<?>> redistributed = new HashSet<>();

  /** For each collection, a stateful step that gets its elements in their order. */
  private final Map<PCollection<?>, Step> orderMattersTo = new HashMap<>();

  private final List<String> unchanged = new ArrayList<>();

  /** Adds what cannot be wired to {@code facts}. */
  FanOut(Steps steps, Declarations pipeline, List<GraphFact> facts) {
    this.steps = steps;
    this.facts = facts;
    List<Target> targets = Target.of(Attribute.FAN_OUT_STEPS, steps, pipeline, facts);
    for (Declaration declaration : pipeline.all()) {
      if (declaration.intent() == IntentKind.HIGH_FAN_OUT && declaration.values().isEmpty()) {
        addFlatMaps(declaration, targets);
      }
    }
    if (!targets.isEmpty()) {
      findOrderedPaths();
    }
    targets.forEach(this::plan);
  }

  /**
   * A stream keeps a key's order from one step to the next, however much work lies between them. A
   * batch job promises no order, so there only what feeds the state directly is left alone.
   */
  private void findOrderedPaths() {
    for (int i = steps.leaves.size() - 1; i >= 0; i--) {
      Step leaf = steps.leaves.get(i);
      Step stateful = dependsOnOrder(leaf) ? leaf : null;
      for (PCollection<?> output : leaf.outputs()) {
        boolean keepsOrder =
            Steps.doesNoWork(leaf)
                || (output.isBounded() == PCollection.IsBounded.UNBOUNDED
                    && !leaf.isStateful()
                    && !Steps.isInShuffle(leaf));
        stateful = stateful == null && keepsOrder ? orderMattersTo.get(output) : stateful;
      }
      for (PCollection<?> input : leaf.mainInputs()) {
        if (stateful != null) {
          orderMattersTo.put(input, stateful);
        }
      }
    }
  }

  /** The state inside Beam's connectors only makes batches, and equal values have no order. */
  private static boolean dependsOnOrder(Step leaf) {
    return leaf.isStateful()
        && !Steps.isInConnector(leaf)
        && !leaf.isWithin(outer -> outer.transform() instanceof Deduplicate.Values);
  }

  private void addFlatMaps(Declaration bare, List<Target> targets) {
    steps.all.stream()
        .filter(step -> step.isAppliedByUser() && step.isAny(FLAT_MAPS))
        .forEach(step -> targets.add(new Target(step, bare, bare.origin())));
    if (targets.isEmpty() && steps.all.stream().noneMatch(Redistributed::inserted)) {
      facts.add(
          new GraphFact(
              GraphFact.Kind.NOTHING_FANS_OUT,
              "",
              steps.namesAppliedByUser(),
              bare.origin(),
              List.of()));
    }
  }

  private void plan(Target target) {

    String needless = null;
    boolean needed = false;
    for (PCollection<?> output : target.step().outputs()) {
      Step producer = steps.producer(output);
      if (producer == null || !producer.isWithin(outer -> outer == target.step())) {
        continue;
      }

      String reason = whyNeedless(producer, output);
      if (reason != null) {
        needless = reason;
        continue;
      }
      needed = true;
      Step point = insertionPoint(target.step(), producer);
      Step stateful = orderMattersTo.get(output);
      if (stateful != null) {
        facts.add(
            target
                .step()
                .fact(
                    GraphFact.Kind.FAN_OUT_BEFORE_STATE,
                    List.of(stateful.visible().name()),
                    target.cause()));
      } else if (point == null) {
        facts.add(target.fact(GraphFact.Kind.NO_OUTPUT_TO_REDISTRIBUTE));
      } else if (redistributed.add(output)) {
        outputsByStep.computeIfAbsent(point, unused -> new HashSet<>()).add(output);
        causes.putIfAbsent(point, target.cause());
      }
    }
    if (needed) {
      return;
    }
    if (needless == null) {
      facts.add(target.fact(GraphFact.Kind.NO_OUTPUT_TO_REDISTRIBUTE));
    } else {
      unchanged.add(target.unchanged("No Redistribute after", needless));
    }
  }

  /** Returns why fusion ends at this output anyway, or null. */
  private @Nullable String whyNeedless(Step producer, PCollection<?> output) {
    if (Steps.isInShuffle(producer) || Steps.isInView(producer)) {
      return "it already ends in a shuffle";
    }
    if (steps.consumers(output).isEmpty()) {
      return "no step takes its output as a main input";
    }
    return steps.endsFusion(output)
        ? "its output goes straight into a shuffle, state or a side input"
        : null;
  }

  /** Returns a line for each step that needs no Redistribute. */
  List<String> unchanged() {
    return unchanged;
  }

  /**
   * Returns the outermost of Beam's transforms, from the marked step down to the producer, that can
   * be replaced. The user's composites are never expanded again, so their side effects happen once.
   */
  private static @Nullable Step insertionPoint(Step marked, Step producer) {
    Step point = null;
    for (Step step = producer; step != null && step != marked.parent; step = step.parent) {
      point = isReplaceable(step) ? step : point;
    }
    // On Runner v1 the enclosing ParDo is expanded afresh, which would drop a replacement inside
    // it.
    return point != null
            && point.parent != null
            && point.parent.transform() instanceof ParDo.SingleOutput
        ? point.parent
        : point;
  }

  private static boolean isReplaceable(Step step) {
    if (step.isUsersOwn()) {
      return false;
    }
    if (step.isAny(Redistributed.EXPANDED_IN_PLACE)
        || step.isAny(List.of(ParDo.MultiOutput.class, Flatten.PCollections.class))) {
      return true;
    }
    // Runners swap sources, and transforms with a URN, for their own: an insertion inside would be
    // lost.
    int inputs = step.mainInputs().size();
    return step.outputs().size() == 1
        && (inputs == 0
            ? takes(step, PBegin.class)
            : inputs == 1
                && PTransformTranslation.urnForTransformOrNull(step.transform()) != null
                && takes(step, PCollection.class));
  }

  private static boolean takes(Step step, Class<?> input) {
    return Arrays.stream(step.transform().getClass().getMethods())
        .anyMatch(
            method ->
                method.getName().equals("expand")
                    && !method.isBridge()
                    && method.getParameterTypes()[0].isAssignableFrom(input));
  }

  /** Returns the collections that will be redistributed. */
  Set<PCollection<?>> redistributed() {
    return redistributed;
  }

  List<Replacement> replacements() {
    List<Replacement> replacements = new ArrayList<>();
    outputsByStep.forEach(
        (step, outputs) ->
            replacements.add(
                new Replacement(
                    step,
                    new Redistributed(step, outputs),
                    "Redistribute after",
                    requireNonNull(causes.get(step)))));
    return replacements;
  }
}
