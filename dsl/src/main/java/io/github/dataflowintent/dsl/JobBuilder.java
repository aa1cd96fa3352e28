package io.github.dataflowintent.dsl;

import com.google.errorprone.annotations.CheckReturnValue;
import io.github.dataflowintent.dsl.internal.beam.Judge;
import io.github.dataflowintent.dsl.internal.beam.OptionsFactory;
import io.github.dataflowintent.dsl.internal.beam.OptionsInterface;
import io.github.dataflowintent.dsl.internal.beam.UserTexts;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.export.TemplateLaunch;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.input.Copies;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.plan.JobPlan;
import io.github.dataflowintent.engine.read.ConfigKeys;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Settings;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * What {@link DataflowJob} and every generated builder share: the values that differ between
 * launches, and the ways to check a job.
 *
 * <p>Builders are immutable and safe to share between threads: each setter returns a new one.
 * Whatever the order of calls, the command line overrides setters, setters override configuration,
 * and configuration overrides intent. A bad value is a finding, never an exception from a setter.
 *
 * @param <B> the concrete builder, which each setter returns
 */
@CheckReturnValue
public abstract class JobBuilder<B extends JobBuilder<B>> {

  /** Everything that a builder has been told. Generated code only passes it along. */
  protected static final class BuilderState {
    final JobInputs inputs;
    final List<Class<?>> optionsTypes;

    BuilderState(JobInputs inputs, List<Class<?>> optionsTypes) {
      this.inputs = inputs;
      this.optionsTypes = List.copyOf(optionsTypes);
    }

    BuilderState plusOptions(Class<?> type) {
      if (optionsTypes.stream().anyMatch(type::isAssignableFrom)) {
        return this;
      }
      List<Class<?>> types = new ArrayList<>(optionsTypes);
      types.add(type);
      return new BuilderState(inputs.with(OptionsInterface.read(types)), types);
    }
  }

  final BuilderState state;

  /** For generated code: creates a builder that holds the state. */
  protected JobBuilder(BuilderState state) {
    this.state = state;
  }

  /** For generated code: returns the intent in the class's annotations. */
  protected static BuilderState declaredBy(Class<?> pipelineClass) {
    return new BuilderState(
        OptionsInterface.describe(pipelineClass), OptionsInterface.usedBy(pipelineClass));
  }

  /** For generated code: returns a builder of the concrete type that holds the state. */
  protected abstract B withState(BuilderState state);

  /** Sets {@code --project}, the ID of the project that runs the job. */
  public final B project(String project) {
    return set("project", Keys.PROJECT, project);
  }

  /** Sets {@code --region}. */
  public final B region(String region) {
    return set("region", Keys.REGION, region);
  }

  /** Sets {@code --tempLocation}, on Dataflow a {@code gs://} folder. */
  public final B tempLocation(String path) {
    return set("tempLocation", Keys.TEMP_LOCATION, path);
  }

  /** Sets {@code --stagingLocation}, the {@code gs://} folder for the job's jars. */
  public final B stagingLocation(String path) {
    return set("stagingLocation", Keys.STAGING_LOCATION, path);
  }

  /** Sets {@code --jobName}. */
  public final B jobName(String name) {
    return set("jobName", Keys.JOB_NAME, name);
  }

  /** Sets {@code --serviceAccount}, the email address that workers act as. */
  public final B serviceAccount(String email) {
    return set("serviceAccount", Keys.SERVICE_ACCOUNT, email);
  }

  /** Sets {@code --network}. */
  public final B network(String name) {
    return set("network", Keys.NETWORK, name);
  }

  /**
   * Sets {@code --subnetwork}: {@code regions/R/subnetworks/S}, or on a Shared VPC the full URL.
   */
  public final B subnetwork(String path) {
    return set("subnetwork", Keys.SUBNETWORK, path);
  }

  /** Sets {@code --dataflowKmsKey}, the resource name of the key that encrypts the job's state. */
  public final B kmsKey(String name) {
    return set("kmsKey", Keys.KMS_KEY, name);
  }

