package io.github.dataflowintent.engine.wiring;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.graph.Detail;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.graph.Windowing;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which combines {@code @HotKeys} splits in two stages. */
final class HotKeyFanout {
  private static final int DEFAULT_FANOUT = 16;

  private final Graph graph;
  private final Collection<Needless> needless;
  private final Reporter out;
  private final List<Rewrite> rewrites = new ArrayList<>();

  private HotKeyFanout(Graph graph, Collection<Needless> needless, Reporter out) {
    this.graph = graph;
    this.needless = needless;
    this.out = out;
  }

  /** Returns the rewrites. It adds to {@code needless}, and reports what cannot be wired. */
  static List<Rewrite> plan(
      Graph graph, Declarations pipeline, Collection<Needless> needless, Reporter out) {
    HotKeyFanout hotKeys = new HotKeyFanout(graph, needless, out);
    // A step that the pipeline names comes last, and so overrides what its class declares.
    Map<Step, Target> byCombine = new LinkedHashMap<>();
    for (Target target : Target.of(Attribute.HOT_KEY_STEPS, graph, pipeline, out)) {
      hotKeys.combinesOf(target).forEach(combine -> byCombine.put(combine, target));
    }
    IdentityHashMap<Declaration, Optional<Integer>> fanouts = new IdentityHashMap<>();
    byCombine.forEach(
        (combine, target) -> {
          Optional<Integer> declared =
              fanouts.computeIfAbsent(target.declaration(), HotKeyFanout::declaredFanout);
          if (combine.detail() instanceof Detail.HotKeyFanout written) {
            hotKeys.compareWithHandWritten(combine, written, target, declared);
          } else {
            hotKeys.split(combine, target, declared.orElse(DEFAULT_FANOUT));
          }
        });
    return hotKeys.rewrites;
  }

  static Optional<Integer> declaredFanout(Declaration declaration) {
    return declaration.each(Attribute.HOT_KEY_FANOUT).stream()
        .map(AttributeValue::value)
        .findFirst();
  }

  static boolean isSplit(Step step) {
    return step.is(Operation.COMBINE_WITH_FANOUT);
  }

  /** Returns the target's combines, or reports why its hot keys would stay hot and returns none. */
  private List<Step> combinesOf(Target target) {
    List<Step> combines = new ArrayList<>();
    Step grouping = null;
    for (Step step : graph.within(target.step())) {
      if (!step.equals(target.step()) && step.isInside(HotKeyFanout::isSplit)) {
        continue;
      }
      if (isSplit(step) || step.is(Operation.COMBINE_PER_KEY)) {
        combines.add(step);
      } else if (grouping == null && groupsByUsersKey(step)) {
        grouping = step;
      }
    }
    if (grouping != null) {
      reportGrouping(grouping, combines, target.cause());
      return List.of();
    }
    if (combines.isEmpty()) {
      out.report(WiringRules.NO_COMBINER, target.step(), target.cause())
          .problem(
              "%s cannot be applied: %s holds no Combine.perKey.", target.cause(), target.step())
          .fix(
              "Mark a step that combines per key, or write"
                  + " Combine.perKey(combineFn).withHotKeyFanout(16).");
    }
    return combines;
  }

  /** Combines, shuffles, views and connectors group too, by keys of their own choosing. */
  private static boolean groupsByUsersKey(Step step) {
    return (step.is(Operation.GROUP_BY_KEY) || step.is(Operation.COMBINE_GROUPED_VALUES))
        && !step.isInView()
        && !step.isInConnector()
        && !step.isWithin(
            outer ->
                outer.is(Operation.COMBINE_PER_KEY) || outer.is(Operation.REDISTRIBUTE_BY_KEY));
  }

