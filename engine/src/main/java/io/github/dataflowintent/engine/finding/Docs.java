package io.github.dataflowintent.engine.finding;

/** The pages that rules rest on. */
public final class Docs {
  private static final String DATAFLOW = "https://docs.cloud.google.com/dataflow/";
  private static final String GUIDES = DATAFLOW + "docs/guides/";
  private static final String BEAM = "https://github.com/apache/beam/blob/v2.73.0/";

  /** This library's manual, for the rules about its own annotations and inputs. */
  public static final String MANUAL =
      "https://github.com/dataflowintent/dataflow-intent/blob/main/docs/";

  public static final String ANNOTATIONS = MANUAL + "annotations.md";

  public static final String WORKERS = MANUAL + "annotations.md#worker-counts";
  public static final String GPUS_ON_PRIME = MANUAL + "annotations.md#gpus-on-prime";
  public static final String DSL = MANUAL + "dsl.md";
  public static final String GRAPH = MANUAL + "graph.md";
  public static final String CONCURRENCY = MANUAL + "concurrency.md";
  public static final String COST = MANUAL + "cost.md";
  public static final String POLICY = MANUAL + "policy.md";
  public static final String BASELINES = MANUAL + "updates.md";
  public static final String STARTING = MANUAL + "plans.md#a-job-that-starts";
  public static final String SETUP = MANUAL + "setup.md";
  public static final String EXPORT = MANUAL + "export.md";

  public static final String CHECKER = MANUAL + "checker.md";

  public static final String ARM = GUIDES + "use-arm-vms";
  public static final String AUTOSCALING = DATAFLOW + "docs/horizontal-autoscaling";
  public static final String AUTO_VM = GUIDES + "auto-vm-selection";
  public static final String BIGQUERY = GUIDES + "write-to-bigquery";
  public static final String CONTAINERS = GUIDES + "run-custom-container";
  public static final String ENCRYPTION = GUIDES + "customer-managed-encryption-keys";
  public static final String FIREWALL = GUIDES + "routes-firewall";
  public static final String FLEXIBILITY =
      DATAFLOW + "docs/concepts/design-for-flexibility-and-efficiency";
  public static final String FLEXRS = GUIDES + "flexrs";
  public static final String GPU = DATAFLOW + "docs/gpu/gpu-support";
  public static final String GPU_MACHINES = "https://docs.cloud.google.com/compute/docs/gpus";
  public static final String GPU_USE = DATAFLOW + "docs/gpu/use-gpus";
  public static final String HIGH_AVAILABILITY = GUIDES + "streaming-high-availability";
  public static final String KAFKA = GUIDES + "read-from-kafka";
  public static final String KEY_COUNTS = "https://github.com/apache/beam/issues/34756";
  public static final String LABELS =
      "https://docs.cloud.google.com/resource-manager/docs/labels-overview";
  public static final String LARGE_BATCH = GUIDES + "large-pipeline-best-practices";
  public static final String LOAD_JOBS =
      "https://docs.cloud.google.com/bigquery/docs/optimize-load-jobs";
  public static final String LOCATIONS = DATAFLOW + "docs/resources/locations";
  public static final String MACHINES =
      "https://docs.cloud.google.com/compute/docs/general-purpose-machines";
  public static final String MEMORY = GUIDES + "troubleshoot-oom";
  public static final String NETWORKS = GUIDES + "specifying-networks";

  public static final String PAUSE = GUIDES + "pause-job";
  public static final String PRIME = GUIDES + "enable-dataflow-prime";
  public static final String PUBSUB = DATAFLOW + "docs/concepts/streaming-with-cloud-pubsub";
  public static final String QUOTAS = DATAFLOW + "quotas";
  public static final String REGIONS = DATAFLOW + "docs/concepts/regional-endpoints";
  public static final String RESERVATIONS = GUIDES + "compute-engine-reservations";
  public static final String RIGHT_FITTING = GUIDES + "right-fitting";
  public static final String RUNNER_V2 = DATAFLOW + "docs/portable-runner";
  public static final String SDK_SUPPORT = DATAFLOW + "docs/support/sdk-version-support-status";
  public static final String SECURITY = DATAFLOW + "docs/concepts/security-and-permissions";
  public static final String SERVICE_OPTIONS = DATAFLOW + "docs/reference/service-options";
  public static final String SHUFFLE = DATAFLOW + "docs/shuffle-for-batch";
  public static final String STREAMING_ENGINE = DATAFLOW + "docs/streaming-engine";
  public static final String STREAMING_MODES = GUIDES + "streaming-modes";
  public static final String THREAD_SCALING = GUIDES + "thread-scaling";
  public static final String STORAGE_SINKS = GUIDES + "write-to-cloud-storage";
  public static final String TUNING = GUIDES + "tune-horizontal-autoscaling";
  public static final String UPDATES = GUIDES + "updating-a-pipeline";
  public static final String UPGRADES = GUIDES + "upgrade-guide";
  public static final String VERTICAL_SCALING = DATAFLOW + "docs/vertical-autoscaling";
  public static final String WORKER_VM = GUIDES + "configure-worker-vm";

  public static final String BEAM_BIGQUERY =
      BEAM
          + "sdks/java/io/google-cloud-platform/src/main/java/org/apache/beam/sdk/io/gcp/bigquery/BigQueryIO.java";
  public static final String BEAM_FILE_NAMES =
      BEAM + "sdks/java/core/src/main/java/org/apache/beam/sdk/io/DefaultFilenamePolicy.java";
  public static final String BEAM_FLAGS =
      BEAM + "sdks/java/core/src/main/java/org/apache/beam/sdk/options/PipelineOptionsFactory.java";
  public static final String BEAM_JDBC =
      BEAM + "sdks/java/io/jdbc/src/main/java/org/apache/beam/sdk/io/jdbc/JdbcIO.java";
  public static final String BEAM_KAFKA =
      BEAM + "sdks/java/io/kafka/src/main/java/org/apache/beam/sdk/io/kafka/KafkaIO.java";
  public static final String BEAM_PATHS =
      BEAM
          + "sdks/java/extensions/google-cloud-platform-core/src/main/java/org/apache/beam/sdk/extensions/gcp/storage/GcsPathValidator.java";
  public static final String BEAM_PIPELINE =
      BEAM + "sdks/java/core/src/main/java/org/apache/beam/sdk/Pipeline.java";
  public static final String BEAM_RUNNER =
      BEAM
          + "runners/google-cloud-dataflow-java/src/main/java/org/apache/beam/runners/dataflow/DataflowRunner.java";
  public static final String BEAM_TRANSLATOR =
      BEAM
          + "runners/google-cloud-dataflow-java/src/main/java/org/apache/beam/runners/dataflow/DataflowPipelineTranslator.java";

  private Docs() {}
}
