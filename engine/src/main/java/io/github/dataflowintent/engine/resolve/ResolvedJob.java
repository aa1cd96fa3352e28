package io.github.dataflowintent.engine.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.price.Prices;
import io.github.dataflowintent.engine.read.ParsedInputs;
import io.github.dataflowintent.engine.wiring.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job with its intent resolved, as the rules see it. Each look-up gives the effective value,
 * however it arrived, together with what the user wrote; null means that it is off or not given.
 *
 * @param intended what the intent asked for, before any other source had its say
 */
public record ResolvedJob(
    JobInputs inputs,
    Moment moment,
    Mode mode,
    Settings settings,
    List<Setting> intended,
    ParsedInputs given,
    Wiring wiring) {
  /** Each turns Runner v2 on, and the Dataflow runner adds them all to {@code use_runner_v2}. */
  public static final List<String> RUNNER_V2_ALIASES =
      List.of("use_unified_worker", "beam_fn_api", "use_portable_job_submission");

  private static final List<Key> RIGHT_FITTING_HINTS =
      List.of(Keys.CPU_COUNT, Keys.MIN_RAM, Keys.ACCELERATOR);

  /** The Beam 2 release that began to act on experiments that name the Portable Runner. */
  public static final int PORTABLE_NAMES_SINCE = 74;

  public Graph graph() {
    return inputs.graph();
  }

  public Prices prices() {
    return given.team().prices();
  }

  public Map<String, UserValue> userValues() {
    return given.userValues();
  }

  public Declarations intent() {
    return inputs.intent();
  }

  /** Adds the wiring, which comes last because a cap on calls depends on the size of the job. */
  ResolvedJob wired() {
    return new ResolvedJob(inputs, moment, mode, settings, intended, given, wiringOf(graph()));
  }

  /** Returns what the job's intent would do to this graph. */
  public Wiring wiringOf(Graph graph) {
    return Wiring.of(graph, intent(), hints -> Capacity.atMost(this, hints).allThreads());
  }

  /** Returns the settings that the job's intent needs, and that are not among these. */
  public List<Setting> missingFrom(List<Setting> applied) {
    Set<String> flags = applied.stream().map(Setting::rawFlag).collect(toSet());
    return settings.forBeam().stream()
        .filter(
            setting ->
                (setting.origin().isIntent() || setting.derived())
                    && !flags.contains(setting.rawFlag()))
        .toList();
  }

  /** Returns whether every option is known, so that one that is missing will stay missing. */
  public boolean isLaunch() {
    return moment != Moment.COMPILE && moment != Moment.START_UP;
  }

  /**
   * Returns what sends the job to Dataflow, if no template's launcher adds a project, a region and
   * a bucket.
   */
  public @Nullable Setting directLaunch() {
    return isLaunch() && moment != Moment.TEMPLATE ? onDataflow() : null;
  }

  /** Returns the key's setting, under whichever of its two names has the last word. */
  public @Nullable Setting get(Key key) {
    Setting setting = settings.get(key);
    Key twinKey = key.option().equals(Key.EXPERIMENTS) ? null : Settings.twinOf(key);
    Setting twin = twinKey == null ? null : settings.get(twinKey);
    return twin == null || (setting != null && setting.precedence() >= twin.precedence())
        ? setting
        : twin;
  }

  /** Returns the setting if it is there and not {@code false}. */
  public @Nullable Setting on(Key key) {
    Setting setting = get(key);
    return setting != null && setting.isOn() ? setting : null;
  }

  /** Returns the setting if it is an explicit {@code false}. */
  public @Nullable Setting off(Key key) {
    Setting setting = get(key);
    return setting != null && !setting.isOn() ? setting : null;
  }

  /** Returns the setting if it has this value. */
  public @Nullable Setting is(Key key, String value) {
    Setting setting = get(key);
    return setting != null && setting.is(value) ? setting : null;
  }

  /** Returns a whole-number setting unless it is zero, which Beam reads as unset. */
  public @Nullable Setting count(Key key) {
    Setting setting = get(key);
    return setting != null && setting.intValue() > 0 ? setting : null;
  }

  /** Returns the first of the experiments that is on. */
  @Nullable Setting experiment(List<String> names) {
    for (String name : names) {
      Setting setting = on(Key.experiment(name));
      if (setting != null) {
        return setting;
      }
    }
    return null;
  }

  /** Returns those of {@code --saveBaseline} and {@code --checkBaseline} that are given. */
  public List<Setting> baselineFlags() {
    return Keys.BASELINE_FLAGS.stream().map(this::get).filter(Objects::nonNull).toList();
  }

  public boolean waives(String ruleId) {
    Policies policies = Policies.of(this);
    return policies.raising(ruleId) == null
        && (settings.get(new Key(Key.WAIVERS, ruleId)) != null || policies.allow(ruleId));
  }

  public @Nullable Origin streaming() {
    return mode.streaming();
  }

  public @Nullable Origin batch() {
    return mode.batch();
  }

  /** Returns what sends the job to Dataflow, if anything does. */
  public @Nullable Setting onDataflow() {
    return new RunnerChoice(this).dataflow();
  }

  /** Returns whether the job is known to run on some other runner. */
  public boolean isOffDataflow() {
    return onDataflow() == null
        && (get(Keys.RUNNER) != null || moment == Moment.BUILD || moment == Moment.RUN);
  }

  public @Nullable Setting flexRs() {
    return either(
        is(Keys.FLEX_RS_GOAL, "COST_OPTIMIZED"),
        on(Key.experiment("flexible_resource_scheduling")));
  }

  public @Nullable Setting runnerV2On() {
    return either(new RunnerChoice(this).forcingV2(), on(Keys.RUNNER_V2));
  }

  /** Returns the setting with which intent moves the job to Runner v2, if nothing else would. */
  public @Nullable Setting runnerV2Switch() {
    Setting flag = on(Keys.RUNNER_V2);
    return flag != null && flag.derived() && new RunnerChoice(this).forcingV2() == null
        ? flag
        : null;
  }

  public @Nullable Setting runnerV2Off() {
    return new RunnerChoice(this).refusingV2();
  }

  /** Returns whether the Beam version decides which runner this job asks for. */
  public boolean runnerDependsOnVersion() {
    return new RunnerChoice(this).hasPortableNames();
  }

  /** Returns whether a streaming job would use Streaming Engine. Java leaves it off by default. */
  public boolean hasStreamingEngine() {
    return beamSeesStreamingEngine() || on(Keys.AT_LEAST_ONCE) != null;
  }

  /**
   * Returns whether Beam's client knows of Streaming Engine, which the service can also turn on.
   */
  public boolean beamSeesStreamingEngine() {
    return on(Keys.STREAMING_ENGINE) != null
        || runnerV2On() != null
        || streamingEngineExperiment() != null;
  }

  public @Nullable Setting streamingEngineExperiment() {
    return experiment(List.of("enable_streaming_engine", "enable_windmill_service"));
  }

  /** Returns whether Streaming Engine bills for compute units, and not for data. */
  public boolean billsEngineByResources() {
    return on(Keys.RESOURCE_BILLING) != null
        || on(Keys.AT_LEAST_ONCE) != null
        || on(Keys.HIGH_AVAILABILITY) != null;
  }

  public @Nullable Setting atLeastOnce() {
    return streaming() == null ? null : on(Keys.AT_LEAST_ONCE);
  }

  public boolean streamsWithoutEngine() {
    return streaming() != null && !hasStreamingEngine();
  }

  public @Nullable Setting shuffleOff() {
    return streaming() == null ? is(Key.experiment("shuffle_mode"), "appliance") : null;
  }

  public @Nullable Setting autoscalingOff() {
    return is(Keys.AUTOSCALING, "NONE");
  }

  /**
   * Returns whether the pool keeps the size that it starts with, as one without Streaming Engine
   * does by default.
   */
  public boolean hasOneSize() {
    return autoscalingOff() != null || (streamsWithoutEngine() && get(Keys.AUTOSCALING) == null);
  }

  /** Returns whether the user bounds the pool, by a cap or by turning autoscaling off. */
  public boolean hasWorkerCap() {
    return count(Keys.MAX_WORKERS) != null || autoscalingOff() != null;
  }

  public @Nullable Setting minCpuPlatform() {
    return either(get(Keys.CPU_PLATFORM_EXPERIMENT), get(Keys.MIN_CPU_PLATFORM));
  }

  public @Nullable Setting containerImage() {
    return either(get(Keys.CONTAINER_IMAGE), get(Keys.LEGACY_CONTAINER_IMAGE));
  }

  /** Returns whether Beam leaves the disk type out of the request. */
  public boolean dropsDiskType() {
    return streaming() != null && beamSeesStreamingEngine();
  }

  public @Nullable Setting diskType() {
    return dropsDiskType() ? null : get(Keys.DISK_TYPE);
  }

  public @Nullable Machine machine() {
    Setting type = get(Keys.MACHINE_TYPE);
    return type == null ? null : Machine.named(type.value());
  }

  public @Nullable Series series() {
    Setting type = get(Keys.MACHINE_TYPE);
    return type == null ? null : Series.of(type.value());
  }

  /** Returns the machine type if it is an Arm machine. */
  public @Nullable Setting arm() {
    Series series = series();
    return series != null && series.isArm() ? get(Keys.MACHINE_TYPE) : null;
  }

  public List<Setting> pipelineHints() {
    return settings.entries(Key.HINTS);
  }

  public List<Setting> stepHints() {
    List<Setting> hints = new ArrayList<>();
    for (ClassIntent step : inputs.steps()) {
      hints.addAll(DeclaredHints.of(step.declared()));
    }
    return hints;
  }

  /** Returns the hints that choose machines, which is what Google calls right fitting. */
  public List<Setting> hints() {
    List<Setting> hints = allHints();
    hints.removeIf(hint -> !RIGHT_FITTING_HINTS.contains(hint.key()));
    return hints;
  }

  /**
   * Returns those and a plain {@code Pipeline}'s, whose source is not known but whose cost is the
   * same.
   */
  public List<Setting> hintsSent() {
    List<Setting> hints = hints();
    graph().stagedHints().stream()
        .filter(hint -> RIGHT_FITTING_HINTS.contains(hint.key()))
        .forEach(hints::add);
    return hints;
  }

  /** Returns the pipeline's hints, then those of its steps. */
  public List<Setting> allHints() {
    List<Setting> hints = pipelineHints();
    hints.addAll(stepHints());
    hints.addAll(graph().hintsByHand().keySet());
    return hints;
  }

  /** Returns every request for a GPU or a TPU: hints, then the service option. */
  public List<Setting> accelerators() {
    List<Setting> requests = new ArrayList<>();
    for (Setting hint : hints()) {
      if (hint.key().equals(Keys.ACCELERATOR)) {
        requests.add(hint);
      }
    }
    Setting option = get(Keys.WORKER_ACCELERATOR);
    if (option != null) {
      requests.add(option);
    }
    return requests;
  }

  /** Returns every request for a GPU. */
  public List<Setting> gpus() {
    List<Setting> gpus = new ArrayList<>();
    for (Setting request : accelerators()) {
      if (!accelerator(request).isTpu()) {
        gpus.add(request);
      }
    }
    return gpus;
  }

  /** Returns what one of {@link #accelerators} asks for. */
  public static Accelerator accelerator(Setting request) {
    return requireNonNull(Accelerator.parse(request.value()));
  }

  static @Nullable Setting either(@Nullable Setting first, @Nullable Setting second) {
    return first != null ? first : second;
  }
}
