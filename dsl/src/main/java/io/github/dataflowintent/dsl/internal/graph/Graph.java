package io.github.dataflowintent.dsl.internal.graph;

import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.plan.GraphPlan;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.WiringRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** A finished pipeline's graph, with the wiring that declared intent asks for. */
public final class Graph {
  private final Pipeline pipeline;
  private final Steps steps;
  private final List<GraphFact> facts = new ArrayList<>();
  private final List<ClassIntent> stepClasses;
  private final List<Replacement> replacements;
  private final List<String> unchanged;
  private final Set<PCollection<?>> redistributed;
  private Steps wired;

  private Graph(Pipeline pipeline, JobInputs job) {
    this.pipeline = pipeline;
    this.steps = new Steps(pipeline);
    this.wired = steps;
    Marks marks = Marks.find(steps);
    this.stepClasses = steps.all.stream().flatMap(step -> step.marks.stream()).toList();
    FanOut fanOut = new FanOut(steps, job.intent(), facts);
    HotKeyFanout hotKeys = new HotKeyFanout(steps, job.intent(), facts);
    this.replacements =
        Stream.concat(fanOut.replacements().stream(), hotKeys.replacements().stream()).toList();
    this.unchanged =
        Stream.concat(fanOut.unchanged().stream(), hotKeys.unchanged().stream())
            .distinct()
            .toList();
    facts.addAll(RunnerV1.losses(steps, replacements));
    this.redistributed = fanOut.redistributed();
    Stages stages = new Stages(steps, new StepHints(steps, pipeline), redistributed);
    facts.addAll(Shapes.find(steps, redistributed));
    facts.addAll(stages.fusedHints());
    facts.addAll(stages.hintsOfLimitedSteps());
    marks.unapplied(job.inheritingOnly(List.of()).steps()).stream()
        // A lambda may capture the pipeline class itself.
        .filter(step -> !step.equals(job.pipeline()))
        .forEach(this::addUnapplied);
  }

  /** Reads the graph without changing it. Beam fixes every coder at this point. */
  public static Graph read(Pipeline pipeline, JobInputs job) {
    return new Graph(pipeline, job);
  }

  /**
   * Does what {@code Pipeline.create} does and its constructor does not; without it no {@code
   * gs://} path works.
   */
  public static void registerFileSystems(PipelineOptions options) {
    FileSystems.setDefaultPipelineOptions(options);
  }

  private void addUnapplied(ClassIntent step) {
    facts.add(
        new GraphFact(
            GraphFact.Kind.STEP_NOT_APPLIED,
            step.owner().simpleName(),
            List.of(),
            step.declared().all().get(0).origin(),
            List.of(step.owner().name())));
  }

  public List<ClassIntent> stepClasses() {
    return stepClasses;
  }

  public List<GraphFact> facts() {
    return List.copyOf(facts);
  }

  /**
   * Changes the graph, and confirms each change.
   *
   * @throws RefusedException if one did not take
   */
  public void wire() {
    if (!replacements.isEmpty()) {
      UsedNames.preserve(pipeline, this::replace);
      wired = new Steps(pipeline);
      Set<PTransform<?, ?>> present = Collections.newSetFromMap(new IdentityHashMap<>());
      wired.all.forEach(step -> present.add(step.transform()));
      for (Replacement replacement : replacements) {
        if (!present.contains(replacement.transform())) {
          throw unwirable(
              replacement.cause()
                  + " cannot be applied to \""
                  + replacement.step().name()
                  + "\", which is inside another step that is rewired.");
        }
      }
    }
    // Hints come second, so that an inserted shuffle does not inherit them.
    if (stepClasses.stream().anyMatch(step -> !DeclaredHints.of(step.declared()).isEmpty())) {
      if (!replacements.isEmpty()) {
        Marks.find(wired); // Replacing made new steps, which have no marks yet.
      }
      new StepHints(wired, pipeline).apply();
    }
  }

  private void replace() {
    List<Replacement> started = new ArrayList<>();
    try {
      pipeline.replaceAll(List.of(Replacement.override(replacements, started::add)));
    } catch (RuntimeException e) {
      if (started.isEmpty()) {
        throw e;
      }
      Replacement failed = started.get(started.size() - 1);
      RefusedException failure =
          unwirable(
              failed.cause()
                  + " cannot be applied to \""
                  + failed.step().name()
                  + "\": "
                  + e.getMessage());
      failure.initCause(e);
      throw failure;
    }
  }

  private static RefusedException unwirable(String problem) {
    return WiringRules.UNWIRABLE.failure(
        problem,
        "Remove the declaration, and write .apply(Redistribute.arbitrarily()) after the step, or"
            + " .withHotKeyFanout(n) on its Combine.perKey.");
  }

  /** Describes the graph that the job gets. Renames are known once it is wired. */
  public GraphPlan plan(ResolvedJob job) {
    boolean onRunnerV2 = job.runnerV2On() != null;
    Set<PCollection<?>> shuffled = new HashSet<>(redistributed);

    Map<String, Step> wiredByName = new HashMap<>();
    wired.all.forEach(step -> wiredByName.put(step.name(), step));
    List<String> insertions = new ArrayList<>();
    List<String> renames = new ArrayList<>();
    for (Replacement replacement : replacements) {
      Step before = replacement.step();
      if (RunnerV1.losesReplacement(job, before)) {
        before.outputs().forEach(shuffled::remove);
        continue;
      }
      insertions.add(
          replacement.description() + " \"" + before.name() + "\", for " + replacement.cause());
      Step after = wiredByName.get(before.name());
      if (after == null || after.transform() != replacement.transform()) {
        continue;
      }
      boolean partsMoved =
          before.children.isEmpty()
              || !before.withDescendants().stream()
                  .map(Step::name)
                  .allMatch(wiredByName::containsKey);
      String parts =
          after.children.stream()
              .filter(part -> !Redistributed.inserted(part))
              .map(part -> "\"" + part.name() + "\"")
              .collect(joining(", "));
      if (partsMoved) {
        renames.add("\"" + before.name() + "\" becomes " + parts);
      } else if (!onRunnerV2 && before.transform() instanceof ParDo.SingleOutput) {
        renames.add(
            "\"" + before.name() + "\" becomes " + parts + ", unless the job runs on Runner v2");
      }
    }
    StepHints hints = new StepHints(steps, pipeline, step -> RunnerV1.losesHints(job, step));
    return new GraphPlan(
        new Stages(steps, hints, shuffled).describe(), insertions, unchanged, renames);
  }
}
