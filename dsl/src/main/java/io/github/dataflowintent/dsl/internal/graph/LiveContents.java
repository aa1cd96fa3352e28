package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.baseline.Contents;
import io.github.dataflowintent.engine.baseline.Encoding;
import io.github.dataflowintent.engine.baseline.Holding;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.util.ReleaseInfo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/** Reads what the steps of a live graph hold. */
final class LiveContents implements Contents {
  // The connectors are no dependency of ours.
  private static final String PUBSUB_SOURCE =
      "org.apache.beam.sdk.io.gcp.pubsub.PubsubUnboundedSource";
  private static final String PUBSUB_SINK = "org.apache.beam.sdk.io.gcp.pubsub.PubsubUnboundedSink";
  private static final String KAFKA_READ = "org.apache.beam.sdk.io.kafka.KafkaIO$Read";

  private final Graph graph;
  private final Map<Step, Application> nodes;
  private final Pipeline pipeline;
  private final Set<String> sharedNames;
  private final Encodings encodings = new Encodings();

  LiveContents(Graph graph, Map<Step, Application> nodes, Pipeline pipeline) {
    this.graph = graph;
    this.nodes = nodes;
    this.pipeline = pipeline;
    this.sharedNames = UsedNames.shared(pipeline, graph.steps().size());
  }

  @Override
  public Graph graph() {
    return graph;
  }

  @Override
  public String beamVersion() {
    return ReleaseInfo.getReleaseInfo().getVersion();
  }

  @Override
  public @Nullable String sharedName(Step step) {
    String name = step.name();
    while (!sharedNames.contains(name)) {
      if (sharedNames.isEmpty()
          || name.isEmpty()
          || !Character.isDigit(name.charAt(name.length() - 1))) {
        return null;
      }
      name = name.substring(0, name.length() - 1);
    }
    return name;
  }

  @Override
  public @Nullable Holding holding(Step step, boolean runnerV2) {
    return switch (step.operation()) {
      case DO_FN ->
          step.isStateful()
              ? stateful(step)
              : step.has(Step.Trait.SPLITTABLE) ? splittable(step) : null;
      case GROUP_BY_KEY -> grouping(step);
      case REDISTRIBUTE, REDISTRIBUTE_BY_KEY -> plain(Holding.Kind.SHUFFLE, input(step));
      case BATCH, BATCH_WITH_SHARDED_KEY -> plain(Holding.Kind.BATCHES, input(step));
      case SOURCE -> plain(Holding.Kind.SOURCE, output(step, 0));
      case SINGLETON_VIEW, COLLECTION_VIEW, COMBINE_TO_VIEW ->
          step.parent() != null && step.parent().isInView()
              ? null
              : plain(Holding.Kind.VIEW, output(step, 0));
      // Runner v1 may build a file sink afresh, with other parts.
      case WRITE_FILES -> runnerV2 ? null : plain(Holding.Kind.SINK, input(step));
      default -> step.has(Step.Trait.CONNECTOR) ? connector(step, runnerV2) : null;
    };
  }

  private @Nullable Holding connector(Step step, boolean runnerV2) {
    Class<?> type = node(step).transform.getClass();
    if (!runnerV2 && type.getSuperclass().getName().equals(KAFKA_READ)) {
      // Runner v1 builds the read afresh, and under other names if it redistributes.
      boolean shuffles =
          graph.within(step).stream()
              .anyMatch(
                  part ->
                      part.is(Operation.REDISTRIBUTE) || part.is(Operation.REDISTRIBUTE_BY_KEY));
      return plain(shuffles ? Holding.Kind.SHUFFLE : Holding.Kind.SOURCE, output(step, 0));
    }
    return switch (type.getName()) {
      case PUBSUB_SOURCE -> plain(Holding.Kind.SOURCE, output(step, 0));
      case PUBSUB_SINK -> plain(Holding.Kind.SINK, input(step));
      default -> null;
    };
  }

  @Override
  public Holding redistributed(Step step, int position) {
    return plain(Holding.Kind.SHUFFLE, output(step, position));
  }

  @Override
  public Holding limited(Step step) {
    return combining(
        encodings.of(Lanes.groupingCoder(input(step))), null, Lanes.groupingWindows(input(step)));
  }

