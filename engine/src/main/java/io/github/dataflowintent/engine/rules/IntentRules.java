package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.AnnotatedClass;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Limits;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declarations that are misplaced, empty or nonsense, and values that would defeat one. */
final class IntentRules {
  static final RuleSet RULES = new RuleSet("Intent");

  private static final Rule TARGET = RULES.error("annotation-target", Docs.ANNOTATIONS);
  private static final Rule MODE_CONFLICT = RULES.invalid("mode-conflict", Docs.ANNOTATIONS);
  private static final Rule EMPTY = RULES.error("intent-empty", Docs.ANNOTATIONS);
  static final Rule DEFEATED = RULES.invalid("intent-defeated", Docs.DSL);

  private static final Map<IntentKind, String> EXAMPLES_WITH_A_VALUE =
      Map.of(
          IntentKind.MIN_RESOURCES,
          "@MinResources(cpu = 4, ramGb = 16)",
          IntentKind.WORKERS,
          "@Workers(max = 10)",
          IntentKind.THREADS,
          "@Threads(8)",
          IntentKind.DISK,
          "@Disk(sizeGb = 50)",
          IntentKind.PLACEMENT,
          "@Placement(region = \"us-central1\")");

  private IntentRules() {}

  static void check(ResolvedJob job, Reporter out) {
    ClassIntent pipeline = job.inputs().pipeline();
    if (pipeline != null) {
      checkTarget(pipeline, out);
    }
    checkValues(job.intent(), out);
    for (ClassIntent step : job.inputs().steps()) {
      checkTarget(step, out);
      checkValues(step.declared(), out);
    }
    checkStepNames(job, out);

    Origin batch = job.intent().origin(IntentKind.BATCH);
    Origin streaming = job.intent().origin(IntentKind.STREAMING);
    if (batch != null && streaming != null) {
      out.report(MODE_CONFLICT, streaming)
          .problem("%s contradicts %s. A job either ends or it does not.", streaming, batch)
          .fix("Keep one of them, or neither to let the launch decide.");
    }
    for (Setting wanted : job.intended()) {
      checkKept(wanted, job, out);
    }
  }

  private static void checkTarget(ClassIntent type, Reporter out) {
    AnnotatedClass owner = type.owner();
    for (Declaration declaration : type.declared().all()) {
      if (!declaration.intent().standsOn(owner.kind())) {
        out.report(TARGET, declaration.origin())
            .problem(
                "@%s does nothing on %s, which is %s.",
                declaration.intent().annotation().getSimpleName(),
                owner.simpleName(),
                describe(owner.kind()))
            .fix("Move it to %s.", homeOf(declaration.intent()));
      }
    }
    for (String unreachable : type.unreachable()) {
      Origin at = new Origin(Channel.ANNOTATION, unreachable, "", "", null);
      out.report(TARGET, at)
          .problem(
              "%s does not reach %s. Java hands annotations down from superclasses only.",
              unreachable, owner.simpleName())
          .fix("Put it on %s itself, or on a superclass.", owner.simpleName());
    }
  }

  private static String describe(ClassKind kind) {
    return switch (kind) {
      case PIPELINE -> "not a step class";
      case DO_FN -> "a DoFn";
      case TRANSFORM -> "a PTransform";
      case FUNCTION -> "a function";
      case COMBINE_FN -> "a CombineFn";
      case UNSUPPORTED ->
          "an interface, an annotation, or a function or a Beam type that cannot be a step";
    };
  }

  private static String homeOf(IntentKind intent) {
    List<String> homes =
        intent.homes().stream()
            .map(
                kind ->
                    switch (kind) {
                      case PIPELINE -> "the pipeline class";
                      case FUNCTION -> "a SimpleFunction or InferableFunction";
                      default -> describe(kind);
                    })
            .toList();
    int last = homes.size() - 1;
    return last == 0 ? homes.get(0) : Text.list(homes.subList(0, last)) + " or " + homes.get(last);
  }

