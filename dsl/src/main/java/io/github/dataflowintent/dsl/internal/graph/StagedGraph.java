package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Location;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.Annotations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.util.common.ReflectHelpers;
import org.jspecify.annotations.Nullable;

/**
 * What can be told from the graph that the Dataflow runner stages for a plain {@code Pipeline}. It
 * cannot be changed any more, so intent that would need wiring is reported.
 */
public final class StagedGraph {
  private final List<GraphFact> facts = new ArrayList<>();
  private final Map<String, ClassIntent> stepClasses = new LinkedHashMap<>();

  private StagedGraph() {}

  /** Assumes that every declared step is applied, for a run whose graph cannot be seen. */
  public static StagedGraph unseen(JobInputs job) {
    StagedGraph graph = new StagedGraph();
    wiring(job.intent()).forEach(declaration -> graph.addNotWired(declaration.origin()));
    job.steps().forEach(graph::addUnseen);
    return graph;
  }

  public static StagedGraph read(byte[] proto, JobInputs job) {
    StagedGraph graph = new StagedGraph();
    ProtoSteps steps = new ProtoSteps(proto);
    FunctionScanner scanner = FunctionScanner.create();
    for (RunnerApi.PTransform step : steps.all()) {
      graph.inspect(step, steps, scanner);
    }
    wiring(job.intent()).forEach(declaration -> graph.checkNamedSteps(declaration, steps));
    for (ClassIntent nested : job.steps()) {
      // A composite leaves no trace of its class, unless it has functions of its own.
      if (nested.owner().kind() == ClassKind.TRANSFORM
          && !graph.stepClasses.containsKey(nested.owner().name())) {
        graph.addUnseen(nested);
      }
    }
    return graph;
  }

  public List<ClassIntent> stepClasses() {
    return List.copyOf(stepClasses.values());
  }

  public List<GraphFact> facts() {
    return List.copyOf(facts);
  }

  private static List<Declaration> wiring(Declarations declared) {
    return declared.all().stream().filter(Declaration::rewires).toList();
  }

  private void addUnseen(ClassIntent step) {
    wiring(step.declared()).forEach(declaration -> addNotWired(declaration.origin()));
    DeclaredHints.of(step.declared()).forEach(hint -> addNotWired(hint.origin()));
  }

  private void addNotWired(Origin cause) {
    Location location = cause.location();
    facts.add(
        new GraphFact(
            GraphFact.Kind.NOT_WIRED,
            "",
            List.of("needs a change to the graph"),
            cause,
            location == null ? List.of() : List.of(location.owner())));
  }

  private void add(GraphFact.Kind kind, String step, List<String> details) {
    facts.add(
        new GraphFact(kind, step, details, Origin.of(Channel.CODE, "\"" + step + "\""), List.of()));
  }

  private void inspect(RunnerApi.PTransform step, ProtoSteps steps, FunctionScanner scanner) {
    if (step.getSubtransformsCount() == 0
        && steps.anyUnbounded(step.getOutputsMap().values())
        && !steps.anyUnbounded(step.getInputsMap().values())) {
      add(GraphFact.Kind.UNBOUNDED_SOURCE, steps.outermost(step).getUniqueName(), List.of());
    }
    if (ProtoSteps.isStateful(step)) {
      add(GraphFact.Kind.STATEFUL, steps.outermost(step).getUniqueName(), List.of());
    }
    for (RunnerApi.PTransform part : steps.children(step)) {
      inspectSink(step, part, steps);
    }
    DoFn<?, ?> fn = ProtoSteps.doFn(step);
    if (fn == null) {
      return;
    }
    for (Class<?> function : scanner.stepClassesIn(fn, false)) {
      // Anywhere but in a combine, a CombineFn is only held or called.
      if (steps.isInCombine(step)
          || !CombineFnBase.GlobalCombineFn.class.isAssignableFrom(function)) {
        checkMark(Annotations.of(function), step, step, steps);
      }
      checkHome(function.getEnclosingClass(), step, function == fn.getClass(), steps);
    }
    scanner.lambdaHomes.forEach(
        name -> checkHome(load(name), step, !ClassKind.isBeams(fn.getClass().getName()), steps));
  }

  /** A composite gives itself away by the functions that are written in it. */
  private void checkHome(
      @Nullable Class<?> home, RunnerApi.PTransform leaf, boolean isDoFn, ProtoSteps steps) {
    if (home == null
        || !PTransform.class.isAssignableFrom(home)
        || Annotations.of(home).isEmpty()) {
      return;
    }
    RunnerApi.PTransform composite = steps.compositeAround(leaf, home, isDoFn);
    if (composite != null) {
      checkMark(Annotations.of(home), composite, leaf, steps);
    }
  }

  private void inspectSink(RunnerApi.PTransform sink, RunnerApi.PTransform part, ProtoSteps steps) {
    GraphFact.Kind kind = BigQuerySink.kindOfPart(part.getUniqueName());
    Map<String, String> shown = kind == null ? Map.of() : ProtoSteps.displayData(sink);
    if (kind != null && shown.containsKey("writeDisposition")) {
      boolean failuresRead =
          steps.consumers(part).findAny().isPresent()
              || steps.named(part.getUniqueName() + BigQuerySink.ERROR_HANDLER) != null;

      add(
          kind,
          sink.getUniqueName(),
          BigQuerySink.traits(
              shown,
              BigQuerySink.hasOwnMethod(sink),
              steps.anyUnbounded(part.getInputsMap().values()),
              failuresRead));
    }
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, ReflectHelpers.findClassLoader());
    } catch (ClassNotFoundException e) {
      throw new LinkageError("Beam has just loaded " + name, e);
    }
  }

  /** Reports what the class asks for, unless the user has wired it by hand. */
  private void checkMark(
      ClassIntent mark, RunnerApi.PTransform step, RunnerApi.PTransform leaf, ProtoSteps steps) {
    if (mark.isEmpty()) {
      return;
    }
    stepClasses.put(mark.owner().name(), mark);

    for (Declaration declaration : wiring(mark.declared())) {
      if (!isWired(declaration, step, steps)) {
        addNotWired(declaration.origin());
      }
    }
    for (Setting hint : DeclaredHints.of(mark.declared())) {
      if (!steps.hasHint(leaf, hint)) {
        addNotWired(hint.origin());
      }
    }
  }

  private void checkNamedSteps(Declaration declaration, ProtoSteps steps) {
    Attribute<String> attribute =
        declaration.intent() == IntentKind.HOT_KEYS
            ? Attribute.HOT_KEY_STEPS
            : Attribute.FAN_OUT_STEPS;
    List<AttributeValue<String>> names = new Declarations(List.of(declaration)).each(attribute);
    if (names.isEmpty()) {
      addNotWired(declaration.origin());
    }
    for (AttributeValue<String> name : names) {
      RunnerApi.PTransform step = steps.named(name.value().strip());
      if (step == null ? !name.origin().isInherited() : !isWired(declaration, step, steps)) {
        addNotWired(name.origin());
      }
    }
  }

  private static boolean isWired(
      Declaration declaration, RunnerApi.PTransform step, ProtoSteps steps) {
    if (declaration.intent() != IntentKind.HOT_KEYS) {
      return steps.endsFusion(step);
    }
    Optional<Integer> fanout = HotKeyFanout.declaredFanout(declaration);
    List<RunnerApi.PTransform> combines = steps.splitCombines(step);
    return !combines.isEmpty()
        && combines.stream()
            .allMatch(
                combine ->
                    HotKeyFanout.agrees(fanout, ProtoSteps.displayData(combine).get("fanout")));
  }
}
