package io.github.dataflowintent.dsl.testing;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** Reads plans as data. */
public final class Plans {
  private Plans() {}

  /**
   * Returns the plan of a graph for Dataflow. It has no advice on the worker cap or on the age of
   * Beam.
   */
  public static Plan of(DataflowJob job, Consumer<Pipeline> graph) {
    IntentPipeline pipeline =
        IntentPipeline.create(
            job.allow("beam-deprecated").args(OfflineDataflow.flags("--maxNumWorkers=10")).build());
    graph.accept(pipeline);
    return pipeline.plan();
  }

  /** Returns each finding as its severity, its id and its step. */
  public static List<String> grades(Plan plan) {
    return plan.report().findings().stream()
        .map(
            finding ->
                finding.severity()
                    + " "
                    + finding.rule()
                    + (finding.step() == null ? "" : " " + finding.step()))
        .toList();
  }

  public static List<String> rules(Plan plan) {
    return plan.report().findings().stream().map(Finding::rule).toList();
  }

  public static JsonObject json(Plan plan) {
    return JsonParser.parseString(plan.toJson()).getAsJsonObject();
  }

  /** Returns one of the lists of the plan's graph. */
  public static List<JsonObject> graph(Plan plan, String list) {
    return json(plan).getAsJsonObject("graph").getAsJsonArray(list).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  /** Returns the steps in the list {@code inserted} or {@code notNeeded}. */
  public static List<String> wiredSteps(Plan plan, String list) {
    return graph(plan, list).stream().map(entry -> entry.get("step").getAsString()).toList();
  }

  /**
   * Runs a pipeline that has {@code --explain}, without the noise, and returns its result's state.
   */
  public static PipelineResult.State explain(Pipeline pipeline) {
    AtomicReference<PipelineResult> result = new AtomicReference<>();
    Console.of(() -> result.set(pipeline.run()));
    return result.get().getState();
  }
}
