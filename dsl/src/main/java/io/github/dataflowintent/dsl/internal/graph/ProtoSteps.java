package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Memory;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.Hints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.model.pipeline.v1.SchemaApi;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.SchemaTranslation;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.construction.PTransformTranslation;
import org.apache.beam.sdk.util.construction.ParDoTranslation;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** The transforms of a pipeline's proto, indexed by name, parent and input. */
final class ProtoSteps {
  private static final Set<String> SHUFFLES =
      Set.of(
          PTransformTranslation.GROUP_BY_KEY_TRANSFORM_URN,
          PTransformTranslation.COMBINE_PER_KEY_TRANSFORM_URN,
          PTransformTranslation.COMBINE_GLOBALLY_TRANSFORM_URN,
          PTransformTranslation.RESHUFFLE_URN,
          PTransformTranslation.REDISTRIBUTE_ARBITRARILY_URN,
          PTransformTranslation.REDISTRIBUTE_BY_KEY_URN);

  /**
   * Beam's transforms whose first part only prepares for the shuffle or side input that follows.
   */
  private static final Set<String> LEADS_IN =
      Stream.of(
              Reshuffle.class,
              Count.class,
              Distinct.class,
              CoGroupByKey.class,
              GroupIntoBatches.class,
              View.class)
          .map(Class::getName)
          .collect(toSet());

  private final FunctionScanner scanner = FunctionScanner.create();
  private final RunnerApi.Components components;
  private final SortedMap<String, RunnerApi.PTransform> byName = new TreeMap<>();
  private final Map<String, RunnerApi.PTransform> parents = new HashMap<>();
  private final Map<String, RunnerApi.PTransform> producers = new HashMap<>();
  private final Map<String, List<RunnerApi.PTransform>> consumers = new HashMap<>();

