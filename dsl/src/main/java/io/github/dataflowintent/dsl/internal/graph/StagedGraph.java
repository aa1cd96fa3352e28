package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.dsl.internal.connector.BigQuery;
import io.github.dataflowintent.engine.graph.Detail;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.Step.Trait;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.read.Annotations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.util.common.ReflectHelpers;
import org.apache.beam.sdk.util.construction.PTransformTranslation;
import org.jspecify.annotations.Nullable;

/**
 * Reads the graph that the Dataflow runner stages for a plain {@code Pipeline}, as far as its proto
 * tells.
 */
public final class StagedGraph {
  private static final Map<String, Operation> BY_URN =
      Map.of(
          PTransformTranslation.GROUP_BY_KEY_TRANSFORM_URN, Operation.GROUP_BY_KEY,
          PTransformTranslation.COMBINE_PER_KEY_TRANSFORM_URN, Operation.COMBINE_PER_KEY,
          PTransformTranslation.COMBINE_GLOBALLY_TRANSFORM_URN, Operation.COMBINE_GLOBALLY,
          PTransformTranslation.COMBINE_GROUPED_VALUES_TRANSFORM_URN,
              Operation.COMBINE_GROUPED_VALUES,
          PTransformTranslation.RESHUFFLE_URN, Operation.REDISTRIBUTE_BY_KEY,
          PTransformTranslation.REDISTRIBUTE_BY_KEY_URN, Operation.REDISTRIBUTE_BY_KEY,
          PTransformTranslation.REDISTRIBUTE_ARBITRARILY_URN, Operation.REDISTRIBUTE,
          PTransformTranslation.ASSIGN_WINDOWS_TRANSFORM_URN, Operation.ASSIGN_WINDOWS,
          PTransformTranslation.FLATTEN_TRANSFORM_URN, Operation.FLATTEN);

  /**
   * Composites without a URN, which a part gives away by the class that its function is written in.
   */
  private static final Map<String, Operation> BY_HOME =
      Map.of(
          Reshuffle.class.getName(),
          Operation.REDISTRIBUTE,
          Count.class.getName(),
          Operation.COUNT_PER_ELEMENT,
          Distinct.class.getName(),
          Operation.DISTINCT,
          CoGroupByKey.class.getName(),
          Operation.JOIN,
          GroupIntoBatches.class.getName(),
          Operation.BATCH,
          View.class.getName(),
          Operation.COLLECTION_VIEW);

  /** What is known of a transform. Its parts can still add to the marks and the traits. */
  private static final class Draft {
    final RunnerApi.PTransform proto;
    final @Nullable Draft parent;
    final RunnerApi.ParDoPayload parDo;
    final Set<ClassIntent> marks = new LinkedHashSet<>();
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    Operation operation;
    @Nullable Detail detail;

    Draft(RunnerApi.PTransform proto, @Nullable Draft parent) {
      this.proto = proto;
      this.parent = parent;
      this.parDo = Protos.parDo(proto);
      this.operation =
          proto.getUniqueName().endsWith("Combine.GroupedValues")
              ? Operation.COMBINE_GROUPED_VALUES
              : BY_URN.getOrDefault(proto.getSpec().getUrn(), Operation.OTHER);
    }

    /** Returns the transforms around this one, from the inside out. */
    List<Draft> around() {
      return Stream.iterate(parent, Objects::nonNull, inner -> inner.parent).toList();
    }
  }

  private final RunnerApi.Components components;
  private final FunctionScanner scanner = FunctionScanner.create();
  private final List<Draft> drafts = new ArrayList<>();
  private final Map<String, Edge> edges = new HashMap<>();

  private StagedGraph(RunnerApi.Components components) {
    this.components = components;
  }

  public static Graph read(byte[] proto) {
    RunnerApi.Pipeline pipeline = Protos.pipeline(proto);
    StagedGraph reader = new StagedGraph(pipeline.getComponents());
    pipeline.getRootTransformIdsList().forEach(id -> reader.visit(id, null));
    Map<Draft, Step> steps = new LinkedHashMap<>();
    for (Draft draft : reader.drafts) {
      steps.put(draft, reader.step(draft, steps.get(draft.parent)));
    }
    return new Graph(
        Graph.Kind.STAGED, List.copyOf(steps.values()), Set.of(), List.of(), List.of());
  }

  private void visit(String id, @Nullable Draft parent) {
    Draft draft = new Draft(components.getTransformsOrThrow(id), parent);
    drafts.add(draft);
    readDetail(draft);
    DoFn<?, ?> fn = Protos.doFn(draft.parDo);
    if (fn != null) {
      readFunctions(draft, fn);
    }
    if (draft.proto.getSubtransformsCount() == 0) {
      draft.traits.add(Trait.PRIMITIVE);
    }
    draft.proto.getSubtransformsList().forEach(part -> visit(part, draft));
  }

