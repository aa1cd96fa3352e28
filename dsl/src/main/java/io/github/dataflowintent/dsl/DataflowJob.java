package io.github.dataflowintent.dsl;

import com.google.errorprone.annotations.CheckReturnValue;
import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.Budget;
import io.github.dataflowintent.annotations.ConfidentialVm;
import io.github.dataflowintent.annotations.CostOptimized;
import io.github.dataflowintent.annotations.Disk;
import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.Flags;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.FlexTemplate;
import io.github.dataflowintent.annotations.Gpu;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.HotKeys;
import io.github.dataflowintent.annotations.MachineType;
import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.annotations.MemoryIntensive;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.Placement;
import io.github.dataflowintent.annotations.Prime;
import io.github.dataflowintent.annotations.PrivateIps;
import io.github.dataflowintent.annotations.StorageWriteApi;
import io.github.dataflowintent.annotations.Streaming;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.annotations.Threads;
import io.github.dataflowintent.annotations.TimeCritical;
import io.github.dataflowintent.annotations.TimeLimit;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Describes a Dataflow job without annotations. Each intent method mirrors the annotation that it
 * links to, and the same rules judge both.
 *
 * <pre>{@code
 * DataflowPipelineOptions options =
 *     DataflowJob.streaming().costOptimized().minResources(4, 16).maxWorkers(30).args(args).build();
 * }</pre>
 */
@CheckReturnValue
public final class DataflowJob extends JobBuilder<DataflowJob> {
  private DataflowJob(BuilderState state) {
    super(state);
  }

  @Override
  protected DataflowJob withState(BuilderState state) {
    return new DataflowJob(state);
  }

  /** Starts a job with no declared mode: {@code --streaming} or the graph decides. */
  public static DataflowJob create() {
    return new DataflowJob(new BuilderState(JobInputs.EMPTY, List.of()));
  }

  /** Starts a job with the intent in a class's annotations, as its generated builder does. */
  public static DataflowJob of(Class<?> pipelineClass) {
    return new DataflowJob(declaredBy(pipelineClass));
  }

  /** Starts a bounded job; see {@link Batch}. */
  public static DataflowJob batch() {
    return create().declare(IntentKind.BATCH, "batch");
  }

  /** Starts an unbounded, exactly-once job on Streaming Engine; see {@link Streaming}. */
  public static DataflowJob streaming() {
    return create().declare(IntentKind.STREAMING, "streaming");
  }

  /** Starts an unbounded job on Streaming Engine; see {@link Streaming#mode}. */
  public static DataflowJob streaming(StreamingMode mode) {
    return create().declare("streaming", Attribute.STREAMING_MODE, mode);
  }

  /** Starts an unbounded job; see {@link Streaming#engine}. */
  public static DataflowJob streaming(StreamingMode mode, boolean engine) {
    return create()
        .declare("streaming", Attribute.STREAMING_MODE, mode, Attribute.STREAMING_ENGINE, engine);
  }

  /** Runs the job the cheapest way; see {@link CostOptimized}. */
  public DataflowJob costOptimized() {
    return declare(IntentKind.COST_OPTIMIZED, "costOptimized");
  }

  /** Runs the job the cheapest way, with a say on FlexRS; see {@link CostOptimized#flexRs}. */
  public DataflowJob costOptimized(FlexRs flexRs) {
    return declare("costOptimized", Attribute.FLEX_RS, flexRs);
  }

  /** Keeps workers and disks within so many US dollars an hour; see {@link Budget}. */
  public DataflowJob budget(double usdPerHour) {
    return declare("budget", Attribute.BUDGET, usdPerHour);
  }

  /** Has Dataflow stop a batch job that runs longer, in whole seconds; see {@link TimeLimit}. */
  public DataflowJob timeLimit(Duration limit) {
    return plus(Declaration.timeLimit(limit));
  }

  /** Rules out FlexRS; see {@link TimeCritical}. */
  public DataflowJob timeCritical() {
    return declare(IntentKind.TIME_CRITICAL, "timeCritical");
  }

  /** States the least that a worker needs; see {@link MinResources}. */
  public DataflowJob minResources(int cpu, int ramGb) {
    return declare("minResources", Attribute.CPU, cpu, Attribute.RAM_GB, ramGb);
  }

  /** States only the fewest vCPUs that a worker needs; see {@link MinResources#cpu}. */
  public DataflowJob minCpu(int cpu) {
    return declare("minCpu", Attribute.CPU, cpu);
  }

