package io.github.dataflowintent.engine.wiring;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides where {@code @HighFanOut} puts a {@code Redistribute}. */
final class FanOut {
  private static final Set<Operation> FLAT_MAPS =
      EnumSet.of(Operation.FLAT_MAP, Operation.FLAT_MAP_WITH_FAILURES, Operation.FLATTEN_ITERABLES);

  private final Graph graph;
  private final Collection<Needless> needless;
  private final Reporter out;
  private final Map<Step, Set<Edge>> outputsByStep = new LinkedHashMap<>();
  private final Map<Step, Origin> causes = new HashMap<>();
  private final Set<Edge> redistributed = new HashSet<>();

  private final Order order;

  private FanOut(Graph graph, Collection<Needless> needless, Reporter out) {
    this.graph = graph;
    this.needless = needless;
    this.out = out;
    this.order = new Order(graph);
  }

  /** Returns the rewrites. It adds to {@code needless}, and reports what cannot be wired. */
  static List<Rewrite> plan(
      Graph graph, Declarations pipeline, Collection<Needless> needless, Reporter out) {
    FanOut fanOut = new FanOut(graph, needless, out);
    List<Target> targets = Target.of(Attribute.FAN_OUT_STEPS, graph, pipeline, out);
    for (Declaration declaration : pipeline.all()) {
      if (declaration.intent() == IntentKind.HIGH_FAN_OUT && declaration.values().isEmpty()) {
        fanOut.addFlatMaps(declaration, targets);
      }
    }

    targets.forEach(fanOut::planAfter);
    List<Rewrite> rewrites = new ArrayList<>();
    fanOut.outputsByStep.forEach(
        (step, outputs) ->
            rewrites.add(
                new Rewrite.Spread(
                    step, Set.copyOf(outputs), requireNonNull(fanOut.causes.get(step)))));
    return rewrites;
  }

  private void addFlatMaps(Declaration bare, List<Target> targets) {
    Origin cause = bare.origin();
    graph.appliedByUser().stream()
        .filter(step -> FLAT_MAPS.contains(step.operation()))
        .forEach(step -> targets.add(new Target(step, bare, cause)));
    if (targets.isEmpty()
        && graph.steps(Operation.REWIRED).isEmpty()
        && !Target.reportIfInherited(cause, out)) {
      out.report(WiringRules.NOTHING_FANS_OUT, cause)
          .problem(
              "%s finds no FlatMapElements, no Flatten.iterables and no step class that is marked.",
              cause)
          .fix(
              "Put @HighFanOut on the step's class, or name the step in %s. The steps are %s.",
              cause.wording("@HighFanOut(after = \"...\")", ".highFanOut(\"...\")", ""),
              StepNames.quoted(Target.namesIn(graph)));
    }
  }

  private void planAfter(Target target) {
    String reason = null;
    boolean needed = false;
    for (Edge output : target.step().outputs()) {
      Step producer = graph.producer(output);
      if (producer == null || !producer.isWithin(target.step()::equals)) {
        continue;
      }
      String why = whyNeedless(producer, output);
      if (why == null) {
        needed = true;
        insert(target, producer, output);
      } else {
        reason = why;
      }
    }
    if (!needed && reason == null) {
      reportNoOutput(target);
    } else if (!needed) {
      needless.add(
          new Needless(
              "No Redistribute after", target.step(), target.cause(), requireNonNull(reason)));
    }
  }

  private void insert(Target target, Step producer, Edge output) {
    Step point = insertionPoint(target.step(), producer);
    Step stateful = order.mattersTo(output);
    Obstacle lossy = LossyCoders.obstacleAt(output, graph);
    if (stateful != null) {
      out.report(WiringRules.REORDERS, target.step(), target.cause())
          .problem(
              "%s cannot be applied: a Redistribute after %s would change the order in which the"
                  + " stateful step %s gets a key's elements.",
              target.cause(), target.step(), stateful.visible())
          .fix(
              "Remove the declaration. Write .apply(Redistribute.arbitrarily()) before each step"
                  + " that needs it and does not depend on order.");
    } else if (lossy != null) {
      out.report(WiringRules.UNWIRABLE, target.step(), target.cause())
          .problem(
              "%s cannot be applied after %s, because %s.",
              target.cause(), target.step(), lossy.why())
          .fix("%s.", lossy.remedy());
    } else if (point == null) {
      reportNoOutput(target);
    } else if (redistributed.add(output)) {
      outputsByStep.computeIfAbsent(point, unused -> new HashSet<>()).add(output);
      causes.putIfAbsent(point, target.cause());
    }
  }

  private void reportNoOutput(Target target) {
    out.report(WiringRules.UNWIRABLE, target.step(), target.cause())
        .problem(
            "%s cannot be applied: %s makes no collection of its own that a Redistribute could"
                + " follow.",
            target.cause(), target.step())
        .fix(
            "Mark the step inside it that fans out, or write .apply(Redistribute.arbitrarily())"
                + " after that step.");
  }

  /** Returns why fusion ends at this output anyway, or null. */
  private @Nullable String whyNeedless(Step producer, Edge output) {
    if (Fusion.isBreak(producer)) {
      return "it already ends in a shuffle";
    }
    if (graph.consumers(output).isEmpty()) {
      return "no step takes its output as a main input";
    }
    return Fusion.endsAt(output, graph)
        ? "its output goes straight into a shuffle, state or a side input"
        : null;
  }

  /**
   * Returns the outermost of Beam's transforms, from the marked step down to the producer, that can
   * be replaced. The user's composites are never expanded again, so their side effects happen once.
   */
  private static @Nullable Step insertionPoint(Step marked, Step producer) {
    Step point = null;
    for (Step step = producer;
        step != null && !step.equals(marked.parent());
        step = step.parent()) {
      point = step.has(Step.Trait.REPLACEABLE) ? step : point;
    }
    // Runner v1 expands the enclosing ParDo afresh, which would drop a replacement inside it.
    Step outer = point == null ? null : point.parent();
    return outer != null && outer.is(Operation.PAR_DO) ? outer : point;
  }
}
