package io.github.dataflowintent.dsl.testing;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.engine.read.Json;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes plans in the shape that Terraform gives them. The real one is run among the real clients.
 */
public final class TerraformPlans {
  public static final String CLASSIC = "google_dataflow_job";
  public static final String FLEX = "google_dataflow_flex_template_job";

  private TerraformPlans() {}

  /**
   * Returns a resource's change. Its JSON may have single quotes.
   *
   * @param after the planned values
   * @param more other members of the change, such as {@code after_unknown}
   */
  public static JsonObject resource(String type, String name, String after, String more) {
    JsonObject change =
        JsonParser.parseString(
                "{actions: ['create'], after: {"
                    + after
                    + "}"
                    + (more.isEmpty() ? "" : ", " + more)
                    + "}")
            .getAsJsonObject();
    JsonObject resource = Json.under("change", change);
    resource.addProperty("address", type + "." + name);
    resource.addProperty("mode", "managed");
    resource.addProperty("type", type);
    return resource;
  }

  /** Returns a plan without its configuration, so that every planned value counts as written. */
  public static JsonObject of(List<JsonObject> resources) {
    JsonObject plan = Json.under("resource_changes", Json.tree(resources));
    plan.addProperty("format_version", "1.2");
    return plan;
  }

  /**
   * Returns a plan of so many valid jobs, each with a value that is unknown and one that is
   * sensitive.
   */
  public static JsonObject fleet(int jobs) {
    return of(
        IntStream.range(0, jobs)
            .mapToObj(
                i ->
                    resource(
                        CLASSIC,
                        "job[%d]".formatted(i),
                        "name: 'job-%d', region: 'us-central1', max_workers: 30, machine_type: 'n2-standard-4', labels: {team: 'data'}, parameters: {password: 'secret'}"
                            .formatted(i),
                        "after_unknown: {subnetwork: true}, after_sensitive: {parameters:"
                            + " {password: true}}"))
            .toList());
  }
}