  ProtoSteps(byte[] proto) {
    try {
      components = RunnerApi.Pipeline.parseFrom(proto).getComponents();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (RunnerApi.PTransform step : components.getTransformsMap().values()) {
      byName.put(step.getUniqueName(), step);
      children(step).forEach(child -> parents.put(child.getUniqueName(), step));
      if (step.getSubtransformsCount() == 0) {
        step.getOutputsMap().values().stream()
            .filter(output -> !step.getInputsMap().containsValue(output))
            .forEach(output -> producers.put(output, step));
        step.getInputsMap()
            .values()
            .forEach(
                input -> consumers.computeIfAbsent(input, unused -> new ArrayList<>()).add(step));
      }
    }
  }

  Collection<RunnerApi.PTransform> all() {
    return byName.values();
  }

  RunnerApi.@Nullable PTransform named(String name) {
    return byName.get(name);
  }

  List<RunnerApi.PTransform> children(RunnerApi.PTransform step) {
    return step.getSubtransformsList().stream().map(components::getTransformsOrThrow).toList();
  }

  /** Returns the step and those around it, from the inside out. */
  private Stream<RunnerApi.PTransform> outwards(RunnerApi.@Nullable PTransform step) {
    return Stream.iterate(step, Objects::nonNull, inner -> parents.get(inner.getUniqueName()));
  }

  RunnerApi.PTransform outermost(RunnerApi.PTransform step) {
    return outwards(step).reduce((inner, outer) -> outer).orElseThrow();
  }

  boolean anyUnbounded(Collection<String> collections) {
    return collections.stream()
        .anyMatch(
            id ->
                components.getPcollectionsOrThrow(id).getIsBounded()
                    == RunnerApi.IsBounded.Enum.UNBOUNDED);
  }

  Stream<RunnerApi.PTransform> consumers(RunnerApi.PTransform step) {
    return step.getOutputsMap().values().stream()
        .flatMap(output -> consumers.getOrDefault(output, List.of()).stream());
  }

  /**
   * Returns whether all that the step makes goes straight into a shuffle, state or a side input.
   */
  boolean endsFusion(RunnerApi.PTransform step) {
    return endsInShuffle(step) || consumers(step).allMatch(this::startsStage);
  }

  private boolean endsInShuffle(RunnerApi.PTransform step) {
    return !step.getOutputsMap().isEmpty()
        && step.getOutputsMap().values().stream().map(producers::get).allMatch(this::isInShuffle);
  }

  private boolean isInShuffle(RunnerApi.@Nullable PTransform step) {
    return outwards(step).anyMatch(outer -> SHUFFLES.contains(outer.getSpec().getUrn()));
  }

  private boolean startsStage(RunnerApi.PTransform leaf) {
    if (isStateful(leaf) || isInShuffle(leaf)) {
      return true;
    }
    String urn = leaf.getSpec().getUrn();
    if (urn.equals(PTransformTranslation.ASSIGN_WINDOWS_TRANSFORM_URN)
        || urn.equals(PTransformTranslation.FLATTEN_TRANSFORM_URN)) {
      return endsFusion(leaf);
    }
    DoFn<?, ?> fn = doFn(leaf);
    return fn != null && scanner.homesOf(fn).stream().anyMatch(LEADS_IN::contains);
  }

  /**
   * Returns the composite in which a class that is nested in it was probably applied, or null if
   * the class was applied by itself. The proto names no composite's class.
   */
  RunnerApi.@Nullable PTransform compositeAround(
      RunnerApi.PTransform leaf, Class<?> composite, boolean isDoFn) {
    Pattern defaultName =
        Pattern.compile("(?s)(.*/)?" + Pattern.quote(composite.getSimpleName()) + "\\d*");
    List<RunnerApi.PTransform> around = outwards(leaf).skip(1).toList();
    for (RunnerApi.PTransform outer : around) {
      if (defaultName.matcher(outer.getUniqueName()).matches()) {
        return outer;
      }
    }
    // ParDo wraps a DoFn with one output in a composite, and MapElements wraps that again.
    int beamsOwn = (leaf.getOutputsCount() == 1 ? 1 : 0) + (isDoFn ? 0 : 1);
    return around.size() > beamsOwn ? outermost(leaf) : null;
  }

  boolean isInCombine(RunnerApi.PTransform step) {
    return outwards(step)
        .anyMatch(
            outer ->
                outer.getUniqueName().endsWith("Combine.GroupedValues")
                    || outer
                        .getSpec()
                        .getUrn()
                        .equals(PTransformTranslation.COMBINE_GROUPED_VALUES_TRANSFORM_URN));
  }

  /** Returns the combines with {@code withHotKeyFanout} that the step is part of, or holds. */
  List<RunnerApi.PTransform> splitCombines(RunnerApi.PTransform step) {
    Optional<RunnerApi.PTransform> around = outwards(step).filter(this::isSplit).findFirst();
    if (around.isPresent()) {
      return List.of(around.get());
    }
    String name = step.getUniqueName();
    return byName.subMap(name + '/', name + (char) ('/' + 1)).values().stream()
        .filter(this::isSplit)
        .toList();
  }

  private boolean isSplit(RunnerApi.PTransform step) {
    return byName.containsKey(step.getUniqueName() + "/PreCombineHot");
  }

  /** Returns whether the leaf's workers get at least what the hint asks for. */
  boolean hasHint(RunnerApi.PTransform leaf, Setting hint) {
    Map<String, String> hints = new HashMap<>();
    components
        .getEnvironmentsOrThrow(leaf.getEnvironmentId())
        .getResourceHintsMap()
        .forEach(
            (urn, value) ->
                hints.put(requireNonNullElse(Hints.usualName(urn), urn), value.toStringUtf8()));
    String value = hints.get(hint.key().entry());
    if (value == null || hint.key().equals(Keys.ACCELERATOR)) {
      return hint.value().equals(value);
    }
    return hint.key().equals(Keys.MIN_RAM)
        ? Double.parseDouble(value) / 1e9 >= Memory.gigabytes(hint.value())
        : Integer.parseInt(value) >= hint.intValue();
  }

  static Map<String, String> displayData(RunnerApi.PTransform step) {
    Map<String, String> shown = new HashMap<>();
    for (RunnerApi.DisplayData item : step.getDisplayDataList()) {
      try {
        RunnerApi.LabelledPayload value = RunnerApi.LabelledPayload.parseFrom(item.getPayload());
        shown.put(
            value.getKey(),
            value.hasBoolValue()
                ? String.valueOf(value.getBoolValue())
                : value.hasIntValue()
                    ? String.valueOf(value.getIntValue())
                    : value.getStringValue());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shown;
  }

  /** Returns the configuration that Beam attaches to the connectors that it can upgrade. */
  static @Nullable Row configuration(RunnerApi.PTransform step) {
    if (!step.containsAnnotations("config_row")) {
      return null;
    }
    try {
      SchemaApi.Schema schema =
          SchemaApi.Schema.parseFrom(step.getAnnotationsOrThrow("config_row_schema"));
      return CoderUtils.decodeFromByteArray(
          RowCoder.of(SchemaTranslation.schemaFromProto(schema)),
          step.getAnnotationsOrThrow("config_row").toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean isStateful(RunnerApi.PTransform step) {
    RunnerApi.ParDoPayload parDo = parDo(step);
    return parDo != null && parDo.getStateSpecsCount() + parDo.getTimerFamilySpecsCount() > 0;
  }

  /** Returns a copy of the step's DoFn, if it has one that is written in Java. */
  static @Nullable DoFn<?, ?> doFn(RunnerApi.PTransform step) {
    RunnerApi.ParDoPayload parDo = parDo(step);
    if (parDo == null || !parDo.getDoFn().getUrn().equals(ParDoTranslation.CUSTOM_JAVA_DO_FN_URN)) {
      return null;
    }
    try {
      return ParDoTranslation.doFnWithExecutionInformationFromProto(parDo.getDoFn()).getDoFn();
    } catch (RuntimeException onlyOnWorkers) {
      return null; // An expansion service's classes are not on the launcher's class path.
    }
  }

  private static RunnerApi.@Nullable ParDoPayload parDo(RunnerApi.PTransform step) {
    try {
      return step.getSpec().getUrn().equals(PTransformTranslation.PAR_DO_TRANSFORM_URN)
          ? RunnerApi.ParDoPayload.parseFrom(step.getSpec().getPayload())
          : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
