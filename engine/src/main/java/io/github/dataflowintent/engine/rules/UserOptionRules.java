package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The user's own options: those that are required, and those that share a name with Beam's. */
final class UserOptionRules {
  static final RuleSet RULES = new RuleSet("Your own options");

  private static final Rule REQUIRED = RULES.error("option-required", Docs.DSL);

  private static final Rule SHARED = RULES.warning("option-shared", Docs.DSL);

  private UserOptionRules() {}

  /**
   * Returns the options that the user declares too, and whose values are not of Dataflow's form.
   */
  static Set<String> takenOver(UserOptions own, List<Violation> found) {
    Set<String> names = new HashSet<>();
    for (Violation violation : found) {
      if (violation.rule().dataflowOnly()
          && violation.rule().waivable() == Rule.Waivable.ALWAYS
          && violation.at() instanceof Setting setting
          && !setting.key().isEntry()
          && !setting.origin().isIntent()
          && own.byName().containsKey(setting.key().option())) {
        names.add(setting.key().option());
      }
    }
    return names;
  }

  static void check(ResolvedJob job, Reporter out) {
    for (String name : new TreeSet<>(job.inputs().userOptions().takenOver())) {
      if (!job.isOffDataflow()) {
        out.report(SHARED, Origin.flag(name, ""))
            .problem(
                "Your option %s is also Beam's. Dataflow gets its value too, which is not of the"
                    + " form that Dataflow expects.",
                name)
            .fix("Rename your option, or correct the value if it is meant for Dataflow.");
      }
    }
    if (!job.isLaunch() || job.moment() == Moment.RUN) {
      return;
    }
    Map<String, List<UserOption>> groups = new TreeMap<>();
    for (UserOption option : job.inputs().userOptions().byName().values()) {
      for (String group : option.groups()) {
        groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(option);
      }
      if (option.required() && option.groups().isEmpty() && !hasValue(option, job)) {
        out.report(REQUIRED, Origin.flag(option.name(), ""))
            .problem("The option %s is required, and has no value.", option.name())
            .fix("Add --%s=<value>.", option.name());
      }
    }
    for (List<UserOption> group : groups.values()) {
      if (group.stream().noneMatch(option -> hasValue(option, job))) {
        List<String> names = group.stream().map(UserOption::name).toList();
        out.report(REQUIRED, Origin.flag(names.get(0), ""))
            .problem("One of the options %s is required, and none has a value.", Text.list(names))
            .fix("Add --%s=<value>, or another of them.", names.get(0));
      }
    }
  }

  private static boolean hasValue(UserOption option, ResolvedJob job) {
    // A classic template is built with its plain values, and launched with the others.
    boolean leftToTemplate =
        option.valueProvider()
            ? job.get(Keys.TEMPLATE_LOCATION) != null
            : job.inputs().launcher().isClassic();
    boolean beams =
        job.settings().has(Key.of(option.name()))
            || !job.settings().entries(option.name()).isEmpty();
    return option.defaulted()
        || leftToTemplate
        || beams
        || job.userValues().containsKey(option.name());
  }
}
