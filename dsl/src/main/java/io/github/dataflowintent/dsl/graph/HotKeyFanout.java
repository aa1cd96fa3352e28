package io.github.dataflowintent.dsl.graph;

import io.github.dataflowintent.dsl.model.Attribute;
import io.github.dataflowintent.dsl.model.Declarations;
import io.github.dataflowintent.dsl.model.GraphFact;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;

/** Decides which combines {@code @HotKeys} splits in two stages. */
final class HotKeyFanout {
  private static final int DEFAULT_FANOUT = 16;

  private HotKeyFanout() {}

  /** Returns the replacements, and adds what cannot be wired to {@code facts}. */
  static List<Replacement> plan(Steps steps, Declarations pipeline, List<GraphFact> facts) {
    Map<Step, Replacement> replacements = new LinkedHashMap<>();
    for (Target target : Target.of(Attribute.HOT_KEY_STEPS, steps, pipeline, facts)) {
      int fanout =
          new Declarations(List.of(target.declaration()))
              .valueOr(Attribute.HOT_KEY_FANOUT, DEFAULT_FANOUT);
      boolean combines = false;
      boolean groups = false;
      for (Step step : target.step().withDescendants()) {
        groups |= step.isAny(List.of(GroupByKey.class, Combine.GroupedValues.class));
        boolean split =
            step.isWithin(outer -> outer.transform() instanceof Combine.PerKeyWithHotKeyFanout);
        combines |= split || step.transform() instanceof Combine.PerKey;
        if (!split && step.transform() instanceof Combine.PerKey<?, ?, ?> combine) {
          if (step.mainInputs().get(0).getWindowingStrategy().needsMerge()) {
            facts.add(target.fact(GraphFact.Kind.HOT_KEYS_IN_MERGING_WINDOWS));
          } else {
            PTransform<?, ?> twoStages =
                combine.withHotKeyFanout(fanout).setResourceHints(combine.getResourceHints());
            replacements.put(
                step,
                new Replacement(
                    step, twoStages, "withHotKeyFanout(" + fanout + ") on", target.cause()));
          }
        }
      }
      if (!combines) {
        facts.add(
            target.fact(
                groups
                    ? GraphFact.Kind.HOT_KEYS_ON_GROUP_BY_KEY
                    : GraphFact.Kind.HOT_KEYS_WITHOUT_COMBINE));
      }
    }
    return List.copyOf(replacements.values());
  }
}
