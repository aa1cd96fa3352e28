package io.github.dataflowintent.engine.resolve;

import static io.github.dataflowintent.engine.model.Setting.Role.BINDING;
import static io.github.dataflowintent.engine.model.Setting.Role.DEFAULT;
import static io.github.dataflowintent.engine.model.Setting.Role.TUNABLE;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.ParsedInputs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns intent into settings. It only chooses mechanisms; whether the result makes sense is for the
 * rules. Each step sees what the steps before it chose, merged with what the user gave.
 */
public final class Resolver {
  /** Workers above the typical count, for the busiest fifth of the time. */
  private static final int TYPICAL_HEADROOM = 10;

  /** What a GPU job gets by default, and the least that the rules advise for one. */
  public static final int GPU_DISK_GB = 50;

  private static final int WRITE_FREQUENCY_SEC = 5;

  /** The longest time limit that the catalogue takes, and far longer than a batch job can run. */
  private static final int MOST_SECONDS = 999_999_999;

  private final JobInputs inputs;
  private final Declarations intent;
  private final Draft draft;
  private final Mode mode;

  private Resolver(JobInputs inputs, ParsedInputs given, Moment moment) {
    this.inputs = inputs;
    this.intent = inputs.intent();
    this.draft = new Draft(inputs, given, moment);
    this.mode = draft.mode();
  }

  public static ResolvedJob resolve(JobInputs inputs, ParsedInputs given, Moment moment) {
    Resolver resolver = new Resolver(inputs, given, moment);
    resolver.outright();
    resolver.mode();
    resolver.workers();
    resolver.cost();
    resolver.timeLimit();
    resolver.minResources();
    resolver.gpu();
    resolver.prerequisites();
    resolver.storageWriteApi();
    resolver.memory();
    resolver.budget();
    return resolver.draft.soFar().wired();
  }

  /** Intent that always means the same flag. */
  private void outright() {
    draft.copy(Attribute.REGION, Keys.REGION);
    draft.copy(Attribute.ZONE, Keys.WORKER_ZONE);
    draft.copy(Attribute.MACHINE_TYPE, Keys.MACHINE_TYPE);
    draft.copy(Attribute.MIN_CPU_PLATFORM, Keys.MIN_CPU_PLATFORM);
    draft.copy(Attribute.DISK_SIZE, Keys.DISK_SIZE);
    draft.copy(Attribute.THREADS, Keys.THREADS);
    AttributeValue<DiskType> disk = intent.get(Attribute.DISK_TYPE);
    if (disk != null && disk.value() != DiskType.UNSPECIFIED) {
      draft.set(
          Keys.DISK_TYPE,
          DiskPath.of(disk.value()),
          disk,
          TUNABLE,
          "the long form that Dataflow expects");
    }
    draft.set(
        Keys.PRIME, "", intent.origin(IntentKind.PRIME), BINDING, "the job runs on Dataflow Prime");
    draft.set(
        Keys.PUBLIC_IPS,
        false,
        intent.origin(IntentKind.PRIVATE_IPS),
        BINDING,
        "workers have no public addresses");
    for (Key channel :
        List.of(Keys.CONFIDENTIAL_VM, Key.experiment(Keys.CONFIDENTIAL_VM.entry()))) {
      draft.set(
          channel,
          "",
          intent.origin(IntentKind.CONFIDENTIAL_VM),
          BINDING,
          "workers are Confidential VMs");
    }
    AttributeValue<Boolean> dynamic = whenTrue(Attribute.DYNAMIC_THREADS);
    draft.set(Keys.THREAD_SCALING, "", dynamic, BINDING, "Dataflow adjusts the thread count");
    useRunnerV2(dynamic, TUNABLE, "thread scaling needs Runner v2");
    for (AttributeValue<String> rule : intent.each(Attribute.ALLOWED_RULES)) {
      draft.add(Setting.given(new Key(Key.WAIVERS, rule.value().strip()), "", rule.origin()));
    }
  }

