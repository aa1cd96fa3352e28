package io.github.dataflowintent.engine.wiring;

import static io.github.dataflowintent.engine.graph.StepNames.quoted;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.List;

/** A step that some declaration asks to have wired. */
record Target(Step step, Declaration declaration, Origin cause) {
  /** Returns the steps whose class has the intent, and those that the pipeline names for it. */
  static List<Target> of(
      Attribute<String> names, Graph graph, Declarations pipeline, Reporter out) {
    List<Target> targets = new ArrayList<>();
    for (Step step : graph.steps()) {
      for (ClassIntent mark : step.marks()) {
        for (Declaration declaration : mark.declared().all()) {
          if (declaration.intent() == names.intent()
              && names.intent().standsOn(mark.owner().kind())) {
            targets.add(new Target(step, declaration, declaration.origin()));
          }
        }
      }
    }
    for (Declaration declaration : pipeline.all()) {
      for (AttributeValue<String> name : declaration.each(names)) {
        Step step = graph.named(name.value());
        if (step != null) {
          targets.add(new Target(step, declaration, name.origin()));
        } else if (!reportIfInherited(name.origin(), out)) {
          out.report(WiringRules.NO_SUCH_STEP, name)
              .problem(
                  "%s names %s, which is not a step of this pipeline.", name, quoted(name.value()))
              .fix(() -> useOneOf(namesIn(graph), name.value()));
        }
      }
    }
    return targets;
  }

  /** Notes a superclass's declaration that finds no step here, and returns whether it is one. */
  static boolean reportIfInherited(Origin cause, Reporter out) {
    if (cause.isInherited()) {
      out.report(WiringRules.NOT_INHERITED, cause)
          .problem("%s is for a step that this pipeline does not have, so it wires nothing.", cause)
          .fix(
              "Nothing, unless the step has another name here. Then repeat the annotation with that"
                  + " name.");
    }
    return cause.isInherited();
  }

  static List<String> namesIn(Graph graph) {
    return graph.appliedByUser().stream().map(Step::name).toList();
  }

  private static String useOneOf(List<String> names, String typed) {
    String nearest = Text.nearest(typed, names);
    return "Use " + (nearest != null ? "\"" + nearest + "\"" : "one of " + quoted(names)) + ".";
  }
}
