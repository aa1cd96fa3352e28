package io.github.dataflowintent.dsl.internal.beam;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.input.Copies;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Settings;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;

/** Turns a description into Beam's options. It calls no getter that has a default factory. */
public final class OptionsFactory {
  private static final String STAGER_FLAG = "--stagerClass=";

  private OptionsFactory() {}

  /** Checks the job and makes its options. They get the {@code appName} unless the job has one. */
  public static <T extends PipelineOptions> T build(
      JobInputs inputs, List<Class<?>> usersTypes, Class<T> type, String appName) {
    Class<? extends PipelineOptions> parsedAs =
        usersTypes.isEmpty() ? type : OptionsInterface.asOptions(usersTypes.get(0));
    showHelpIfAsked(inputs, parsedAs);
    Verdict verdict = Judge.strictly(inputs, Moment.BUILD);
    verdict.requireValid();
    ResolvedJob job = verdict.job();

    List<String> flags = Settings.toFlags(job.settings().forBeam());
    if (!job.settings().has(Key.of("appName"))) {
      flags.add("--appName=" + appName);
    }
    if (job.on(Keys.EXPLAIN) != null) {
      flags.removeIf(flag -> flag.startsWith(STAGER_FLAG));
      flags.add(STAGER_FLAG + ExplainOnly.STAGER);
    }
    PipelineOptions options = parse(flags, parsedAs);
    setUserValues(options, job.userValues(), usersTypes);
    if (flags.stream().noneMatch(flag -> flag.startsWith("--" + Key.HINTS + "="))) {
      // Beam's default for this list is immutable.
      options.as(ResourceHintsOptions.class).setResourceHints(new ArrayList<>());
    }
    BuiltOptions.keep(verdict, options);
    Rehearsal rehearsal = Rehearsal.governing();
    if (rehearsal != null) {
      options.as(IntentOptions.class).setDataflowIntentDryRun(rehearsal);
      options.as(GcsOptions.class).setPathValidatorClass(DryRunPaths.class);
    }

    return options.as(type);
  }

  /** Gives options the values of the user's own, each through the interface that declares it. */
  static void setUserValues(
      PipelineOptions options, Map<String, UserValue> values, List<Class<?>> usersTypes) {
    Map<Class<? extends PipelineOptions>, List<String>> flags = new HashMap<>();
    List<Property> written = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          Property property = Property.named(name, usersTypes);
          if (value instanceof UserValue.Typed typed) {
            property.set(options, Copies.of(typed.value()));
          } else if (value instanceof UserValue.Written texts) {
            written.add(property);
            for (String text : texts.texts()) {
              flags
                  .computeIfAbsent(property.owner(), unused -> new ArrayList<>())
                  .add("--" + name + "=" + text);
            }
          }
        });
    Map<Class<?>, PipelineOptions> parsed = new HashMap<>();
    flags.forEach((owner, ownFlags) -> parsed.put(owner, parse(ownFlags, owner)));
    for (Property property : written) {
      property.set(options, property.get(requireNonNull(parsed.get(property.owner()))));
    }
  }

  private static void showHelpIfAsked(JobInputs inputs, Class<? extends PipelineOptions> type) {
    for (String arg : inputs.launch().args()) {
      if (arg.equals("--help") || arg.startsWith("--help=")) {
        // Beam prints the help and exits, as it does for any pipeline.
        PipelineOptionsFactory.register(type);
        PipelineOptionsFactory.fromArgs(arg).as(type);
      }
    }
  }

  static <T extends PipelineOptions> T parse(List<String> flags, Class<T> type) {
    try {
      return PipelineOptionsFactory.fromArgs(flags.toArray(new String[0])).as(type);
    } catch (RuntimeException refused) {
      // Beam's message may quote a secret, so find the flags at fault and say it afresh. If the
      // interface itself is at fault, Beam says so here.
      PipelineOptionsFactory.as(type);
      List<Finding> findings = new ArrayList<>();
      flags.forEach(flag -> findings.addAll(refusalOf(flag, type)));
      throw findings.isEmpty()
          ? InputRules.MALFORMED.failure(
              "Beam cannot read the flags together.", "Give each option that is not a list once.")
          : new RefusedException(findings);
    }
  }

  private static List<Finding> refusalOf(String flag, Class<? extends PipelineOptions> type) {
    try {
      PipelineOptionsFactory.fromArgs(flag).as(type);
      return List.of();
    } catch (RuntimeException refused) {
      String name = flag.substring(2, flag.indexOf('='));
      String problem = "Beam cannot read the value of --" + name + " as that option's type.";
      return List.of(
          InputRules.MALFORMED.finding(
              problem,
              name.equals(Keys.RUNNER.option()) || name.endsWith("Class")
                  ? "Check the name, and that its jar is on the class path."
                  : "Give a value of the option's type; for an object, JSON."));
    }
  }
}