  /** Sets {@code --numWorkers}. */
  public final B initialWorkers(int count) {
    return set("initialWorkers", Keys.NUM_WORKERS, count);
  }

  /** Adds one entry to {@code --labels}. */
  public final B label(String key, String value) {
    Origin origin =
        new Origin(
            Channel.SETTER,
            ".label(\"" + Text.excerpt(text(key)) + "\", \"",
            text(value),
            "\")",
            null);
    return with(
        launch().plusSetter(new RawSetting(new Key(Key.LABELS, text(key)), text(value), origin)));
  }

  /** Runs the job on Dataflow rather than on Beam's default, the DirectRunner. */
  public final B onDataflow() {
    return setOutright("onDataflow", Keys.RUNNER, "DataflowRunner");
  }

  /**
   * Waives the rule with this id. A self-contradiction, what Beam refuses and a breach of the
   * team's policy cannot be waived.
   */
  public final B allow(String ruleId) {
    return set("allow", Key.of(Key.WAIVERS), ruleId);
  }

  /**
   * Adds command-line flags: Beam's, your own options', {@code --allowRules}, {@code --explain},
   * {@code --saveBaseline} and {@code --checkBaseline}.
   */
  public final B args(String... args) {
    List<String> flags = new ArrayList<>();
    for (String arg : args) {
      flags.add(text(arg));
    }
    return with(launch().plusArgs(flags));
  }

  /**
   * Adds configuration: {@code dataflow.<flag>} for every pipeline, and {@code dataflow.<simple
   * class name>.<flag>} for this one. Keys of the profile that {@code mp.config.profile} names, in
   * this map or as a system property or environment variable, override them. Other keys are left
   * alone.
   */
  public final B config(Map<String, String> properties) {
    Map<String, String> config = new HashMap<>();
    String profile = System.getProperty(ConfigKeys.PROFILE, System.getenv("MP_CONFIG_PROFILE"));
    if (profile != null && !launch().config().containsKey(ConfigKeys.PROFILE)) {
      config.put(ConfigKeys.PROFILE, profile);
    }
    properties.forEach((key, value) -> config.put(text(key), text(value)));
    return with(launch().plusConfig(config));
  }

  /** Runs every rule. It never throws on bad input, and uses no network and no credentials. */
  public final Report check() {
    return Api.report(Judge.leniently(state.inputs, Moment.LAUNCH).findings());
  }

  /**
   * Returns the findings, and each final setting with where it came from. A builder's plan has no
   * graph.
   */
  public final Plan plan() {
    return new Plan(JobPlan.of(Judge.leniently(state.inputs, Moment.LAUNCH)));
  }

  /** Returns the {@link #plan} as text. */
  public final String explain() {
    return plan().toString();
  }

  /**
   * Returns Java flags that give the same settings, with the values of your own options. More flags
   * may follow them, so a required option may still be missing, though nothing that the team's
   * policy asks for.
   *
   * @throws InvalidJobException if there are errors
   */
  public final String[] toArgs() {
    return exported(
        Moment.START_UP,
        job -> {
          List<String> flags = Settings.toFlags(job.settings().all());
          UserTexts.of(job).forEach((name, text) -> flags.add("--" + name + "=" + text));
          return flags.toArray(new String[0]);
        });
  }

  /**
   * Returns this job as the launch of a Flex Template.
   *
   * @param templateFile the {@code gs://} path of the file that {@code gcloud dataflow
   *     flex-template build} wrote
   * @throws InvalidJobException if there are errors
   */
  public final FlexLaunch toFlexLaunch(String templateFile) {
    return exported(
        Moment.TEMPLATE,
        job -> new FlexLaunch(TemplateLaunch.of(job, text(templateFile), UserTexts.of(job))));
  }