  private static void checkValues(Declarations intent, Reporter out) {
    for (Declaration declaration : intent.all()) {
      String example = EXAMPLES_WITH_A_VALUE.get(declaration.intent());
      if (example != null && saysNothing(declaration)) {
        out.report(EMPTY, declaration.origin())
            .problem("%s asks for nothing.", declaration.origin())
            .fix("Give it a value, as in %s, or remove it.", example);
      }
      for (AttributeValue<?> value : declaration.values()) {
        if (value.isUsable()) {
          continue;
        }
        if (value.value() instanceof Number) {
          out.report(InputRules.OUT_OF_RANGE.firmIf(true), value)
              .problem("%s is not a number above zero.", value)
              .fix("Give %s a number above zero, or leave it out.", value.attribute());
        } else if (declaration.intent() != IntentKind.FLEX_TEMPLATE) {
          out.report(InputRules.EMPTY.firmIf(true), value)
              .problem("%s has an empty value.", value)
              .fix("Give %s a value, or leave it out.", value.attribute());
        }
      }
    }
    checkAtMost(intent.get(Attribute.CPU), Limits.MOST_CPUS, "a number of vCPUs", out);
    checkAtMost(intent.get(Attribute.RAM_GB), Limits.MOST_RAM_GB, "GB, not MB or bytes", out);
    AttributeValue<Integer> fanout = intent.get(Attribute.HOT_KEY_FANOUT);
    if (fanout != null && fanout.value() == 1) {
      out.report(InputRules.OUT_OF_RANGE.firmIf(true), fanout)
          .problem("%s leaves each key in one part.", fanout)
          .fix("Write %s.", fanout.origin().with(16));
    }
  }

  private static boolean saysNothing(Declaration declaration) {
    for (AttributeValue<?> value : declaration.values()) {
      if (!value.value().equals(false) && !value.value().equals(DiskType.UNSPECIFIED)) {
        return false;
      }
    }
    return true;
  }

  private static void checkAtMost(
      @Nullable AttributeValue<Integer> value, int most, String unit, Reporter out) {
    if (value != null && value.value() > most) {
      out.report(InputRules.OUT_OF_RANGE.firmIf(true), value)
          .problem("%s is more than any machine has.", value)
          .fix("Give %s, at most %d.", unit, most);
    }
  }

  /** A pipeline class names the steps that it means; a step class means itself. */
  private static void checkStepNames(ResolvedJob job, Reporter out) {
    for (Declaration declaration : job.intent().all()) {
      Origin origin = declaration.origin();
      if (namesNone(declaration, Attribute.HOT_KEY_STEPS)) {
        out.report(EMPTY, origin)
            .problem("%s names no step.", origin)
            .fix(
                "Name the combining step, as in %s, or annotate its CombineFn.",
                origin.wording("@HotKeys(steps = \"Total\")", ".hotKeys(16, \"Total\")", ""));
      } else if (namesNone(declaration, Attribute.CAPPED_STEPS)) {
        out.report(EMPTY, origin)
            .problem("%s names no step.", origin)
            .fix(
                "Name the step, as in %s, or annotate its DoFn or PTransform.",
                origin.wording(
                    "@MaxConcurrency(value = 50, steps = \"Write\")",
                    ".maxConcurrency(50, \"Write\")",
                    ""));
      }
    }
    for (ClassIntent step : job.inputs().steps()) {
      for (Attribute<String> names : Attribute.STEP_NAMES) {
        for (AttributeValue<String> name : step.declared().each(names)) {
          out.report(TARGET, name)
              .problem(
                  "%s names a step, but on a step class the annotation means that class.", name)
              .fix("Remove %s, or move the annotation to the pipeline class.", names.name());
        }
      }
    }
  }

  private static boolean namesNone(Declaration declaration, Attribute<String> names) {
    return declaration.intent() == names.intent() && declaration.each(names).isEmpty();
  }

  private static void checkKept(Setting wanted, ResolvedJob job, Reporter out) {
    if (wanted.role() == Setting.Role.DEFAULT) {
      return;
    }
    Setting actual = job.get(wanted.key());
    String needs =
        wanted.key().flag(wanted.value()) + (wanted.derived() ? " (" + wanted.reason() + ")" : "");
    if (actual == null) {
      if (job.inputs().launch().changes().removed().contains(wanted.key())
          && !wanted.key().option().equals(Key.WAIVERS)) {
        out.report(DEFEATED, wanted)
            .problem(
                "Code removed %s from the options after build(), but %s stands for %s.",
                wanted.key(), wanted, needs)
            .fix(
                "Leave it in. To extend a list, add to the one that the getter returns instead of"
                    + " setting a new one.");
      }
      return;
    }
    if (actual.agreesWith(wanted)) {
      return;
    }
    // A launch may retune a value, but @Flags on the same class only contradicts it.
    boolean fromDeclaredFlags = actual.origin().isIntent() && !job.intended().contains(actual);
    boolean unset = actual.is("0"); // To Beam, a count of zero is no count at all.
    if (wanted.role() == Setting.Role.BINDING || fromDeclaredFlags || unset) {
      out.report(DEFEATED, actual)
          .problem("%s defeats %s, which stands for %s.", actual, wanted, needs)
          .fix("Remove %s, or change %s.", actual, wanted);
    }
  }
}