  private void reportGrouping(Step grouping, List<Step> combines, Origin cause) {
    Step step = grouping.visible();
    if (grouping.isWithin(outer -> outer.is(Operation.JOIN))) {
      out.report(WiringRules.NO_COMBINER, step, cause)
          .problem(
              "%s cannot be applied: %s joins, which needs all of a key's values on one worker.",
              cause, step)
          .fix(
              "Remove the declaration. Pass the smaller side as a side input with"
                  + " View.asMultimap(), or join the hot keys apart from the rest.");
    } else {
      out.report(WiringRules.NO_COMBINER, step, cause)
          .problem(
              "%s cannot be applied: %s works on a plain GroupByKey, which brings all of a key's"
                  + " values to one worker.",
              cause, step)
          .fix(
              "Replace the grouping and what follows it with"
                  + " Combine.perKey(combineFn).withHotKeyFanout(16)%s.",
              combines.isEmpty()
                  ? ""
                  : ", or name only the step that combines: "
                      + StepNames.quoted(StepNames.visible(combines)));
    }
  }

  private void split(Step combine, Target target, int fanout) {
    Origin cause = target.cause();
    Edge input = combine.inputs().get(0);
    Windowing windows = requireNonNull(input.windowing());
    String hazard = whyPanesWouldChange(windows, input.bounded());
    if (windows.merges()) {
      out.report(WiringRules.UNWIRABLE, target.step(), cause)
          .problem(
              "%s cannot be applied: %s combines in windows that merge, such as sessions. Splitting"
                  + " a key would split its windows, and change the result.",
              cause, target.step())
          .fix("Remove the declaration, or combine in fixed windows first.");
    } else if (combine.has(Step.Trait.NULL_ACCUMULATOR)) {
      out.report(WiringRules.UNWIRABLE, combine.visible(), cause)
          .problem(
              "%s cannot be applied: the accumulator of %s can be null, which a fan-out's second"
                  + " stage would add as an input.",
              cause, combine.visible())
          .fix("Remove the declaration, or have createAccumulator() return a value.");
    } else if (hazard != null) {
      out.report(WiringRules.CHANGES_PANES, combine.visible(), cause)
          .problem(
              "%s cannot be applied: %s has %s. Each of a fan-out's two stages would fire by"
                  + " itself, so panes could change or never come.",
              cause, combine.visible(), hazard)
          .fix(
              "Remove the declaration. If other panes will do, write .withHotKeyFanout(n) on the"
                  + " Combine.perKey.");
    } else {
      rewrites.add(new Rewrite.SplitKeys(combine, fanout, cause));
    }
  }

  /**
   * Two stages give the panes of one only if a window fires exactly once, when it ends. Returns
   * what stands in the way, or null.
   */
  private static @Nullable String whyPanesWouldChange(Windowing windows, boolean bounded) {
    if (windows.trigger() != null) {
      return "the trigger " + Text.excerpt(windows.trigger());
    }
    // Bounded input is never late.
    if ((!bounded || windows.firesOnClose()) && windows.allowedLatenessMillis() > 0) {
      return "an allowed lateness";
    }
    // An element behind the watermark cannot hold it, so its part would get the window's end.
    return bounded || windows.stampsEnd() ? null : "a timestamp combiner";
  }

  /** Returns whether a fan-out that is written by hand gives what is declared. */
  static boolean agrees(Optional<Integer> declared, Detail.HotKeyFanout written) {
    Integer parts = written.parts();
    return declared.map(fanout -> fanout.equals(parts)).orElse(parts == null || parts > 1);
  }

  private void compareWithHandWritten(
      Step combine, Detail.HotKeyFanout written, Target target, Optional<Integer> declared) {
    String has = "withHotKeyFanout(" + Objects.toString(written.parts(), "a function") + ")";
    if (agrees(declared, written)) {
      needless.add(
          new Needless(
              "No further fan-out on", target.step(), target.cause(), "it already has " + has));
    } else {
      out.report(WiringRules.BY_HAND, combine.visible(), target.cause())
          .problem(
              "%s cannot be applied: %s already has %s.", target.cause(), combine.visible(), has)
          .fix("Remove the declaration, or the fan-out that is written by hand.");
    }
  }
}
