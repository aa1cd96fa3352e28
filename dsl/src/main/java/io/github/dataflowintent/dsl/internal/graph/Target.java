package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A step that some declaration asks to have wired. */
record Target(Step step, Declaration declaration, Origin cause) {

  /** Returns the steps whose class has the intent, and those that the pipeline names for it. */
  static List<Target> of(
      Attribute<String> names, Steps steps, Declarations pipeline, List<GraphFact> facts) {
    List<Target> targets = new ArrayList<>();
    Map<String, Step> byName = new HashMap<>();
    for (Step step : steps.all) {
      byName.put(step.name(), step);
      for (ClassIntent mark : step.marks) {
        mark.declared().all().stream()
            .filter(
                declaration ->
                    declaration.intent() == names.intent()
                        && names.intent().standsOn(mark.owner().kind()))
            .forEach(
                declaration -> targets.add(new Target(step, declaration, declaration.origin())));
      }
    }
    for (Declaration declaration : pipeline.all()) {
      for (AttributeValue<String> name : new Declarations(List.of(declaration)).each(names)) {
        Step step = byName.getOrDefault(name.value(), byName.get(name.value().strip()));
        if (step != null) {
          targets.add(new Target(step, declaration, name.origin()));
        } else {
          facts.add(
              new GraphFact(
                  GraphFact.Kind.NO_SUCH_STEP,
                  name.value(),
                  steps.namesAppliedByUser(),
                  name.origin(),
                  List.of()));
        }
      }
    }
    return targets;
  }

  GraphFact fact(GraphFact.Kind kind) {
    return step.fact(kind, List.of(), cause);
  }

  /** Returns the plan's line for wiring that the step turns out not to need. */
  String unchanged(String what, String why) {
    return what + " \"" + step.name() + "\", for " + cause + ": " + why;
  }
}
