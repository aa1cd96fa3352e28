package io.github.dataflowintent.engine.plan;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.graph.Detail;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.wiring.Needless;
import io.github.dataflowintent.engine.wiring.Rename;
import io.github.dataflowintent.engine.wiring.Rewrite;
import io.github.dataflowintent.engine.wiring.Stage;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes a plan for programs. Members may be added; any other change takes a new version. */
public final class PlanJson {
  private static final int FORMAT_VERSION = 1;

  private PlanJson() {}

  public static String of(JobPlan plan) {
    JsonObject root = new JsonObject();
    root.addProperty("formatVersion", FORMAT_VERSION);
    root.addProperty("name", plan.name());
    root.addProperty("mode", plan.kind().name());
    FindingsJson.addTo(root, plan.findings());
    root.addProperty("update", plan.update() == null ? null : plan.update().name());
    root.add("settings", array(plan.settings(), PlanJson::setting));
    root.add("size", size(plan.size()));
    root.add("cost", CostJson.of(plan.cost()));
    root.add("graph", plan.graph() == null ? null : graph(plan.graph()));
    return Json.document(root);
  }

  private static JsonObject setting(JobPlan.Row row) {
    JsonObject json = value(row.value());
    json.addProperty("reason", row.reason());
    json.add("overrode", array(row.overrode(), PlanJson::value));
    return json;
  }

  private static JsonObject value(JobPlan.Value value) {
    JsonObject json = new JsonObject();
    json.addProperty("flag", value.flag());
    json.addProperty("from", value.origin());
    return json;
  }

  private static JsonObject size(Size size) {
    JsonObject json = new JsonObject();
    json.addProperty("maxWorkers", size.capacity().workers());
    json.addProperty("cpuPerWorker", size.capacity().cpu());
    json.addProperty("ramGbPerWorker", size.capacity().ramGb());
    json.addProperty("fromHints", size.hinted());
    return json;
  }

  private static JsonObject graph(GraphPlan plan) {
    JsonObject json = new JsonObject();
    json.add("steps", array(plan.graph().appliedByUser(), step -> step(step, plan.graph())));
    json.add("stages", array(plan.stages(), PlanJson::stage));
    json.add("inserted", array(plan.insertions(), rewrite -> insertion(rewrite, plan)));
    json.add("notNeeded", array(plan.needless(), PlanJson::needless));
    json.add("renamed", array(plan.renames(), PlanJson::rename));
    json.add("transformNameMapping", Json.tree(plan.mapping().entries()));
    return json;
  }

  private static JsonObject step(Step step, Graph graph) {
    JsonObject json = new JsonObject();
    json.addProperty("name", step.name());
    json.addProperty("parent", step.parent() == null ? null : step.parent().name());
    // The parts of the user's composites have entries of their own.
    List<Step> parts = step.has(Step.Trait.USERS_OWN) ? List.of() : graph.within(step);
    json.add(
        "state",
        Json.tree(
            parts.stream()
                .flatMap(
                    part ->
                        part.detail() instanceof Detail.State state
                            ? Stream.concat(state.cells().stream(), state.timers().stream())
                            : Stream.empty())
                .distinct()
                .toList()));
    json.add("outputs", array(step.outputs(), PlanJson::edge));
    return json;
  }

  private static JsonObject edge(Edge edge) {
    JsonObject json = new JsonObject();
    json.addProperty("bounded", edge.bounded());
    json.addProperty("coder", edge.coder());
    json.addProperty("windows", requireNonNull(edge.windowing()).function());
    return json;
  }

  private static JsonObject stage(ShownStage stage) {
    JsonObject json = new JsonObject();
    json.addProperty("number", stage.number());
    json.add("inputs", array(stage.feeds(), PlanJson::feed));
    json.add("hints", Json.tree(stage.hints()));
    json.add("steps", Json.tree(stage.steps().stream().map(Step::name).toList()));
    return json;
  }

  private static JsonObject feed(Stage.Feed feed) {
    JsonObject json = new JsonObject();
    json.addProperty("stage", feed.from());
    json.addProperty("via", feed.link().name());
    return json;
  }

  private static JsonObject insertion(Rewrite rewrite, GraphPlan plan) {
    JsonObject json = wiring(rewrite.step(), rewrite.cause());
    json.addProperty(
        "kind",
        rewrite instanceof Rewrite.SplitKeys
            ? "HOT_KEY_FANOUT"
            : rewrite instanceof Rewrite.Limit ? "LIMIT" : "REDISTRIBUTE");
    json.addProperty("fanout", rewrite instanceof Rewrite.SplitKeys split ? split.fanout() : null);
    if (rewrite instanceof Rewrite.Limit limit) {
      json.addProperty("keys", limit.keys());
      json.add("narrows", Json.tree(requireNonNull(plan.narrowed().get(limit))));
    }
    return json;
  }

  private static JsonObject needless(Needless needless) {
    JsonObject json = wiring(needless.step(), needless.cause());
    json.addProperty("reason", needless.reason());
    return json;
  }

  private static JsonObject wiring(Step step, Origin cause) {
    JsonObject json = new JsonObject();
    json.addProperty("step", step.name());
    json.addProperty("for", cause.toString());
    return json;
  }

  private static JsonObject rename(Rename rename) {
    JsonObject json = new JsonObject();
    json.addProperty("from", rename.from());
    json.add("to", Json.tree(rename.to()));
    json.addProperty("onlyWithoutRunnerV2", rename.onlyWithoutRunnerV2());
    return json;
  }

  static <T> JsonArray array(List<T> items, Function<T, JsonObject> write) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(write.apply(item)));
    return array;
  }
}
