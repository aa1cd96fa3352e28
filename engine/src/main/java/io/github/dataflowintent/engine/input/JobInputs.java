package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    Graph graph,
    Sdk sdk,
    UpdateInputs update,
    List<TeamFile> teamFiles) {
  public static final JobInputs EMPTY =
      new JobInputs(
          null,
          Declarations.NONE,
          List.of(),
          UserOptions.UNKNOWN,
          LaunchInputs.NONE,
          Graph.UNSEEN,
          Sdk.UNKNOWN,
          UpdateInputs.NONE,
          List.of());

  public JobInputs {
    steps = List.copyOf(steps);
    teamFiles = List.copyOf(teamFiles);
  }

  public static JobInputs of(ClassIntent pipeline, List<ClassIntent> nestedSteps) {
    return new JobInputs(
        pipeline,
        pipeline.declared(),
        nestedSteps,
        UserOptions.UNKNOWN,
        LaunchInputs.NONE,
        Graph.UNSEEN,
        Sdk.UNKNOWN,
        UpdateInputs.NONE,
        List.of());
  }

  public JobInputs plus(Declaration declaration) {
    return with(intent.plus(declaration));
  }

  public JobInputs with(Declarations newIntent) {
    return new JobInputs(
        pipeline, newIntent, steps, userOptions, launch, graph, sdk, update, teamFiles);
  }

  public JobInputs with(UserOptions newOptions) {
    return new JobInputs(
        pipeline, intent, steps, newOptions, launch, graph, sdk, update, teamFiles);
  }

  public JobInputs with(LaunchInputs newLaunch) {
    return new JobInputs(
        pipeline, intent, steps, userOptions, newLaunch, graph, sdk, update, teamFiles);
  }

  public JobInputs with(CodeChanges changes) {
    return with(launch.withChanges(changes));
  }

  public JobInputs with(Sdk newSdk) {
    return new JobInputs(
        pipeline, intent, steps, userOptions, launch, graph, newSdk, update, teamFiles);
  }

  public JobInputs with(UpdateInputs newUpdate) {
    return new JobInputs(
        pipeline, intent, steps, userOptions, launch, graph, sdk, newUpdate, teamFiles);
  }

  /** Adds a team's files, each once. */
  public JobInputs plusFiles(List<TeamFile> more) {
    if (more.isEmpty()) {
      return this;
    }
    List<TeamFile> all =
        TeamFile.distinct(Stream.concat(teamFiles.stream(), more.stream()).toList());
    return new JobInputs(pipeline, intent, steps, userOptions, launch, graph, sdk, update, all);
  }

  /** Adds step classes, each once. */
  public JobInputs plusSteps(List<ClassIntent> more) {
    return new JobInputs(
        pipeline,
        intent,
        distinct(steps, more),
        userOptions,
        launch,
        graph,
        sdk,
        update,
        teamFiles);
  }

  /**
   * Adds the graph and its step classes. A live graph shows them all, so the steps that are nested
   * in a superclass are left out unless it has them. A subclass may well use only some.
   */
  public JobInputs with(Graph newGraph) {
    String nested = pipeline == null ? "" : pipeline.owner().name() + "$";
    List<ClassIntent> kept =
        steps.stream()
            .filter(
                step ->
                    !newGraph.isLive()
                        || step.owner().name().startsWith(nested)
                        || newGraph.firstBuiltFrom(step.owner().name()) != null)
            .toList();
    return new JobInputs(
        pipeline,
        intent,
        distinct(kept, newGraph.stepClasses()),
        userOptions,
        launch,
        newGraph,
        sdk,
        update,
        teamFiles);
  }

  private static List<ClassIntent> distinct(List<ClassIntent> first, List<ClassIntent> more) {
    Map<String, ClassIntent> byName = new LinkedHashMap<>();
    Stream.concat(first.stream(), more.stream())
        .forEach(step -> byName.putIfAbsent(step.owner().name(), step));
    return List.copyOf(byName.values());
  }

  public Launcher launcher() {
    return launch.launcher();
  }

  /**
   * Returns whether the job is known to be built by Beam's Java SDK, whose checks then run at
   * launch.
   */
  public boolean launchesFromJava() {
    return launcher().format() == null || (pipeline != null && !launcher().isClassic());
  }

  /** Returns the pipeline class's simple name, if there is such a class. */
  public @Nullable String name() {
    return pipeline == null ? null : pipeline.owner().simpleName();
  }
}
