package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.engine.input.CodeChanges;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.read.Annotations;
import io.github.dataflowintent.engine.rules.BuildRules;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.beam.sdk.options.PipelineOptions;

/** Brings a pipeline class's intent to options that its builder did not make. */
public final class ClassOptions {
  /** Intent that no job is the worse for losing. */
  private static final Set<IntentKind> NOT_FOR_THE_JOB =
      EnumSet.of(IntentKind.ALLOW, IntentKind.USES_OPTIONS, IntentKind.FLEX_TEMPLATE);

  private ClassOptions() {}

  /** Checks the class's intent with the values that the options have, and applies it to them. */
  public static void apply(PipelineOptions options, Class<?> pipelineClass) {
    BuiltOptions built = BuiltOptions.in(options, options);
    JobInputs declared = OptionsInterface.describe(pipelineClass);
    if (Objects.equals(built.inputs().pipeline(), declared.pipeline())) {
      return;
    }
    OptionsSnapshot snapshot = new OptionsSnapshot(options);
    JobInputs found = built.describe(snapshot);
    // What the options hold has the standing of a command line, which is where it usually came
    // from.
    List<RawSetting> given =
        found.launch().changes().set().stream()
            .map(
                set ->
                    new RawSetting(
                        set.key(), set.value(), Origin.flag(set.key().option(), set.value())))
            .toList();
    LaunchInputs launch =
        found
            .launch()
            .withChanges(CodeChanges.NONE)
            .plusSetters(given)
            .plusArgs(built.isFromBuilder() ? List.of() : LeftBehind.in(snapshot).baselineFlags());

    Map<String, UserOption> own = new HashMap<>(found.userOptions().byName());
    // Whether the user's own options are complete is for whatever made them to say.
    declared.userOptions().byName().forEach((name, option) -> own.put(name, option.optional()));
    List<Declaration> intent = new ArrayList<>(declared.intent().all());
    intent.addAll(found.intent().all());
    JobInputs job =
        declared
            .with(new Declarations(intent))
            .plusSteps(found.steps())
            .with(new UserOptions(own, false))
            .with(launch);

    Verdict verdict = Judge.strictly(job, Moment.BUILD);
    verdict.requireValid();
    OptionsEdit.make(
        options, snapshot, verdict.job().missingFrom(built.applied()), built.stale(verdict.job()));
    Map<String, UserValue> fromFlags = new HashMap<>(verdict.job().userValues());
    fromFlags
        .entrySet()
        .removeIf(value -> !value.getValue().origin().isIntent() || snapshot.isSet(value.getKey()));
    OptionsFactory.setUserValues(options, fromFlags, OptionsInterface.usedBy(pipelineClass));
    BuiltOptions.keep(verdict, options);
  }

  /** Refuses options that know of no pipeline class when such a class is among the callers. */
  public static void requireCallersIntent(PipelineOptions options) {
    BuiltOptions built = BuiltOptions.in(options, options);
    if (built.inputs().pipeline() != null) {
      return;
    }
    List<Class<?>> callers =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(
                frames ->
                    frames
                        .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .distinct()
                        .toList());
    for (Class<?> caller : callers) {
      for (Class<?> type = caller; type != null; type = type.getEnclosingClass()) {
        if (type.getAnnotations().length > 0 && hasIntentToLose(Annotations.of(type))) {
          refuseUnlessWaived(Annotations.of(type), built.describe(new OptionsSnapshot(options)));
          return;
        }
      }
    }
  }

  private static boolean hasIntentToLose(ClassIntent type) {
    return type.owner().kind() == ClassKind.PIPELINE
        && type.declared().all().stream()
            .anyMatch(declaration -> !NOT_FOR_THE_JOB.contains(declaration.intent()));
  }

  private static void refuseUnlessWaived(ClassIntent caller, JobInputs options) {
    String id = BuildRules.NOT_APPLIED.id();
    JobInputs withItsWaivers = options;
    for (Declaration declaration : caller.declared().all()) {
      withItsWaivers =
          declaration.intent() == IntentKind.ALLOW
              ? withItsWaivers.plus(declaration)
              : withItsWaivers;
    }
    if (Judge.leniently(withItsWaivers, Moment.BUILD).job().waives(id)) {
      return;
    }
    String name = caller.owner().simpleName();
    throw BuildRules.NOT_APPLIED.failure(
        name
            + " declares intent and creates a pipeline, but its builder did not make these options."
            + " The job would run without that intent.",
        "Write IntentPipeline.create(options, " + name + ".class).");
  }
}
