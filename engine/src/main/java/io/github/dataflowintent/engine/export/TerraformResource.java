package io.github.dataflowintent.engine.export;

import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.rules.BuildRules;
import io.github.dataflowintent.engine.rules.DeploymentRules;

/** Writes a {@code google_dataflow_flex_template_job} in Terraform's JSON syntax. */
public final class TerraformResource {
  private TerraformResource() {}

  public static String of(TemplateLaunch launch) {
    if (launch.updates()) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          "Terraform has no update setting. It updates a streaming job when its resource changes.",
          "Leave out --update and .update() for this export.");
    }
    DeploymentRules.requireFitForTerraform(launch.job());
    JsonObject job = Json.under("provider", Json.tree("google-beta"));
    FieldValues.of(launch, LaunchFormat.TERRAFORM_FLEX, Keys.UPDATE).asMap().forEach(job::add);
    if (launch.job().batch() == null) {
      // Changing a worker count replaces the job, and by default that cancels it with its data in
      // flight.
      job.addProperty("on_delete", "drain");
    }
    JsonObject resource =
        Json.under(
            "resource",
            Json.under(
                "google_dataflow_flex_template_job",
                Json.under(launch.jobName().replace('-', '_'), job)));
    // Terraform reads every JSON string as a template. JSON's own syntax has no such pair.
    return Json.document(resource).replace("${", "$${").replace("%{", "%%{");
  }
}
