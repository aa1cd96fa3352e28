package io.github.dataflowintent.engine.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that was said about a job, from every source, before any of it is judged.
 *
 * @param pipeline the annotated pipeline class, if there is one
 * @param intent its annotations, and calls of intent methods
 * @param steps annotated step classes: those nested in the pipeline class, and those in the graph
 */
public record JobDescription(
    @Nullable ClassIntent pipeline,
    Declarations intent,
    List<ClassIntent> steps,
    OwnOptions own,
    Launch launch,
    GraphFacts graph,
    Sdk sdk) {
  public static final JobDescription EMPTY =
      new JobDescription(
          null,
          Declarations.NONE,
          List.of(),
          OwnOptions.UNKNOWN,
          Launch.NONE,
          GraphFacts.NONE,
          Sdk.UNKNOWN);

  public JobDescription {
    steps = List.copyOf(steps);
  }

  public static JobDescription of(ClassIntent pipeline, List<ClassIntent> nestedSteps) {
    return new JobDescription(
        pipeline,
        pipeline.declared(),
        nestedSteps,
        OwnOptions.UNKNOWN,
        Launch.NONE,
        GraphFacts.NONE,
        Sdk.UNKNOWN);
  }

  public JobDescription plus(Declaration declaration) {
    return with(intent.plus(declaration));
  }

  public JobDescription with(Declarations newIntent) {
    return new JobDescription(pipeline, newIntent, steps, own, launch, graph, sdk);
  }

  public JobDescription with(OwnOptions newOwn) {
    return new JobDescription(pipeline, intent, steps, newOwn, launch, graph, sdk);
  }

  public JobDescription with(Launch newLaunch) {
    return new JobDescription(pipeline, intent, steps, own, newLaunch, graph, sdk);
  }

  public JobDescription with(Sdk newSdk) {
    return new JobDescription(pipeline, intent, steps, own, launch, graph, newSdk);
  }

  /** Adds step classes, each once, and what was seen in the graph. */
  public JobDescription withGraph(List<ClassIntent> moreSteps, List<GraphFact> facts) {
    Map<String, ClassIntent> byName = new LinkedHashMap<>();
    Stream.concat(steps.stream(), moreSteps.stream())
        .forEach(step -> byName.putIfAbsent(step.owner().name(), step));
    return new JobDescription(
        pipeline, intent, List.copyOf(byName.values()), own, launch, GraphFacts.of(facts), sdk);
  }

  /**
   * Leaves out the steps that are nested in a superclass and not among these. A subclass may well
   * use only some of them.
   */
  public JobDescription inheritingOnly(List<ClassIntent> applied) {
    String nested = pipeline == null ? "" : pipeline.owner().name() + "$";
    Set<ClassIntent> used = Set.copyOf(applied);
    List<ClassIntent> kept =
        steps.stream()
            .filter(step -> step.owner().name().startsWith(nested) || used.contains(step))
            .toList();
    return new JobDescription(pipeline, intent, kept, own, launch, graph, sdk);
  }

  /** Returns the pipeline class's simple name, if there is such a class. */
  public @Nullable String name() {
    return pipeline == null ? null : pipeline.owner().simpleName();
  }

  public List<GraphFact> facts(GraphFact.Kind kind) {
    return graph.byKind().getOrDefault(kind, List.of());
  }
}
