package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.GraphFacts;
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
public record JobInputs(
    @Nullable ClassIntent pipeline,
    Declarations intent,
    List<ClassIntent> steps,
    UserOptions userOptions,
    LaunchInputs launch,
    GraphFacts graph,
    Sdk sdk) {
  public static final JobInputs EMPTY =
      new JobInputs(
          null,
          Declarations.NONE,
          List.of(),
          UserOptions.UNKNOWN,
          LaunchInputs.NONE,
          GraphFacts.NONE,
          Sdk.UNKNOWN);

  public JobInputs {
    steps = List.copyOf(steps);
  }

  public static JobInputs of(ClassIntent pipeline, List<ClassIntent> nestedSteps) {
    return new JobInputs(
        pipeline,
        pipeline.declared(),
        nestedSteps,
        UserOptions.UNKNOWN,
        LaunchInputs.NONE,
        GraphFacts.NONE,
        Sdk.UNKNOWN);
  }

  public JobInputs plus(Declaration declaration) {
    return with(intent.plus(declaration));
  }

  public JobInputs with(Declarations newIntent) {
    return new JobInputs(pipeline, newIntent, steps, userOptions, launch, graph, sdk);
  }

  public JobInputs with(UserOptions newOptions) {
    return new JobInputs(pipeline, intent, steps, newOptions, launch, graph, sdk);
  }

  public JobInputs with(LaunchInputs newLaunch) {
    return new JobInputs(pipeline, intent, steps, userOptions, newLaunch, graph, sdk);
  }

  public JobInputs with(Sdk newSdk) {
    return new JobInputs(pipeline, intent, steps, userOptions, launch, graph, newSdk);
  }

  /** Adds step classes, each once, and what was seen in the graph. */
  public JobInputs withGraph(List<ClassIntent> moreSteps, List<GraphFact> facts) {
    Map<String, ClassIntent> byName = new LinkedHashMap<>();
    Stream.concat(steps.stream(), moreSteps.stream())
        .forEach(step -> byName.putIfAbsent(step.owner().name(), step));
    return new JobInputs(
        pipeline,
        intent,
        List.copyOf(byName.values()),
        userOptions,
        launch,
        GraphFacts.of(facts),
        sdk);
  }

  /**
   * Leaves out the steps that are nested in a superclass and not among these. A subclass may well
   * use only some of them.
   */
  public JobInputs inheritingOnly(List<ClassIntent> applied) {
    String nested = pipeline == null ? "" : pipeline.owner().name() + "$";
    Set<ClassIntent> used = Set.copyOf(applied);
    List<ClassIntent> kept =
        steps.stream()
            .filter(step -> step.owner().name().startsWith(nested) || used.contains(step))
            .toList();
    return new JobInputs(pipeline, intent, kept, userOptions, launch, graph, sdk);
  }

  /** Returns the pipeline class's simple name, if there is such a class. */
  public @Nullable String name() {
    return pipeline == null ? null : pipeline.owner().simpleName();
  }

  public List<GraphFact> facts(GraphFact.Kind kind) {
    return graph.byKind().getOrDefault(kind, List.of());
  }
}