  /** States only the least memory that a worker needs; see {@link MinResources#ramGb}. */
  public DataflowJob minRamGb(int ramGb) {
    return declare("minRamGb", Attribute.RAM_GB, ramGb);
  }

  /**
   * Redistributes after the named steps, or with no names after each flat map; see {@link
   * HighFanOut}.
   */
  public DataflowJob highFanOut(String... after) {
    return after.length == 0
        ? declare(IntentKind.HIGH_FAN_OUT, "highFanOut")
        : declareAll("highFanOut", List.of(), List.of(), Attribute.FAN_OUT_STEPS, after);
  }

  /** Splits the keys of the named combining steps into parts; see {@link HotKeys}. */
  public DataflowJob hotKeys(int fanout, String... steps) {
    return declareAll(
        "hotKeys",
        List.of(Attribute.HOT_KEY_FANOUT),
        List.of(fanout),
        Attribute.HOT_KEY_STEPS,
        steps);
  }

  /** Lets each named step make at most so many calls at once; see {@link MaxConcurrency}. */
  public DataflowJob maxConcurrency(int calls, String... steps) {
    return declareAll(
        "maxConcurrency",
        List.of(Attribute.MAX_CONCURRENCY),
        List.of(calls),
        Attribute.CAPPED_STEPS,
        steps);
  }

  /** Keeps at least this many workers; see {@link Workers#min}. */
  public DataflowJob minWorkers(int count) {
    return declare("minWorkers", Attribute.MIN_WORKERS, count);
  }

  /** Caps the pool a little above this count; see {@link Workers#typical}. */
  public DataflowJob typicalWorkers(int count) {
    return declare("typicalWorkers", Attribute.TYPICAL_WORKERS, count);
  }

  /** Runs exactly this many workers; see {@link Workers#fixed}. */
  public DataflowJob fixedWorkers(int count) {
    return declare("fixedWorkers", Attribute.FIXED_WORKERS, count);
  }

  /** Sets the CPU use that autoscaling aims for; see {@link Workers#utilization}. */
  public DataflowJob workerUtilization(double fraction) {
    return declare("workerUtilization", Attribute.UTILIZATION, fraction);
  }

  /** Fixes the threads per worker; see {@link Threads}. */
  public DataflowJob threads(int count) {
    return declare("threads", Attribute.THREADS, count);
  }

  /** Lets Dataflow adjust the threads per worker; see {@link Threads#dynamic}. */
  public DataflowJob dynamicThreads() {
    return declareTrue("dynamicThreads", Attribute.DYNAMIC_THREADS);
  }

  /** Lowers the thread count until the threads fit in memory; see {@link MemoryIntensive}. */
  public DataflowJob memoryIntensive(int mbPerThread) {
    return declare("memoryIntensive", Attribute.MB_PER_THREAD, mbPerThread);
  }

  /** Asks for a CPU platform; see {@link MachineType#minCpuPlatform}. */
  public DataflowJob minCpuPlatform(String platform) {
    return declare("minCpuPlatform", Attribute.MIN_CPU_PLATFORM, text(platform));
  }

  /** Sets the size of each worker's disk; see {@link Disk}. */
  public DataflowJob disk(int sizeGb) {
    return declare("disk", Attribute.DISK_SIZE, sizeGb);
  }

  /** Sets the type of each worker's disk; see {@link Disk}. */
  public DataflowJob disk(DiskType type) {
    return declare("disk", Attribute.DISK_TYPE, type);
  }

  /** Sets the size and type of each worker's disk; see {@link Disk}. */
  public DataflowJob disk(int sizeGb, DiskType type) {
    return declare("disk", Attribute.DISK_SIZE, sizeGb, Attribute.DISK_TYPE, type);
  }

  /** Gives every worker GPUs; see {@link Gpu}. */
  public DataflowJob gpu(String type, int count) {
    return declare("gpu", Attribute.GPU_TYPE, text(type), Attribute.GPU_COUNT, count);
  }

  /** Runs on Dataflow Prime; see {@link Prime}. */
  public DataflowJob prime() {
    return declare(IntentKind.PRIME, "prime");
  }

  /** Runs on Confidential VMs; see {@link ConfidentialVm}. */
  public DataflowJob confidentialVm() {
    return declare(IntentKind.CONFIDENTIAL_VM, "confidentialVm");
  }

  /** Gives workers no public addresses; see {@link PrivateIps}. */
  public DataflowJob privateIps() {
    return declare(IntentKind.PRIVATE_IPS, "privateIps");
  }

  /**
   * Sets a default region, which unlike {@link #region} configuration overrides; see {@link
   * Placement}.
   */
  public DataflowJob placement(String region) {
    return declare("placement", Attribute.REGION, text(region));
  }