  /**
   * Mirrors {@code Combine.PerKeyWithHotKeyFanout}, which cannot be expanded without a pipeline.
   */
  @Override
  public Map<String, Holding> fannedOut(Step combine) {
    PCollection<?> input = input(combine);
    KvCoder<?, ?> pairs = (KvCoder<?, ?>) input.getCoder();
    Encoding accumulator = requireNonNull(accumulator(combine));
    Encoding hot =
        encodings.of(
            KvCoder.of(KvCoder.of(pairs.getKeyCoder(), VarIntCoder.of()), pairs.getValueCoder()));
    Encoding either =
        Encoding.of("InputOrAccumCoder", encodings.of(pairs.getValueCoder()), accumulator);
    WindowingStrategy<?, ?> windows = input.getWindowingStrategy();
    return Map.of(
        "PreCombineHot/GroupByKey",
            combining(
                hot,
                accumulator,
                windows.withMode(WindowingStrategy.AccumulationMode.DISCARDING_FIRED_PANES)),
        "PostCombine/GroupByKey",
            combining(
                Encoding.of("KvCoder", encodings.of(pairs.getKeyCoder()), either),
                accumulator,
                windows));
  }

  private Holding grouping(Step step) {
    PCollection<?> input = input(step);
    Step parent = step.parent();
    return combining(
        encodings.of(input.getCoder()),
        parent != null && parent.is(Operation.COMBINE_PER_KEY) ? accumulator(parent) : null,
        input.getWindowingStrategy());
  }

  private Holding combining(
      Encoding coder, @Nullable Encoding accumulator, WindowingStrategy<?, ?> windows) {
    return new Holding(
        Holding.Kind.GROUPING, coder, accumulator, encodings.of(windows), Map.of(), Map.of());
  }

  private @Nullable Encoding accumulator(Step combine) {
    Combine.PerKey<?, ?, ?> transform = (Combine.PerKey<?, ?, ?>) node(combine).transform;
    Coder<?> values = ((KvCoder<?, ?>) input(combine).getCoder()).getValueCoder();
    try {
      return encodings.of(
          transform.getFn().getAccumulatorCoder(pipeline.getCoderRegistry(), Casts.coder(values)));
    } catch (CannotProvideCoderException forTheRunnerToReport) {
      return null;
    }
  }

  private Holding stateful(Step step) {
    DoFn<?, ?> fn = doFn(step);
    DoFnSignature signature = DoFnSignatures.signatureForDoFn(fn);
    Map<String, Encoding> state = new HashMap<>();
    signature
        .stateDeclarations()
        .forEach(
            (id, cell) ->
                state.put(
                    id,
                    DoFnSignatures.getStateSpecOrThrow(cell, fn).match(new StateKinds(encodings))));
    Map<String, String> timers = new HashMap<>();
    signature
        .timerDeclarations()
        .forEach(
            (id, timer) ->
                timers.put(
                    id.replaceFirst("^" + DoFnSignature.TimerDeclaration.PREFIX, ""),
                    DoFnSignatures.getTimerSpecOrThrow(timer, fn).getTimeDomain().name()));
    signature
        .timerFamilyDeclarations()
        .forEach(
            (id, family) ->
                timers.put(
                    id.replaceFirst("^" + DoFnSignature.TimerFamilyDeclaration.PREFIX, "")
                        + " (family)",
                    DoFnSignatures.getTimerFamilySpecOrThrow(family, fn).getTimeDomain().name()));
    return holding(Holding.Kind.KEYED_STATE, input(step), state, timers);
  }

  private Holding splittable(Step step) {
    Coder<?> restriction =
        DoFnInvokers.invokerFor(doFn(step)).invokeGetRestrictionCoder(pipeline.getCoderRegistry());
    return holding(
        Holding.Kind.SPLITTABLE,
        input(step),
        Map.of("restriction", encodings.of(restriction)),
        Map.of());
  }

  private Holding plain(Holding.Kind kind, PCollection<?> held) {
    return holding(kind, held, Map.of(), Map.of());
  }

  private Holding holding(
      Holding.Kind kind,
      PCollection<?> held,
      Map<String, Encoding> state,
      Map<String, String> timers) {
    return new Holding(
        kind,
        encodings.of(held.getCoder()),
        null,
        encodings.of(held.getWindowingStrategy()),
        state,
        timers);
  }

  private Application node(Step step) {
    return requireNonNull(nodes.get(step));
  }

  private DoFn<?, ?> doFn(Step step) {
    return ((ParDo.MultiOutput<?, ?>) node(step).transform).getFn();
  }

  private PCollection<?> input(Step step) {
    return node(step).inputs(false).get(0);
  }

  private PCollection<?> output(Step step, int position) {
    return List.copyOf(node(step).node.getOutputs().values()).get(position);
  }
}