  private void mode() {
    Mode declared = Mode.declaredBy(intent);
    draft.set(
        Keys.STREAMING,
        false,
        declared.batch(),
        BINDING,
        intent.has(IntentKind.BATCH)
            ? "the job is bounded"
            : intent.has(IntentKind.COST_OPTIMIZED)
                ? "a cost-optimized job is batch unless it is declared streaming"
                : "only a batch job has a time limit");
    if (declared.streaming() == null) {
      return;
    }
    draft.set(Keys.STREAMING, true, declared.streaming(), BINDING, "the job is unbounded");
    AttributeValue<Boolean> engine = intent.get(Attribute.STREAMING_ENGINE);
    if (engine == null || engine.value()) {
      draft.set(
          Keys.STREAMING_ENGINE,
          true,
          declared.streaming(),
          BINDING,
          "Beam's Java SDK leaves Streaming Engine off by default");
    } else {
      draft.set(Keys.STREAMING_ENGINE, false, engine, BINDING, "state stays on the workers");
    }
    AttributeValue<StreamingMode> delivery = intent.get(Attribute.STREAMING_MODE);
    if (delivery != null && delivery.value() == StreamingMode.AT_LEAST_ONCE) {
      draft.set(Keys.AT_LEAST_ONCE, "", delivery, BINDING, "records may be processed twice");
    }
  }

  private void workers() {
    draft.copy(Attribute.MIN_WORKERS, Keys.MIN_WORKERS);
    draft.copy(Attribute.INITIAL_WORKERS, Keys.NUM_WORKERS);
    draft.copy(Attribute.MAX_WORKERS, Keys.MAX_WORKERS);
    draft.copy(Attribute.UTILIZATION, Keys.UTILIZATION);
    draft.copy(Attribute.FIXED_WORKERS, Keys.NUM_WORKERS);
    draft.set(
        Keys.AUTOSCALING,
        "NONE",
        intent.get(Attribute.FIXED_WORKERS),
        BINDING,
        "the pool has a fixed size");
    AttributeValue<Integer> typical = intent.get(Attribute.TYPICAL_WORKERS);
    if (typical != null) {

      draft.set(
          Keys.MAX_WORKERS,
          capAbove(typical.value()),
          typical,
          DEFAULT,
          TYPICAL_HEADROOM + " more than the typical count, for peaks");
    }
  }

  static int capAbove(int typical) {
    return (int) Math.min(Integer.MAX_VALUE, (long) typical + TYPICAL_HEADROOM);
  }

  private void cost() {
    Origin cost = intent.origin(IntentKind.COST_OPTIMIZED);
    FlexRs flexRs = intent.valueOr(Attribute.FLEX_RS, FlexRs.AUTO);
    if (mode.streaming() != null) {
      draft.set(
          Keys.STREAMING_ENGINE,
          true,
          cost,
          BINDING,
          "Streaming Engine needs fewer and smaller workers");
      draft.set(
          Keys.DISK_SIZE,
          Billing.STREAMING_DISK_GB,
          cost,
          DEFAULT,
          "Streaming Engine's own default, so no saving by itself");
      draft.set(
          Keys.RESOURCE_BILLING, "", cost, TUNABLE, "bills resources used instead of data volume");
    }
    if (flexRs == FlexRs.ON) {
      draft.set(
          Keys.FLEX_RS_GOAL,
          "COST_OPTIMIZED",
          intent.get(Attribute.FLEX_RS),
          BINDING,
          "FlexRS is required");
    } else if (flexRs == FlexRs.AUTO && mode.batch() != null) {
      draft.set(
          Keys.FLEX_RS_GOAL, "COST_OPTIMIZED", cost, TUNABLE, "FlexRS discounts vCPUs and memory");
    }
  }

  private void timeLimit() {
    AttributeValue<Number> minutes = intent.get(Attribute.MINUTES);
    if (minutes != null && mode.streaming() == null) {
      long seconds = Math.min(MOST_SECONDS, Math.round(minutes.value().doubleValue() * 60));
      draft.set(
          Keys.TIME_LIMIT,
          seconds,
          minutes,
          TUNABLE,
          "Dataflow stops the job after this many seconds, or some minutes later");
    }
  }

  private void minResources() {
    Origin origin = intent.origin(IntentKind.MIN_RESOURCES);
    List<Setting> hints = DeclaredHints.size(intent);
    if (hints.isEmpty()) {
      return;
    }
    ResolvedJob job = draft.asBuilt();
    if (job.get(Keys.MACHINE_TYPE) != null) {
      return;
    }
    if (job.flexRs() == null) {
      hints.forEach(draft::add);
      return;
    }
    Machine fit = Machine.smallestFor(intent);
    if (fit != null) {
      draft.set(
          Keys.MACHINE_TYPE,
          fit.name(),
          origin,
          TUNABLE,
          "FlexRS takes no hints, so this is the smallest N2 that fits");
    }
  }

