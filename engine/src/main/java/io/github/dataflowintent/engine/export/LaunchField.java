package io.github.dataflowintent.engine.export;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a Flex Template launch, and what each tool calls them. A dash means it has none.
 */
enum LaunchField {
  JOB_NAME(Keys.JOB_NAME, "-", "name", "jobName"),
  TEMPLATE_FILE(
      null, "template-file-gcs-location", "container_spec_gcs_path", "containerSpecGcsPath"),
  PROJECT(Keys.PROJECT, "project", "project", "-"),
  REGION(Keys.REGION, "region", "region", "-"),
  LAUNCHER(
      null, "launcher-machine-type", "launcher_machine_type", "environment.launcherMachineType"),
  NUM_WORKERS(Keys.NUM_WORKERS, "num-workers", "num_workers", "environment.numWorkers"),
  MAX_WORKERS(Keys.MAX_WORKERS, "max-workers", "max_workers", "environment.maxWorkers"),
  MACHINE_TYPE(Keys.MACHINE_TYPE, "worker-machine-type", "machine_type", "environment.machineType"),
  DISK_SIZE(Keys.DISK_SIZE, "-", "-", "environment.diskSizeGb"),
  AUTOSCALING(Keys.AUTOSCALING, "-", "autoscaling_algorithm", "environment.autoscalingAlgorithm"),
  CONTAINER_IMAGE(
      Keys.CONTAINER_IMAGE, "-", "sdk_container_image", "environment.sdkContainerImage"),
  WORKER_ZONE(Keys.WORKER_ZONE, "worker-zone", "-", "environment.workerZone"),
  WORKER_REGION(Keys.WORKER_REGION, "worker-region", "-", "environment.workerRegion"),
  FLEX_RS_GOAL(Keys.FLEX_RS_GOAL, "flexrs-goal", "-", "environment.flexrsGoal"),
  NETWORK(Keys.NETWORK, "network", "network", "environment.network"),
  SUBNETWORK(Keys.SUBNETWORK, "subnetwork", "subnetwork", "environment.subnetwork"),
  SERVICE_ACCOUNT(
      Keys.SERVICE_ACCOUNT,
      "service-account-email",
      "service_account_email",
      "environment.serviceAccountEmail"),
  KMS_KEY(Keys.KMS_KEY, "dataflow-kms-key", "kms_key_name", "environment.kmsKeyName"),
  TEMP_LOCATION(Keys.TEMP_LOCATION, "temp-location", "temp_location", "environment.tempLocation"),
  STAGING_LOCATION(
      Keys.STAGING_LOCATION, "staging-location", "staging_location", "environment.stagingLocation"),
  STREAMING_ENGINE(
      Keys.STREAMING_ENGINE,
      "enable-streaming-engine",
      "enable_streaming_engine",
      "environment.enableStreamingEngine"),
  PUBLIC_IPS(
      Keys.PUBLIC_IPS, "disable-public-ips", "ip_configuration", "environment.ipConfiguration"),
  UPDATE(Keys.UPDATE, "update", "-", "update"),
  RENAMES(
      Keys.NAME_MAPPING,
      "transform-name-mappings",
      "transform_name_mapping",
      "transformNameMappings"),
  EXPERIMENTS(
      null,
      "additional-experiments",
      "additional_experiments",
      "environment.additionalExperiments"),
  LABELS(null, "additional-user-labels", "labels", "environment.additionalUserLabels"),
  /** Every setting that no field above has taken. */
  PIPELINE_OPTIONS(
      null,
      "additional-pipeline-options",
      "additional_pipeline_options",
      "environment.additionalPipelineOptions"),
  PARAMETERS(null, "parameters", "parameters", "parameters");

  /** A way to launch a template. */
  enum Tool {
    GCLOUD,
    TERRAFORM,
    REST
  }

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
  private final @Nullable Key key;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<Tool, String> names;

  LaunchField(@Nullable Key key, String gcloud, String terraform, String rest) {
    this.key = key;
    this.names = Map.of(Tool.GCLOUD, gcloud, Tool.TERRAFORM, terraform, Tool.REST, rest);
  }

  /** Returns the one option of Beam's that the field sets, if there is one. */
  @Nullable Key key() {
    return key;
  }

  @Nullable String nameIn(Tool tool) {
    String name = requireNonNull(names.get(tool));
    return name.equals("-") ? null : name;
  }

  /**
   * Returns the tool's word for each of Beam's values that it can say, or nothing if it takes any
   * value as it is. For a switch of gcloud's, the word is {@code true}.
   */
  Map<String, String> wordsIn(Tool tool) {
    boolean gcloud = tool == Tool.GCLOUD;
    String goal = gcloud ? "" : "FLEXRS_";
    return switch (this) {
      case AUTOSCALING ->
          Map.of(
              "NONE",
              "AUTOSCALING_ALGORITHM_NONE",
              "BASIC",
              "AUTOSCALING_ALGORITHM_BASIC",
              "THROUGHPUT_BASED",
              "AUTOSCALING_ALGORITHM_BASIC");
      case FLEX_RS_GOAL ->
          Map.of(
              "COST_OPTIMIZED",
              goal + "COST_OPTIMIZED",
              "SPEED_OPTIMIZED",
              goal + "SPEED_OPTIMIZED");
      case PUBLIC_IPS ->
          gcloud
              ? Map.of("false", "true")
              : Map.of("true", "WORKER_IP_PUBLIC", "false", "WORKER_IP_PRIVATE");
      case STREAMING_ENGINE, UPDATE -> gcloud ? Map.of("true", "true") : Map.of();
      default -> Map.of();
    };
  }
}