  /** Sets a default region and zone; see {@link Placement}. */
  public DataflowJob placement(String region, String zone) {
    return declare("placement", Attribute.REGION, text(region), Attribute.ZONE, text(zone));
  }

  /** Writes to BigQuery exactly once with the Storage Write API; see {@link StorageWriteApi}. */
  public DataflowJob storageWriteApi() {
    return declare(IntentKind.STORAGE_WRITE_API, "storageWriteApi");
  }

  /** Also sets how often a stream commits; see {@link StorageWriteApi#triggeringFrequencySec}. */
  public DataflowJob storageWriteApi(int triggeringFrequencySec) {
    return declare("storageWriteApi", Attribute.WRITE_FREQUENCY, triggeringFrequencySec);
  }

  /** Writes to BigQuery at least once; see {@link StorageWriteApi#atLeastOnce}. */
  public DataflowJob storageWriteApiAtLeastOnce() {
    return declareTrue("storageWriteApiAtLeastOnce", Attribute.WRITE_AT_LEAST_ONCE);
  }

  /** Adds flags that, unlike {@link #args}, every other source overrides; see {@link Flags}. */
  public DataflowJob flags(String... flags) {
    List<Declaration> declarations = new ArrayList<>(state.inputs.intent().all());
    for (String flag : flags) {
      declarations.add(Declaration.call("flags", List.of(Attribute.FLAGS), List.of(text(flag))));
    }
    return with(state.inputs.with(new Declarations(declarations)));
  }

  /**
   * Sets the machine that runs a Flex Template's {@code main}; see {@link
   * FlexTemplate#launcherMachineType}.
   */
  public DataflowJob launcherMachineType(String type) {
    return declare("launcherMachineType", Attribute.LAUNCHER_MACHINE_TYPE, text(type));
  }

  /** Makes your own options known to {@link #check}; see {@link UsesOptions}. */
  public DataflowJob usesOptions(Class<? extends PipelineOptions> type) {
    return withState(state.plusOptions(type));
  }

  /** Sets {@code --workerZone}. */
  public DataflowJob zone(String zone) {
    return withZone(zone);
  }

  /** Sets {@code --workerMachineType}; see {@link MachineType}. */
  public DataflowJob machineType(String type) {
    return withMachineType(type);
  }

  /** Sets {@code --maxNumWorkers}. */
  public DataflowJob maxWorkers(int count) {
    return withMaxWorkers(count);
  }

  /** Sets {@code --update}, which replaces the running streaming job of the same name. */
  public DataflowJob update() {
    return withUpdate();
  }

  /**
   * Checks the job, logs its warnings and returns Beam's options.
   *
   * @throws InvalidJobException if there are errors
   */
  public DataflowPipelineOptions build() {
    return buildAs(DataflowPipelineOptions.class);
  }

  /**
   * Checks the job, logs its warnings and returns your own options.
   *
   * @throws InvalidJobException if there are errors
   */
  public <T extends PipelineOptions> T build(Class<T> type) {
    return usesOptions(type).buildAs(type);
  }

  private DataflowJob declare(IntentKind intent, String method) {
    return plus(Declaration.call(intent, method));
  }

  private <T> DataflowJob declare(String method, Attribute<T> attribute, T value) {
    return plus(Declaration.call(method, List.of(attribute), List.of(orEmpty(value))));
  }

  private <T, U> DataflowJob declare(
      String method, Attribute<T> first, T firstValue, Attribute<U> second, U secondValue) {
    return plus(
        Declaration.call(
            method, List.of(first, second), List.of(orEmpty(firstValue), orEmpty(secondValue))));
  }

  private DataflowJob declareTrue(String method, Attribute<Boolean> attribute) {
    return plus(Declaration.standingFor("." + method + "()", attribute, true));
  }

  private DataflowJob declareAll(
      String method,
      List<Attribute<?>> leading,
      List<?> leadingValues,
      Attribute<String> array,
      String[] elements) {
    List<Attribute<?>> attributes = new ArrayList<>(leading);
    List<Object> values = new ArrayList<>(leadingValues);
    for (String element : elements) {
      attributes.add(array);
      values.add(text(element));
    }
    return plus(Declaration.call(method, attributes, values));
  }

  /** A null constant is reported as an empty value, as a null text is. */
  private static Object orEmpty(@Nullable Object value) {
    return value == null ? "" : value;
  }

  private DataflowJob plus(Declaration declaration) {
    return with(state.inputs.plus(declaration));
  }
}
