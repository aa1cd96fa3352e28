package io.github.dataflowintent.engine.export;

import io.github.dataflowintent.engine.model.Keys;
import java.util.function.UnaryOperator;

/** Writes the body of the REST API's {@code flexTemplates.launch}. */
public final class LaunchRequest {
  private LaunchRequest() {}

  public static String of(TemplateLaunch launch) {
    Unwritten settings = new Unwritten(launch);
    settings.drop(Keys.PROJECT, Keys.REGION); // They are part of the URL.

    Fields parameter = new Fields(UnaryOperator.identity());
    parameter.text("jobName", launch.jobName());
    parameter.text("containerSpecGcsPath", launch.templateFile());
    parameter.yesOrNo("update", settings.take(Keys.UPDATE));
    parameter.map("transformNameMappings", settings.takeRenames());
    parameter.map("parameters", launch.parameters());

    Fields environment = new Fields(UnaryOperator.identity());
    environment.text("launcherMachineType", launch.launcherMachineType());
    environment.number("numWorkers", settings.take(Keys.NUM_WORKERS));
    environment.number("maxWorkers", settings.take(Keys.MAX_WORKERS));
    environment.text("machineType", settings.take(Keys.MACHINE_TYPE));
    environment.number("diskSizeGb", settings.take(Keys.DISK_SIZE));
    environment.text("autoscalingAlgorithm", settings.takeAutoscaling());
    environment.text("sdkContainerImage", settings.take(Keys.CONTAINER_IMAGE));
    environment.text("workerZone", settings.takeZone());
    environment.text("workerRegion", settings.take(Keys.WORKER_REGION));
    environment.text("flexrsGoal", settings.takeFlexRsGoal().map(goal -> "FLEXRS_" + goal));
    environment.text("network", settings.take(Keys.NETWORK));
    environment.text("subnetwork", settings.take(Keys.SUBNETWORK));
    environment.text("ipConfiguration", settings.takeIpConfiguration());
    environment.text("serviceAccountEmail", settings.take(Keys.SERVICE_ACCOUNT));
    environment.text("kmsKeyName", settings.take(Keys.KMS_KEY));
    environment.text("tempLocation", settings.take(Keys.TEMP_LOCATION));
    environment.text("stagingLocation", settings.take(Keys.STAGING_LOCATION));
    environment.yesOrNo("enableStreamingEngine", settings.take(Keys.STREAMING_ENGINE));
    environment.list("additionalExperiments", settings.takeExperiments());
    environment.map("additionalUserLabels", settings.takeLabels());
    environment.list("additionalPipelineOptions", settings.takePipelineOptions());
    parameter.json.add("environment", environment.json);
    return parameter.under("launchParameter");
  }
}
