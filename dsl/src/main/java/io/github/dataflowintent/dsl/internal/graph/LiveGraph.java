package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.dsl.internal.connector.Peek;
import io.github.dataflowintent.engine.baseline.Contents;
import io.github.dataflowintent.engine.graph.Fault;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.rules.StartRules;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.jspecify.annotations.Nullable;

/**
 * A finished pipeline as the engine's {@link Graph}, and the way back from there to Beam's nodes.
 */
public final class LiveGraph {

  private final Pipeline pipeline;
  private final ResourceHints pipelineHints;
  private final List<Application> nodes;
  private final Marks marks = new Marks();
  private final Map<Step, Application> byStep = new HashMap<>();
  private final Graph graph;

  /**
   * Reads the graph without changing it. Beam fixes every coder at this point.
   *
   * @param pipelineHints those that the pipeline was created with
   */
  public LiveGraph(Pipeline pipeline, ResourceHints pipelineHints, Declarations intent) {
    this.pipeline = pipeline;
    this.pipelineHints = pipelineHints;
    this.nodes = nodesOf(pipeline);
    marks.find(nodes);
    Edges edges = new Edges();
    Traits traits = new Traits(intent);
    Map<Application, Step> steps = new LinkedHashMap<>();
    for (Application node : nodes) {
      String defaultName = node.defaultName();
      Step step =
          new Step(
              node.name(),
              steps.get(node.parent),
              defaultName,
              node.operation,
              traits.of(node, defaultName),
              edges.of(node.inputs(false)),
              edges.of(node.inputs(true)),
              edges.of(node.node.getOutputs().values()),
              List.copyOf(node.marks),
              BeamHints.read(node.transform.getResourceHints()),
              Details.of(node));
      steps.put(node, step);
      byStep.put(step, node);
    }
    this.graph =
        new Graph(
            Graph.Kind.LIVE,
            List.copyOf(steps.values()),
            marks.applied,
            marks.held(),
            Faults.in(nodes, marks, pipeline));
  }

  /** Beam shows no graph in which a collection has no coder. */
  private static List<Application> nodesOf(Pipeline pipeline) {
    try {
      return Application.in(pipeline, composite -> true);
    } catch (IllegalStateException thrown) {
      String step =
          Peek.attempt(() -> stepWithoutACoder(pipeline, String.valueOf(thrown.getMessage())));
      throw step == null ? thrown : StartRules.noCoder(step, thrown);
    }
  }

  /** Returns the step that the user applied, and that makes the collection in Beam's message. */
  private static @Nullable String stepWithoutACoder(Pipeline pipeline, String message) {
    Map<?, ?> producers =
        (Map<?, ?>)
            requireNonNull(new Peek(pipeline).field("transforms").field("producers").value());
    Node visible =
        (Node)
            producers.entrySet().stream()
                .filter(
                    made ->
                        message.startsWith("Unable to return a default Coder for " + made.getKey()))
                .findFirst()
                .orElseThrow()
                .getValue();

    while (!visible.getEnclosingNode().isRootNode()
        && !Application.isUsersOwn(visible.getEnclosingNode().getTransform())) {
      visible = visible.getEnclosingNode();
    }
    return visible.getFullName();
  }

  /**
   * Does what {@code Pipeline.create} does and its constructor does not; without it no {@code
   * gs://} path works.
   */
  public static void registerFileSystems(PipelineOptions options) {
    FileSystems.setDefaultPipelineOptions(options);
  }

  public Graph graph() {
    return graph;
  }

  /** Returns what only a trial of Beam's translation shows. */
  public List<Fault> faultsInTranslation() {
    return Translation.tryOut(nodes, pipeline).stream().toList();
  }

  /** Returns what the steps hold, which is read only when it is asked for. */
  public Contents contents() {
    return new LiveContents(graph, byStep, pipeline);
  }

  /**
   * Makes the rewrites, adds the hints that step classes declare, and confirms each change.
   *
   * @throws RefusedException if one did not take
   */
  public void wire(List<Rewrite> rewrites) {
    List<Application> wired =
        rewrites.isEmpty() ? nodes : Replacement.apply(rewrites, byStep, pipeline);
    // Hints come second, so that an inserted shuffle does not inherit them.
    if (graph.stepClasses().stream().anyMatch(type -> !WorkerHints.declaredBy(type).isEmpty())) {
      if (!rewrites.isEmpty()) {
        marks.find(wired);
      }
      BeamHints.writeDeclared(wired, pipeline, pipelineHints);
    }
  }
}
