package io.github.dataflowintent.engine.export;

import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.rules.BuildRules;

/** Writes a {@code google_dataflow_flex_template_job} in Terraform's JSON syntax. */
public final class TerraformResource {
  private TerraformResource() {}

  public static String of(TemplateLaunch launch) {
    Unwritten settings = new Unwritten(launch);
    if (settings.take(Keys.UPDATE).filter("true"::equals).isPresent()) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          "Terraform has no update setting. It updates a streaming job when its resource changes.",
          "Leave out --update and .update() for this export.");
    }
    Fields job = new Fields(TerraformResource::literal);
    job.text("provider", "google-beta");
    job.text("name", launch.jobName());
    job.text("container_spec_gcs_path", launch.templateFile());
    job.text("project", settings.take(Keys.PROJECT));
    job.text("region", settings.take(Keys.REGION));
    job.text("launcher_machine_type", launch.launcherMachineType());
    job.number("num_workers", settings.take(Keys.NUM_WORKERS));
    job.number("max_workers", settings.take(Keys.MAX_WORKERS));
    job.text("machine_type", settings.take(Keys.MACHINE_TYPE));
    job.text("autoscaling_algorithm", settings.takeAutoscaling());
    job.text("sdk_container_image", settings.take(Keys.CONTAINER_IMAGE));
    job.text("network", settings.take(Keys.NETWORK));
    job.text("subnetwork", settings.take(Keys.SUBNETWORK));
    job.text("ip_configuration", settings.takeIpConfiguration());
    job.text("service_account_email", settings.take(Keys.SERVICE_ACCOUNT));
    job.text("kms_key_name", settings.take(Keys.KMS_KEY));
    job.text("temp_location", settings.take(Keys.TEMP_LOCATION));
    job.text("staging_location", settings.take(Keys.STAGING_LOCATION));
    job.yesOrNo("enable_streaming_engine", settings.take(Keys.STREAMING_ENGINE));
    job.map("transform_name_mapping", settings.takeRenames());
    job.list("additional_experiments", settings.takeExperiments());
    job.map("labels", settings.takeLabels());
    job.list("additional_pipeline_options", settings.takePipelineOptions());
    job.map("parameters", launch.parameters());
    return job.under(
        "resource", "google_dataflow_flex_template_job", launch.jobName().replace('-', '_'));
  }

  /** Terraform reads every JSON string as a template. */
  private static String literal(String text) {
    return text.replace("${", "$${").replace("%{", "%%{");
  }
}
