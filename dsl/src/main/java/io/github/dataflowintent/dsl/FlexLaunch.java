package io.github.dataflowintent.dsl;

import io.github.dataflowintent.engine.export.GcloudCommand;
import io.github.dataflowintent.engine.export.LaunchRequest;
import io.github.dataflowintent.engine.export.TemplateLaunch;
import io.github.dataflowintent.engine.export.TerraformResource;

/**
 * A checked job as the launch of a Flex Template, in the form that each tool takes. Every form
 * holds each setting once, and holds the values of your own options, so treat it as you would them.
 */
public final class FlexLaunch {
  private final TemplateLaunch launch;

  FlexLaunch(TemplateLaunch launch) {
    this.launch = launch;
  }

  /** Returns the {@code gcloud dataflow flex-template run} command, quoted for a POSIX shell. */
  public String gcloudCommand() {
    return Api.call(() -> GcloudCommand.of(launch));
  }

  /** Returns a {@code .tf.json} file with one {@code google_dataflow_flex_template_job}. */
  public String terraformJson() {
    return Api.call(() -> TerraformResource.of(launch));
  }

  /**
   * Returns the JSON body of a {@code flexTemplates.launch} request, which Airflow's operator also
   * takes. The project and the region belong in the request's URL, and are not in it.
   */
  public String requestBody() {
    return LaunchRequest.of(launch);
  }
}
