package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.CombineContextFactory;
import org.apache.beam.sdk.util.CombineFnUtil;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/** Decides which combines {@code @HotKeys} splits in two stages. */
final class HotKeyFanout {
  private static final int DEFAULT_FANOUT = 16;

  private final List<GraphFact> facts;
  private final List<Replacement> replacements = new ArrayList<>();
  private final List<String> unchanged = new ArrayList<>();

  /** Adds what cannot be wired to {@code facts}. */
  HotKeyFanout(Steps steps, Declarations pipeline, List<GraphFact> facts) {
    this.facts = facts;
    // A step that the pipeline names comes last, and so overrides what its class declares.
    Map<Step, Target> byCombine = new LinkedHashMap<>();
    for (Target target : Target.of(Attribute.HOT_KEY_STEPS, steps, pipeline, facts)) {
      combinesOf(target).forEach(combine -> byCombine.put(combine, target));
    }
    IdentityHashMap<Declaration, Optional<Integer>> fanouts = new IdentityHashMap<>();
    byCombine.forEach(
        (combine, target) ->
            plan(
                combine,
                target,
                fanouts.computeIfAbsent(target.declaration(), HotKeyFanout::declaredFanout)));
  }

  List<Replacement> replacements() {
    return replacements;
  }

  /** Returns a line for each combine that has its fan-out already. */
  List<String> unchanged() {
    return unchanged;
  }

  static Optional<Integer> declaredFanout(Declaration declaration) {
    return Optional.ofNullable(new Declarations(List.of(declaration)).get(Attribute.HOT_KEY_FANOUT))
        .map(AttributeValue::value);
  }

  private static boolean isSplit(Step step) {
    return step.transform() instanceof Combine.PerKeyWithHotKeyFanout;
  }

  /** Returns the target's combines, or reports why its hot keys would stay hot and returns none. */
  private List<Step> combinesOf(Target target) {
    List<Step> combines = new ArrayList<>();
    Step grouping = null;
    for (Step step : target.step().withDescendants()) {
      if (step.parent != null
          && step != target.step()
          && step.parent.isWithin(HotKeyFanout::isSplit)) {
        continue;
      }
      if (isSplit(step) || step.transform() instanceof Combine.PerKey) {
        combines.add(step);
      } else if (grouping == null && groupsByUsersKey(step)) {
        grouping = step;
      }
    }
    if (grouping == null && !combines.isEmpty()) {
      return combines;
    }
    if (grouping == null) {
      facts.add(target.fact(GraphFact.Kind.HOT_KEYS_WITHOUT_COMBINE));
    } else {
      boolean join = grouping.isWithin(outer -> outer.transform() instanceof CoGroupByKey);
      facts.add(
          grouping
              .visible()
              .fact(
                  join ? GraphFact.Kind.HOT_KEYS_ON_JOIN : GraphFact.Kind.HOT_KEYS_ON_GROUP_BY_KEY,
                  combines.stream().map(combine -> combine.visible().name()).distinct().toList(),
                  target.cause()));
    }
    return List.of();
  }

  /** Combines, shuffles, views and connectors group too, by keys of their own choosing. */
  private static boolean groupsByUsersKey(Step step) {
    return step.isAny(List.of(GroupByKey.class, Combine.GroupedValues.class))
        && !Steps.isInView(step)
        && !Steps.isInConnector(step)
        && !step.isWithin(
            outer ->
                outer.isAny(
                    List.of(
                        Combine.PerKey.class,
                        Reshuffle.class,
                        Redistribute.RedistributeByKey.class)));
  }

  private void plan(Step step, Target target, Optional<Integer> declared) {
    if (!(step.transform() instanceof Combine.PerKey<?, ?, ?> combine)) {
      compareWithHandWritten(step, target, declared);
      return;
    }
    PCollection<?> input = step.mainInputs().get(0);
    String hazard = whyPanesWouldChange(input);
    if (input.getWindowingStrategy().needsMerge()) {
      facts.add(target.fact(GraphFact.Kind.HOT_KEYS_IN_MERGING_WINDOWS));
    } else if (startsFromNull(combine.getFn())) {
      facts.add(
          step.visible().fact(GraphFact.Kind.HOT_KEYS_NULL_ACCUMULATOR, List.of(), target.cause()));
    } else if (hazard != null) {
      facts.add(
          step.visible()
              .fact(GraphFact.Kind.HOT_KEYS_CHANGE_PANES, List.of(hazard), target.cause()));
    } else {
      int fanout = declared.orElse(DEFAULT_FANOUT);
      PTransform<?, ?> twoStages =
          combine.withHotKeyFanout(fanout).setResourceHints(combine.getResourceHints());
      replacements.add(
          new Replacement(step, twoStages, "withHotKeyFanout(" + fanout + ") on", target.cause()));
    }
  }

  /** Beam's second stage takes a null accumulator for an input. */
  private static boolean startsFromNull(CombineFnBase.GlobalCombineFn<?, ?, ?> fn) {
    try {
      // A copy, because the call may fill a field that would then be sent to the workers.
      return CombineFnUtil.toFnWithContext(SerializableUtils.clone(fn))
              .createAccumulator(CombineContextFactory.nullContext())
          == null;
    } catch (RuntimeException needsAWorker) {
      return false;
    }
  }

  /**
   * Two stages give the panes of one only if a window fires exactly once, when it ends. Returns
   * what stands in the way, or null.
   */
  private static @Nullable String whyPanesWouldChange(PCollection<?> input) {
    WindowingStrategy<?, ?> windows = input.getWindowingStrategy();
    Trigger trigger = windows.getTrigger();
    if (!(trigger instanceof DefaultTrigger || trigger instanceof AfterWatermark.FromEndOfWindow)) {
      return "the trigger " + Text.excerpt(trigger.toString());
    }
    // Bounded input is never late.
    boolean unbounded = input.isBounded() == PCollection.IsBounded.UNBOUNDED;
    boolean staysOpen =
        unbounded || windows.getClosingBehavior() == Window.ClosingBehavior.FIRE_ALWAYS;
    if (staysOpen && windows.getAllowedLateness().getMillis() > 0) {
      return "an allowed lateness";
    }
    // An element behind the watermark cannot hold it, so its part would be stamped with the
    // window's end.
    return unbounded && windows.getTimestampCombiner() != TimestampCombiner.END_OF_WINDOW
        ? "a timestamp combiner"
        : null;
  }

  /** Returns whether a fan-out that is written by hand gives what is declared. */
  static boolean agrees(Optional<Integer> declared, @Nullable String written) {
    return declared
        .map(fanout -> fanout.toString().equals(written))
        .orElse(written == null || Integer.parseInt(written) > 1);
  }

  private void compareWithHandWritten(Step step, Target target, Optional<Integer> declared) {
    // Absent when the fan-out is a function of the key.
    String written = step.displayData().get("fanout");
    String has = "withHotKeyFanout(" + requireNonNullElse(written, "a function") + ")";
    if (agrees(declared, written)) {
      unchanged.add(target.unchanged("No further fan-out on", "it already has " + has));
    } else {
      facts.add(
          step.visible().fact(GraphFact.Kind.HOT_KEYS_SET_BY_HAND, List.of(has), target.cause()));
    }
  }
}
