package io.github.dataflowintent.engine.deploy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Launcher;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.Engine;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One job's launch, read from the form in which it is stored.
 *
 * @param name the job's name, its main class or its resource's address
 * @param args the flags of a launch from Java
 * @param settings what a template's launch gives to Beam's options
 * @param rivals fields that a parameter contradicts, where it is not known which of the two counts
 * @param parameters what it gives to any others, which are the template's own until its class is
 *     known
 */
public record Deployment(
    String name,
    Launcher launcher,
    List<String> args,
    List<Given> settings,
    List<Given> rivals,
    List<Given> parameters,
    List<Unknown> unknown) {
  /** The name of a job that has none. */
  static final String NAMELESS = "job";

  public Deployment {
    args = List.copyOf(args);
    settings = List.copyOf(settings);
    rivals = List.copyOf(rivals);
    parameters = List.copyOf(parameters);
    unknown = List.copyOf(unknown);
  }

  /** Describes a launch from Java. */
  Deployment(String name, List<String> flags, List<Unknown> unknown) {
    this(name, Launcher.NONE, flags, List.of(), List.of(), List.of(), unknown);
  }

  /** Supplies the region, if the launch leaves it to a URL or to Terraform's provider. */
  public Deployment inRegion(String region) {
    List<Unknown> rest =
        unknown.stream().filter(value -> !value.key().equals(Keys.REGION)).toList();
    Given given =
        new Given(
            new RawSetting(Keys.REGION, region, Origin.flag(Keys.REGION.option(), region)), null);
    return rest.size() == unknown.size()
        ? this
        : new Deployment(
            name,
            launcher,
            args,
            Stream.concat(settings.stream(), Stream.of(given)).toList(),
            rivals,
            parameters,
            rest);
  }

  /**
   * Returns the launch as it is if its fields count, and not the parameters that contradict them.
   */
  Deployment withRivalsWinning() {
    Set<String> contested = rivals.stream().map(Given::option).collect(toSet());
    return new Deployment(
        name,
        launcher,
        args,
        Stream.concat(
                settings.stream().filter(given -> !contested.contains(given.option())),
                rivals.stream())
            .toList(),
        List.of(),
        parameters,
        unknown);
  }

  List<Given> sensitive() {
    return Stream.concat(settings.stream(), parameters.stream())
        .filter(given -> given.sensitiveAs() != null)
        .toList();
  }

  /** Returns this launch with its sensitive values as unknown ones. */
  Deployment withoutSensitive() {
    Predicate<Given> open = given -> given.sensitiveAs() == null;
    Stream<Unknown> hidden =
        sensitive().stream()
            .map(
                given ->
                    new Unknown(
                        given.raw().key(), requireNonNull(given.sensitiveAs()), "is sensitive"));
    return new Deployment(
        name,
        launcher,
        args,
        settings.stream().filter(open).toList(),
        List.of(),
        parameters.stream().filter(open).toList(),
        Stream.concat(unknown.stream(), hidden).toList());
  }

  /**
   * Returns what is unknown, which without a class includes what may be an option of another SDK.
   */
  List<Unknown> unknownTo(JobInputs declared) {
    return declared.pipeline() != null
        ? unknown
        : Stream.concat(
                unknown.stream(),
                parameters.stream()
                    .flatMap(parameter -> Stream.ofNullable(Parameters.inAnotherSdk(parameter))))
            .toList();
  }

  /** Returns the job that this launch makes of what a class declares, or of nothing. */
  JobInputs launching(JobInputs declared, List<Unknown> toNote) {
    boolean knowsClass = declared.pipeline() != null;
    List<RawSetting> given =
        Stream.concat(settings.stream(), knowsClass ? parameters.stream() : Stream.empty())
            .map(Given::raw)
            // A class may be about to replace the stream with a batch job.
            .filter(
                raw ->
                    !(knowsClass
                        && raw.key().equals(Keys.STREAMING)
                        && raw.equals(TerraformJob.RUNNING_STREAM)))
            .toList();
    Launcher noted =
        new Launcher(
            launcher.format(),
            launcher.slips(),
            toNote.stream().map(Unknown::clause).distinct().toList(),
            launcher.format() != null
                ? launcher.parameters()
                : args.stream()
                    .map(flag -> flag.split("=", 2)[0].replaceFirst("^--", ""))
                    .collect(toSet()),
            launcher.cancels());
    return declared.with(declared.launch().plusSetters(given).plusArgs(args).with(noted));
  }

  /**
   * What a launch says outright, as far as that may be printed.
   *
   * @param standIns values for what it says that is unknown or sensitive
   * @param others the names of those, and of the user's own options
   */
  public record Written(ResolvedJob job, List<RawSetting> standIns, List<String> others) {}

  public Written written() {
    Deployment open = withoutSensitive();
    List<RawSetting> given =
        open.settings.stream()
            .map(Given::raw)
            .filter(
                raw ->
                    !raw.equals(RawSetting.GCLOUDS_REGION)
                        && !raw.equals(TerraformJob.RUNNING_STREAM))
            .toList();
    ResolvedJob job =
        Engine.judge(
                JobInputs.EMPTY.with(LaunchInputs.NONE.plusSetters(given).plusArgs(args)),
                Moment.LAUNCH)
            .job();
    Stream<String> own =
        Stream.concat(
            job.userValues().keySet().stream().map(option -> "--" + option),
            open.parameters.stream().map(parameter -> parameter.origin().masked().toString()));
    return new Written(
        job,
        StandIns.of(open.unknownTo(JobInputs.EMPTY), job),
        Stream.concat(own, open.unknown.stream().map(Unknown::name)).distinct().toList());
  }

  /** A class has a builder, which tidies its flags. */
  Moment moment(JobInputs declared) {
    return launcher.format() != null
        ? Moment.TEMPLATE
        : declared.pipeline() != null ? Moment.LAUNCH : Moment.SCRIPT;
  }

  /** The arguments and parameters may be secrets. */
  @Override
  public String toString() {
    return name;
  }
}