  private void readDetail(Draft draft) {
    RunnerApi.PTransform proto = draft.proto;
    List<String> parts =
        proto.getSubtransformsList().stream()
            .map(part -> components.getTransformsOrThrow(part).getUniqueName())
            .toList();
    if (draft.parDo.getStateSpecsCount() + draft.parDo.getTimerFamilySpecsCount() > 0) {
      draft.detail =
          new Detail.State(
              List.copyOf(draft.parDo.getStateSpecsMap().keySet()),
              List.copyOf(draft.parDo.getTimerFamilySpecsMap().keySet()));
    } else if (parts.contains(proto.getUniqueName() + "/PreCombineHot")) {
      draft.operation = Operation.COMBINE_WITH_FANOUT;
      draft.detail = Details.fanout(Protos.displayData(proto, Details.FANOUT_NAMESPACE));
    } else {
      draft.detail =
          BigQuery.sink(
              parts.stream(),
              () -> Protos.displayData(proto, ""),
              () -> Protos.hasOwnMethod(proto));
      if (draft.detail != null) {
        // What holds a sink is taken for the user's own, so that findings name the sink itself.
        draft.around().forEach(outer -> outer.traits.add(Trait.USERS_OWN));
      }
    }
  }

  private void readFunctions(Draft leaf, DoFn<?, ?> fn) {
    List<Class<?>> functions = scanner.stepClassesIn(fn, false);
    List<String> homes = scanner.homes();
    // A function of the user's may merely hold a view or a combiner from such a class.
    boolean beamsOwn = homes.stream().allMatch(ClassKind::isBeams);
    leaf.operation =
        homes.stream()
            .filter(home -> beamsOwn)
            .map(BY_HOME::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(Operation.DO_FN);
    for (Class<?> function : functions) {
      // Anywhere but in a combine, a CombineFn is only held or called.
      if (!CombineFnBase.GlobalCombineFn.class.isAssignableFrom(function)
          || leaf.around().stream()
              .anyMatch(outer -> outer.operation == Operation.COMBINE_GROUPED_VALUES)) {
        leaf.marks.add(Annotations.of(function));
      }
      markHome(function.getEnclosingClass(), leaf, function == fn.getClass());
    }
    scanner.lambdaHomes.forEach(
        name -> markHome(load(name), leaf, !ClassKind.isBeams(fn.getClass().getName())));
  }

  /**
   * Marks the leaf and a guess at the composite with the class that a function is written in,
   * unless the function was applied by itself.
   */
  private static void markHome(@Nullable Class<?> home, Draft leaf, boolean isDoFn) {
    if (home == null
        || !PTransform.class.isAssignableFrom(home)
        || Annotations.of(home).isEmpty()) {
      return;
    }
    Pattern defaultName =
        Pattern.compile("(?s)(.*/)?" + Pattern.quote(home.getSimpleName()) + "\\d*");
    List<Draft> around = leaf.around();
    // ParDo wraps a DoFn with one output in a composite, and MapElements wraps that again.
    int beamsOwn = (leaf.proto.getOutputsCount() == 1 ? 1 : 0) + (isDoFn ? 0 : 1);
    around.stream()
        .filter(outer -> defaultName.matcher(outer.proto.getUniqueName()).matches())
        .findFirst()
        .or(
            () ->
                around.size() > beamsOwn
                    ? Optional.of(around.get(around.size() - 1))
                    : Optional.empty())
        .ifPresent(
            composite ->
                List.of(composite, leaf).forEach(step -> step.marks.add(Annotations.of(home))));
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, ReflectHelpers.findClassLoader());
    } catch (ClassNotFoundException e) {
      throw new LinkageError("Beam has just loaded " + name, e);
    }
  }

  private Step step(Draft draft, @Nullable Step parent) {
    RunnerApi.PTransform proto = draft.proto;
    Map<String, String> main = new HashMap<>(proto.getInputsMap());
    List<String> sides =
        draft.parDo.getSideInputsMap().keySet().stream()
            .map(main::remove)
            .filter(Objects::nonNull)
            .toList();
    return new Step(
        proto.getUniqueName(),
        parent,
        "",
        draft.operation,
        draft.traits,
        edges(main.values()),
        edges(sides),
        edges(proto.getOutputsMap().values()),
        draft.marks.stream().filter(mark -> !mark.isEmpty()).toList(),
        hints(proto),
        draft.detail);
  }

  private List<Edge> edges(Collection<String> ids) {
    return ids.stream()
        .map(
            id ->
                edges.computeIfAbsent(
                    id,
                    unused ->
                        new Edge(
                            edges.size(),
                            components.getPcollectionsOrThrow(id).getIsBounded()
                                != RunnerApi.IsBounded.Enum.UNBOUNDED,
                            null,
                            null)))
        .toList();
  }

  private WorkerHints hints(RunnerApi.PTransform proto) {
    WorkerHints hints = WorkerHints.NONE;
    RunnerApi.Environment environment =
        components.getEnvironmentsOrDefault(
            proto.getEnvironmentId(), RunnerApi.Environment.getDefaultInstance());
    for (String urn : environment.getResourceHintsMap().keySet()) {
      hints = BeamHints.plus(hints, urn, environment.getResourceHintsOrThrow(urn).toStringUtf8());
    }
    return hints;
  }
}