  private void gpu() {
    if (intent.has(IntentKind.GPU)) {
      boolean pinned = draft.asBuilt().get(Keys.MACHINE_TYPE) != null;
      Setting gpu = DeclaredHints.gpu(intent, pinned ? Keys.WORKER_ACCELERATOR : Keys.ACCELERATOR);
      if (gpu != null) {
        draft.add(gpu);
      }
      useRunnerV2(gpu, TUNABLE, "GPUs need Runner v2");
    }
    Origin anyGpu = intent.origin(IntentKind.GPU);
    for (ClassIntent step : inputs.steps()) {
      anyGpu = anyGpu != null ? anyGpu : step.declared().origin(IntentKind.GPU);
    }
    draft.set(Keys.DISK_SIZE, GPU_DISK_GB, anyGpu, DEFAULT, "GPU drivers and images are large");
  }

  /** What declared hints and machines need in order to take effect. */
  private void prerequisites() {
    ResolvedJob job = draft.soFar();
    Setting arm = job.arm();
    if (arm != null && (arm.origin().isIntent() || arm.origin().channel() == Channel.SETTER)) {
      useRunnerV2(arm, DEFAULT, "Arm machines need Runner v2");
      draft.set(
          Keys.STREAMING_ENGINE,
          true,
          mode.streaming() == null ? null : arm,
          DEFAULT,
          "Arm machines need Streaming Engine");
    }
    List<Setting> stepHints = job.stepHints();
    Setting hint = stepHints.isEmpty() ? null : stepHints.get(0);
    useRunnerV2(hint, TUNABLE, "Beam drops some step hints without Runner v2");
    for (Setting setting : job.intended()) {
      hint = hint == null && setting.key().option().equals(Key.HINTS) ? setting : hint;
    }
    if (mode.streaming() != null) {
      draft.set(Keys.RIGHT_FITTING, "", hint, BINDING, "streaming jobs ignore hints without it");
      draft.set(Keys.STREAMING_ENGINE, true, hint, DEFAULT, "hints need Streaming Engine");
    }
  }

  private void storageWriteApi() {
    Origin origin = intent.origin(IntentKind.STORAGE_WRITE_API);
    if (origin == null) {
      return;
    }
    AttributeValue<Boolean> atLeastOnce = whenTrue(Attribute.WRITE_AT_LEAST_ONCE);
    draft.set(
        Keys.STORAGE_WRITE_API, true, origin, BINDING, "BigQuery writes use the Storage Write API");
    draft.set(Keys.WRITE_AT_LEAST_ONCE, true, atLeastOnce, BINDING, "writes may duplicate rows");
    draft.copy(Attribute.WRITE_FREQUENCY, Keys.WRITE_FREQUENCY);
    // Sinks read this when they are applied, before the graph can tell the mode.
    boolean knownBatch =
        Mode.of(inputs.with(Graph.UNSEEN), Moment.BUILD, draft.settings()).batch() != null;
    if (atLeastOnce == null && !knownBatch) {
      draft.set(
          Keys.WRITE_FREQUENCY,
          WRITE_FREQUENCY_SEC,
          origin,
          DEFAULT,
          "Beam refuses an unbounded write without one");
    }
    if (atLeastOnce == null && mode.streaming() != null) {
      draft.set(
          Keys.STREAMING_ENGINE,
          true,
          origin,
          DEFAULT,
          "the write's auto-sharding needs Streaming Engine");
    }
  }

  private void memory() {
    ThreadBudget budget =
        intent.has(IntentKind.MEMORY_INTENSIVE) ? ThreadBudget.of(draft.soFar()) : null;
    if (budget != null && budget.needsLowering()) {
      draft.set(Keys.THREADS, budget.threads(), budget.perThread(), TUNABLE, budget.reason());
    }
  }

  /** Last, because all else bears on what a worker costs. */
  private void budget() {
    Setting cap = intent.has(IntentKind.BUDGET) ? BudgetCap.of(draft.soFar()) : null;
    if (cap != null) {
      draft.add(cap);
    }
  }

  /** Where the user has turned Runner v2 off, the rules say what cannot do without it. */
  private void useRunnerV2(@Nullable HasOrigin cause, Setting.Role role, String reason) {
    if (cause != null && draft.soFar().runnerV2Off() == null) {
      draft.set(Keys.RUNNER_V2, "", cause, role, reason);
    }
  }

  private @Nullable AttributeValue<Boolean> whenTrue(Attribute<Boolean> attribute) {
    return intent.valueOr(attribute, false) ? intent.get(attribute) : null;
  }
}
