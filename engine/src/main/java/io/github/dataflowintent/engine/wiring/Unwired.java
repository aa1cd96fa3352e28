package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Detail;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds the intent that a plain {@code Pipeline} would lose, because nobody has wired it by hand.
 */
public final class Unwired {
  private final Graph graph;
  private final List<Origin> lost = new ArrayList<>();

  private Unwired(Graph graph) {
    this.graph = graph;
  }

  /** Returns the declarations. Without a graph, every step class counts as applied. */
  public static List<Origin> in(Graph graph, Declarations pipeline, List<ClassIntent> stepClasses) {
    Unwired found = new Unwired(graph);
    for (Step step : graph.steps()) {
      step.marks().forEach(mark -> found.checkMark(mark, step));
    }
    pipeline.all().stream().filter(Unwired::alwaysRewires).forEach(found::checkNamedSteps);
    for (ClassIntent type : stepClasses) {
      // A composite leaves no trace of its class, unless it has functions of its own.
      boolean invisible =
          graph.kind() == Graph.Kind.UNSEEN || type.owner().kind() == ClassKind.TRANSFORM;
      if (invisible && graph.firstBuiltFrom(type.owner().name()) == null) {
        found.check(type, declaration -> false, hint -> false);
      }
    }
    return found.lost;
  }

  /**
   * A composite's class marks the composite, for its wiring, and the leaves that are written in it,
   * for their hints.
   */
  private void checkMark(ClassIntent mark, Step step) {
    boolean leaf = step.has(Step.Trait.PRIMITIVE);
    boolean onlyAPart = leaf && mark.owner().kind() == ClassKind.TRANSFORM;
    check(
        mark,
        declaration -> onlyAPart || isWired(declaration, step),
        hint -> !leaf || meets(step.hints(), hint));
  }

  private void check(ClassIntent type, Predicate<Declaration> wired, Predicate<Setting> met) {
    type.declared().all().stream()
        .filter(Unwired::alwaysRewires)
        .filter(wired.negate())
        .forEach(declaration -> lost.add(declaration.origin()));
    DeclaredHints.of(type.declared()).stream()
        .filter(met.negate())
        .forEach(hint -> lost.add(hint.origin()));
  }

  /** A cap on calls needs no wiring in a small job, and has a rule of its own. */
  private static boolean alwaysRewires(Declaration declaration) {
    return declaration.rewires() && declaration.intent() != IntentKind.MAX_CONCURRENCY;
  }

  private static boolean meets(WorkerHints given, Setting wanted) {
    return WorkerHints.of(List.of(wanted)).within(given).equals(given);
  }

  private void checkNamedSteps(Declaration declaration) {
    List<AttributeValue<String>> names =
        Attribute.STEP_NAMES.stream()
            .flatMap(attribute -> declaration.each(attribute).stream())
            .toList();
    if (names.isEmpty() || graph.kind() == Graph.Kind.UNSEEN) {
      lost.add(declaration.origin());
      return;
    }
    for (AttributeValue<String> name : names) {
      Step step = graph.named(name.value());
      if (step == null ? !name.origin().isInherited() : !isWired(declaration, step)) {
        lost.add(name.origin());
      }
    }
  }

  private boolean isWired(Declaration declaration, Step step) {
    if (declaration.intent() != IntentKind.HOT_KEYS) {
      return step.outputs().stream().allMatch(this::isSpread);
    }
    Optional<Integer> declared = HotKeyFanout.declaredFanout(declaration);
    Step around = step.enclosing(HotKeyFanout::isSplit);
    List<Step> combines =
        around != null
            ? List.of(around)
            : graph.within(step).stream().filter(HotKeyFanout::isSplit).toList();
    return !combines.isEmpty()
        && combines.stream()
            .allMatch(
                combine ->
                    combine.detail() instanceof Detail.HotKeyFanout written
                        && HotKeyFanout.agrees(declared, written));
  }

  private boolean isSpread(Edge output) {
    Step producer = graph.producer(output);
    return (producer != null && Fusion.isBreak(producer)) || Fusion.endsSoonAfter(output, graph);
  }
}
