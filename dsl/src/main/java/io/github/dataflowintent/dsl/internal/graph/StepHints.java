package io.github.dataflowintent.dsl.internal.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.Hints;
import io.github.dataflowintent.engine.rules.WiringRules;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.jspecify.annotations.Nullable;

/**
 * The resource hints of each step, with those that its class declares.
 *
 * <p>A node works out its hints when it is applied and has no setter for them. Replacing the step
 * would rename it, expand the user's composites twice or hide a combine from the runner, so the
 * node's field is written instead.
 */
final class StepHints {
  /** Only steps whose hints are not simply the pipeline's. */
  private final Map<Step, ResourceHints> hints = new LinkedHashMap<>();

  private final Pipeline pipeline;

  StepHints(Steps steps, Pipeline pipeline) {
    this(steps, pipeline, step -> false);
  }

  /** Leaves out what the classes of the {@code lost} steps declare. */
  StepHints(Steps steps, Pipeline pipeline, Predicate<Step> lost) {
    this.pipeline = pipeline;
    ResourceHints pipelineHints = null;
    for (Step step : steps.all) {
      ResourceHints own = step.transform().getResourceHints();
      for (ClassIntent mark : step.marks) {
        own = lost.test(step) ? own : own.mergeWithOuter(declaredBy(mark));
      }
      ResourceHints outer = Redistributed.inserted(step) ? null : hints.get(step.parent);
      if (outer != null || !own.hints().isEmpty()) {
        pipelineHints = pipelineHints != null ? pipelineHints : read(root(step));
        hints.put(step, own.mergeWithOuter(outer != null ? outer : pipelineHints));
      }
    }
  }

  private static Node root(Step step) {
    return step.parent == null ? requireNonNull(step.node.getEnclosingNode()) : root(step.parent);
  }

  private static ResourceHints declaredBy(ClassIntent mark) {
    ResourceHints declared = ResourceHints.create();
    for (Setting hint : DeclaredHints.of(mark.declared())) {
      if (hint.key().equals(Keys.CPU_COUNT)) {
        declared = declared.withCPUCount(hint.intValue());
      } else {
        declared =
            hint.key().equals(Keys.MIN_RAM)
                ? declared.withMinRam(hint.value())
                : declared.withAccelerator(hint.value());
      }
    }
    return declared;
  }

  /** Returns the step's hints as name=value, or none if they are the pipeline's. */
  List<String> of(Step step) {
    ResourceHints stepHints = hints.get(step);
    return stepHints == null ? List.of() : describe(stepHints);
  }

  /** Returns the outermost step around this one that has hints of its own, if any has. */
  @Nullable Step outermostHinted(Step leaf) {
    Step outermost = null;
    for (Step step = leaf; step != null && hints.containsKey(step); step = step.parent) {
      outermost = step;
    }
    return outermost;
  }

  static List<String> describe(ResourceHints resourceHints) {
    List<String> described = new ArrayList<>();
    resourceHints
        .hints()
        .forEach(
            (urn, hint) -> {
              String name = requireNonNullElse(Hints.usualName(urn), urn);
              String value = new String(hint.toBytes(), UTF_8);
              described.add(
                  name
                      + "="
                      + (name.equals(Keys.MIN_RAM.entry())
                          ? Text.number(Double.parseDouble(value) / 1e9) + "GB"
                          : value));
            });
    described.sort(null);
    return described;
  }

  /** Writes the hints into the graph, and confirms that a runner would see them. */
  void apply() {
    Field field = hints.isEmpty() ? null : field();
    hints.forEach(
        (step, wanted) -> {
          try {
            requireNonNull(field).set(step.node, wanted);
          } catch (IllegalAccessException e) {
            throw unsupportedBeam(e);
          }
          if (!wanted.equals(step.node.toAppliedPTransform(pipeline).getResourceHints())) {
            throw unsupportedBeam(null);
          }
        });
  }

  private static ResourceHints read(Node node) {
    try {
      return (ResourceHints) field().get(node);
    } catch (IllegalAccessException e) {
      throw unsupportedBeam(e);
    }
  }

  private static Field field() {
    try {
      Field field = Node.class.getDeclaredField("resourceHints");
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw unsupportedBeam(e);
    }
  }

  private static RefusedException unsupportedBeam(@Nullable Exception cause) {
    RefusedException failure =
        WiringRules.UNWIRABLE.failure(
            "This version of Beam does not let resource hints be added to a finished graph.",
            "Use a supported Beam, or write transform.setResourceHints(...) and remove the step's"
                + " annotation.");
    failure.initCause(cause);
    return failure;
  }
}
