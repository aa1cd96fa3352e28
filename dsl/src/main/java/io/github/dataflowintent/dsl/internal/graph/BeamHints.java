package io.github.dataflowintent.dsl.internal.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.read.Hints;
import io.github.dataflowintent.engine.wiring.WiringRules;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHint;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.jspecify.annotations.Nullable;

/**
 * Moves resource hints between Beam and the engine.
 *
 * <p>A node works out its hints when it is applied and has no setter for them. Replacing the step
 * would rename it, expand the user's composites twice or hide a combine from the runner, so the
 * node's field is written instead. Only declared hints need that: reading takes no reflection, so
 * hints that are set by hand work on any Beam.
 */
final class BeamHints {
  private BeamHints() {}

  static WorkerHints read(ResourceHints hints) {
    WorkerHints read = WorkerHints.NONE;
    for (Map.Entry<String, ResourceHint> hint : hints.hints().entrySet()) {
      read = plus(read, hint.getKey(), new String(hint.getValue().toBytes(), UTF_8));
    }
    return read;
  }

  /** Adds a hint in the form in which Beam sends it. */
  static WorkerHints plus(WorkerHints hints, String urn, String value) {
    Key key = Key.hint(requireNonNullElse(Hints.usualName(urn), urn));
    return hints.with(key, key.equals(Keys.MIN_RAM) ? value + "B" : value);
  }

  private static ResourceHints declaredBy(ClassIntent mark) {
    WorkerHints declared = WorkerHints.declaredBy(mark);
    ResourceHints hints = ResourceHints.create();
    hints = declared.cpu() == null ? hints : hints.withCPUCount(declared.cpu());
    hints = declared.ramGb() == null ? hints : hints.withMinRam(Math.round(declared.ramGb() * 1e9));
    return declared.accelerator() == null ? hints : hints.withAccelerator(declared.accelerator());
  }

  /**
   * Gives each marked node and its parts the declared hints, and confirms that a runner would see
   * them.
   */
  static void writeDeclared(
      List<Application> nodes, Pipeline pipeline, ResourceHints pipelineHints) {
    Field field = hintsField();
    Set<Application> written = new HashSet<>();
    IdentityHashMap<ClassIntent, ResourceHints> byClass = new IdentityHashMap<>();
    for (Application node : nodes) {
      Application parent = node.parent;
      ResourceHints declared = ResourceHints.create();
      for (ClassIntent mark : node.marks) {
        declared = declared.mergeWithOuter(byClass.computeIfAbsent(mark, BeamHints::declaredBy));
      }
      if (!declared.hints().isEmpty() || (written.contains(parent) && !node.isInserted())) {
        ResourceHints wanted =
            node.transform
                .getResourceHints()
                .mergeWithOuter(declared)
                .mergeWithOuter(parent == null ? pipelineHints : current(parent, pipeline));
        write(field, node, wanted, pipeline);
        written.add(node);
      }
    }
    for (Application node : nodes) {
      if (node.operation == Operation.LANES) {
        shareWithUnpacking(node, field, pipeline);
      }
    }
  }

  /** Steps with different hints may not be fused, and the cap holds only for one that is. */
  private static void shareWithUnpacking(Application lanes, Field field, Pipeline pipeline) {
    List<Application> siblings = requireNonNull(lanes.parent).parts;
    Application capped = siblings.get(siblings.indexOf(lanes) + 1);
    ResourceHints wanted = current(capped, pipeline);
    Application unpack = lanes.parts.get(lanes.parts.size() - 1);
    write(field, unpack, wanted, pipeline);
    unpack.parts.forEach(part -> write(field, part, wanted, pipeline));
  }

  private static void write(
      Field field, Application node, ResourceHints wanted, Pipeline pipeline) {
    try {
      field.set(node.node, wanted);
    } catch (IllegalAccessException e) {
      throw unsupportedBeam(e);
    }
    if (!wanted.equals(current(node, pipeline))) {
      throw unsupportedBeam(null);
    }
  }

  private static ResourceHints current(Application node, Pipeline pipeline) {
    return node.node.toAppliedPTransform(pipeline).getResourceHints();
  }

  private static Field hintsField() {
    try {
      Field field = Node.class.getDeclaredField("resourceHints");
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw unsupportedBeam(e);
    }
  }

  private static RefusedException unsupportedBeam(@Nullable Exception cause) {
    return WiringRules.UNWIRABLE.failure(
        "This version of Beam does not let resource hints be added to a finished graph.",
        "Use a supported Beam, or write transform.setResourceHints(...) and remove the step's"
            + " annotation.",
        cause);
  }
}
