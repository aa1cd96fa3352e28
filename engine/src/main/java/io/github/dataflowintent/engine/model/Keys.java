package io.github.dataflowintent.engine.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The settings that intent and rules refer to. */
public final class Keys {
  private static final List<Key> PLAIN = new ArrayList<>();

  public static final Key RUNNER = plain("runner");
  public static final Key EXPLAIN = plain("explain");
  public static final Key PROJECT = plain("project");
  public static final Key REGION = plain("region");
  public static final Key WORKER_REGION = plain("workerRegion");
  public static final Key WORKER_ZONE = plain("workerZone");
  public static final Key LEGACY_ZONE = plain("zone");
  public static final Key JOB_NAME = plain("jobName");
  public static final Key UPDATE = plain("update");
  public static final Key TEMP_LOCATION = plain("tempLocation");
  public static final Key GCP_TEMP_LOCATION = plain("gcpTempLocation");
  public static final Key STAGING_LOCATION = plain("stagingLocation");
  public static final Key TEMPLATE_LOCATION = plain("templateLocation");
  public static final Key JOB_FILE = plain("dataflowJobFile");
  public static final Key PROFILES_LOCATION = plain("saveProfilesToGcs");
  public static final Key PATH_VALIDATOR = plain("pathValidatorClass");
  public static final Key SERVICE_ACCOUNT = plain("serviceAccount");
  public static final Key KMS_KEY = plain("dataflowKmsKey");
  public static final Key NETWORK = plain("network");
  public static final Key SUBNETWORK = plain("subnetwork");
  public static final Key PUBLIC_IPS = plain("usePublicIps");
  public static final Key STREAMING = plain("streaming");
  public static final Key STREAMING_ENGINE = plain("enableStreamingEngine");
  public static final Key FLEX_RS_GOAL = plain("flexRSGoal");
  public static final Key NUM_WORKERS = plain("numWorkers");
  public static final Key MAX_WORKERS = plain("maxNumWorkers");
  public static final Key AUTOSCALING = plain("autoscalingAlgorithm");
  public static final Key THREADS = plain("numberOfWorkerHarnessThreads");
  public static final Key MACHINE_TYPE = plain("workerMachineType");
  public static final Key MIN_CPU_PLATFORM = plain("minCpuPlatform");
  public static final Key DISK_SIZE = plain("diskSizeGb");
  public static final Key DISK_TYPE = plain("workerDiskType");
  public static final Key CONTAINER_IMAGE = plain("sdkContainerImage");
  public static final Key LEGACY_CONTAINER_IMAGE = plain("workerHarnessContainerImage");
  public static final Key GBEK = plain("gbek");
  public static final Key STORAGE_WRITE_API = plain("useStorageWriteApi");
  public static final Key WRITE_AT_LEAST_ONCE = plain("useStorageWriteApiAtLeastOnce");
  public static final Key WRITE_FREQUENCY = plain("storageWriteApiTriggeringFrequencySec");
  public static final Key WRITE_STREAMS = plain("numStorageWriteApiStreams");

  public static final Key FILES_TO_STAGE = Key.of("filesToStage");
  public static final Key NAME_MAPPING = Key.of("transformNameMapping");
  public static final Key COMPATIBILITY_VERSION = Key.of("updateCompatibilityVersion");
  public static final Key SAVE_BASELINE = Key.of("saveBaseline");
  public static final Key CHECK_BASELINE = Key.of("checkBaseline");

  /** Flags of this library that yield to an option of the user's with the same name. */
  public static final List<Key> BASELINE_FLAGS = List.of(SAVE_BASELINE, CHECK_BASELINE);

  public static final Key CPU_COUNT = Key.hint("cpu_count");
  public static final Key MIN_RAM = Key.hint("min_ram");
  public static final Key ACCELERATOR = Key.hint("accelerator");
  public static final Key ACTIVE_BUNDLES = Key.hint("max_active_bundles_per_worker");

  public static final Key PRIME = Key.serviceOption("enable_prime");
  public static final Key MIN_WORKERS = Key.serviceOption("min_num_workers");
  public static final Key UTILIZATION = Key.serviceOption("worker_utilization_hint");
  public static final Key AT_LEAST_ONCE = Key.serviceOption("streaming_mode_at_least_once");
  public static final Key RESOURCE_BILLING =
      Key.serviceOption("enable_streaming_engine_resource_based_billing");
  public static final Key THREAD_SCALING = Key.serviceOption("enable_dynamic_thread_scaling");
  public static final Key WORKER_ACCELERATOR = Key.serviceOption("worker_accelerator");
  public static final Key CONFIDENTIAL_VM = Key.serviceOption("enable_confidential_compute");
  public static final Key RESERVATION = Key.serviceOption("automatically_use_created_reservation");

  public static final Key VALIDATE_ONLY = Key.serviceOption("graph_validate_only");
  public static final Key HIGH_AVAILABILITY = Key.serviceOption("requires_high_availability");
  public static final Key TIME_LIMIT = Key.serviceOption("max_workflow_runtime_walltime_seconds");

  public static final Key BOOT_DISK_SIZE = Key.experiment("streaming_boot_disk_size_gb");
  public static final Key WORKER_REGION_EXPERIMENT = Key.experiment("worker_region");
  public static final Key RUNNER_V2 = Key.experiment("use_runner_v2");
  public static final Key UNBOUNDED_IN_BATCH =
      Key.experiment("unsafely_attempt_to_process_unbounded_data_in_batch_mode");
  public static final Key RIGHT_FITTING = Key.experiment("enable_streaming_rightfitting");
  public static final Key CPU_PLATFORM_EXPERIMENT = Key.experiment("min_cpu_platform");

  private Keys() {}

  /** Returns every plain option above. */
  public static List<Key> plainOptions() {
    return Collections.unmodifiableList(PLAIN);
  }

  private static Key plain(String option) {
    Key key = Key.of(option);
    PLAIN.add(key);
    return key;
  }
}