  /**
   * For generated code: checks the job as it stands when a container starts. What a launch may
   * still supply is not missed.
   *
   * @throws InvalidJobException if there are errors
   */
  protected final void checkAtStartUp() {
    Verdict verdict = Judge.strictly(state.inputs, Moment.START_UP);
    if (verdict.hasErrors()) {
      throw Api.exception(new RefusedException(verdict.findings()));
    }
  }

  private <T> T exported(Moment moment, Function<ResolvedJob, T> export) {
    // Without a class or an interface to go by, any flag may be one of the template's.
    boolean knowsItsOptions = state.inputs.pipeline() != null || !state.optionsTypes.isEmpty();
    Verdict verdict = Judge.withEveryOwner(state.inputs, moment, knowsItsOptions);
    return Api.call(
        () -> {
          Engine.forExport(verdict).requireValid();
          return export.apply(verdict.job());
        });
  }

  /** For generated code: sets {@code --workerZone}. */
  protected final B withZone(String zone) {
    return set("zone", Keys.WORKER_ZONE, zone);
  }

  /** For generated code: sets {@code --workerMachineType}. */
  protected final B withMachineType(String type) {
    return set("machineType", Keys.MACHINE_TYPE, type);
  }

  /** For generated code: sets {@code --maxNumWorkers}. */
  protected final B withMaxWorkers(int count) {
    return set("maxWorkers", Keys.MAX_WORKERS, count);
  }

  /** For generated code: sets {@code --update}. */
  protected final B withUpdate() {
    return setOutright("update", Keys.UPDATE, "true");
  }

  /**
   * For generated code: sets a property of the user's options interface, or with null unsets it.
   */
  protected final B withOption(String property, @Nullable Object value) {
    if (BeamOptions.type(property) != null) {
      // The interface repeats one of Beam's options, which the rules must see.
      return value == null
          ? with(launch().withoutSetter(Key.of(property)))
          : set(property, Key.of(property), value);
    }
    Origin origin = Origin.of(Channel.SETTER, "." + property + "(<value>)");
    return with(
        launch()
            .withUserValue(
                property,
                value == null ? null : new UserValue.Typed(Copies.of(value), origin, List.of())));
  }

  /** For generated code: checks the job, and returns its options as this type. */
  protected final <T extends PipelineOptions> T buildAs(Class<T> type) {
    T options =
        Api.call(
            () -> {
              try {
                return OptionsFactory.build(state.inputs, state.optionsTypes, type, appName());
              } catch (Verdict.Refused refused) {
                Explanation.showIfAsked(refused);
                throw refused;
              }
            });
    options.as(DataflowPipelineOptions.class).setStager(new JudgingStager(options));
    return options;
  }

  final B with(JobInputs inputs) {
    return withState(new BuilderState(inputs, state.optionsTypes));
  }

  private B with(LaunchInputs launch) {
    return with(state.inputs.with(launch));
  }

  private LaunchInputs launch() {
    return state.inputs.launch();
  }

  private B set(String method, Key key, @Nullable Object value) {
    Origin origin = Origin.setter(method, value == null ? "" : value);
    return with(launch().plusSetter(new RawSetting(key, origin.value(), origin)));
  }

  private B setOutright(String method, Key key, String value) {
    return with(
        launch()
            .plusSetter(
                new RawSetting(key, value, Origin.of(Channel.SETTER, "." + method + "()"))));
  }

  /** An unset environment variable arrives as null, and is reported as an empty value. */
  static String text(@Nullable String value) {
    return value == null ? "" : value;
  }

  /** Beam names the application after its caller, which would be a class of ours. */
  private String appName() {
    String pipeline = state.inputs.name();
    if (pipeline != null) {
      return pipeline;
    }
    String caller =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .map(StackWalker.StackFrame::getClassName)
                        .dropWhile(name -> !name.equals(DataflowJob.class.getName()))
                        .dropWhile(DataflowJob.class.getName()::equals)
                        .findFirst()
                        .orElse("DataflowJob"));
    return caller.substring(caller.lastIndexOf('.') + 1);
  }
}
