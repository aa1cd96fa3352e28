package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.dsl.internal.connector.Connectors;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step.Trait;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.util.CombineContextFactory;
import org.apache.beam.sdk.util.CombineFnUtil;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.util.construction.PTransformTranslation;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Reads the traits of live steps. Those that are dear to find are looked for only where intent
 * asks.
 */
final class Traits {
  private final Map<IntentKind, Set<String>> namedSteps = new EnumMap<>(IntentKind.class);

  Traits(Declarations pipeline) {
    for (Attribute<String> names : Attribute.STEP_NAMES) {
      namedSteps.put(
          names.intent(),
          pipeline.each(names).stream()
              .flatMap(name -> Stream.of(name.value(), name.value().strip()))
              .collect(toSet()));
    }
  }

  Set<Trait> of(Application node, String defaultName) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    for (Trait trait : Trait.values()) {
      if (has(node, defaultName, trait)) {
        traits.add(trait);
      }
    }
    return Collections.unmodifiableSet(traits);
  }

  private boolean has(Application node, String defaultName, Trait trait) {
    return switch (trait) {
      case PRIMITIVE -> node.primitive;
      case USERS_OWN -> node.usersOwn;
      case CONNECTOR -> Connectors.owns(node.transform.getClass());
      case DEFAULT_NAME -> node.isAppliedByUser() && hasDefaultName(node, defaultName);
      case SPLITTABLE ->
          node.transform instanceof ParDo.MultiOutput<?, ?> parDo
              && DoFnSignatures.isSplittable(parDo.getFn());
      case STABLE_INPUT ->
          node.transform instanceof ParDo.MultiOutput<?, ?> parDo
              && DoFnSignatures.signatureForDoFn(parDo.getFn())
                  .processElement()
                  .requiresStableInput();
      case REPLACEABLE -> isReplaceable(node);
      case NULL_ACCUMULATOR ->
          node.transform instanceof Combine.PerKey<?, ?, ?> combine
              && !isPartOfSplit(node)
              && isUnder(IntentKind.HOT_KEYS, node)
              && startsFromNull(combine.getFn());
    };
  }

  private static boolean isPartOfSplit(Application node) {
    return node.parent != null && node.parent.operation == Operation.COMBINE_WITH_FANOUT;
  }

  private boolean isUnder(IntentKind intent, @Nullable Application node) {
    return node != null
        && (requireNonNull(namedSteps.get(intent)).contains(node.name())
            || node.marks.stream().anyMatch(mark -> mark.declared().has(intent))
            || isUnder(intent, node.parent));
  }

  private static boolean hasDefaultName(Application node, String fallback) {
    String name = node.name();
    String given =
        node.parent == null
            ? name
            : name.substring(Math.min(name.length(), node.parent.name().length() + 1));
    // A composite that passes a name to its superclass has named itself.
    return given.startsWith(fallback)
        && given.substring(fallback.length()).chars().allMatch(Character::isDigit)
        && (!node.usersOwn || fallback.endsWith(node.transform.getClass().getSimpleName()));
  }

  private boolean isReplaceable(Application node) {
    if (node.usersOwn) {
      return false;
    }
    if (node.operation.isRewiredInPlace()
        || node.operation == Operation.DO_FN
        || node.operation == Operation.FLATTEN) {
      return true;
    }
    if (node.node.getOutputs().size() != 1 || !isUnder(IntentKind.HIGH_FAN_OUT, node)) {
      return false;
    }
    // Runners swap sources, and transforms with a URN, for their own, losing an insertion inside.
    int inputs = node.inputs(false).size();
    return inputs == 0
        ? takes(node.transform, PBegin.class)
        : inputs == 1
            && PTransformTranslation.urnForTransformOrNull(node.transform) != null
            && takes(node.transform, PCollection.class);
  }

  private static boolean takes(PTransform<?, ?> transform, Class<?> input) {
    return Arrays.stream(transform.getClass().getMethods())
        .anyMatch(
            method ->
                method.getName().equals("expand")
                    && !method.isBridge()
                    && method.getParameterTypes()[0].isAssignableFrom(input));
  }

  /** Beam's second stage takes a null accumulator for an input. */
  private static boolean startsFromNull(CombineFnBase.GlobalCombineFn<?, ?, ?> fn) {
    try {
      // A copy, because the call may fill a field that would then be sent to the workers.
      return CombineFnUtil.toFnWithContext(SerializableUtils.clone(fn))
              .createAccumulator(CombineContextFactory.nullContext())
          == null;
    } catch (RuntimeException | LinkageError needsAWorker) {
      return false;
    }
  }
}
