package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.WriteFiles;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;

/**
 * The steps that Beam builds afresh for a job without Runner v2, losing what was wired into them.
 */
final class RunnerV1 {
  private static final List<Class<?>> REBUILT_IN_BATCH =
      List.of(
          Combine.GloballyAsSingletonView.class,
          View.AsIterable.class,
          View.AsList.class,
          View.AsMap.class,
          View.AsMultimap.class);

  private static final List<Class<?>> REBUILT_IN_STREAMING =
      List.of(Create.Values.class, Read.Bounded.class, Read.Unbounded.class, WriteFiles.class);

  private RunnerV1() {}

  /** Returns a fact for each replacement and each step's hints that would be lost. */
  static List<GraphFact> losses(Steps steps, List<Replacement> replacements) {
    List<GraphFact> facts = new ArrayList<>();
    for (Replacement replacement : replacements) {
      for (Step outer = replacement.step().parent; outer != null; outer = outer.parent) {
        if (outer.isAny(REBUILT_IN_BATCH)) {
          facts.add(
              outer.fact(GraphFact.Kind.REBUILT_IN_BATCH_ON_V1, List.of(), replacement.cause()));
        } else if (outer.isAny(REBUILT_IN_STREAMING)) {
          facts.add(
              outer.fact(
                  GraphFact.Kind.REBUILT_IN_STREAMING_ON_V1, List.of(), replacement.cause()));
        }
      }
    }
    Set<String> reported = new HashSet<>();
    for (Step step : steps.all) {
      for (ClassIntent mark : step.marks) {
        List<Setting> hints = DeclaredHints.of(mark.declared());
        if (!hints.isEmpty() && dropsHints(step) && reported.add(mark.owner().name())) {
          facts.add(
              step.fact(GraphFact.Kind.HINTS_DROPPED_ON_V1, List.of(), hints.get(0).origin()));
        }
      }
    }
    return facts;
  }

  /** Returns whether the job, as it will run, loses a replacement of this step. */
  static boolean losesReplacement(ResolvedJob job, Step step) {
    List<Class<?>> rebuilt = job.streaming() == null ? REBUILT_IN_BATCH : REBUILT_IN_STREAMING;
    return job.runnerV2On() == null
        && step.parent != null
        && step.parent.isWithin(outer -> outer.isAny(rebuilt));
  }

  /** Returns whether the job, as it will run, loses the hints of this step's class. */
  static boolean losesHints(ResolvedJob job, Step step) {
    return job.runnerV2Off() != null && dropsHints(step);
  }

  /** A rebuilt step takes its hints only from the steps around it. */
  private static boolean dropsHints(Step step) {
    return step.isAny(List.of(ParDo.SingleOutput.class, Combine.GroupedValues.class))
        || step.isAny(REBUILT_IN_BATCH)
        || step.isStateful()
        || (step.transform() instanceof ParDo.MultiOutput<?, ?> parDo
            && DoFnSignatures.isSplittable(parDo.getFn()));
  }
}
