package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.resolve.Policies;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The rules that the user or the team's policy has waived, for the job and for single steps. */
record Waivers(
    boolean onDataflow,
    Policies policies,
    Set<String> forJob,
    Map<String, Set<String>> byStepClass,
    Map<Origin, String> written) {
  static final RuleSet RULES = new RuleSet("Waivers");

  private static final Rule UNKNOWN = RULES.warning("waiver-unknown", Docs.DSL);
  private static final Rule REFUSED = RULES.warning("waiver-refused", Docs.DSL);

  static Waivers of(ResolvedJob job) {
    Map<Origin, String> written = new LinkedHashMap<>();
    Set<String> forJob = new HashSet<>();
    for (Setting waiver : job.settings().entries(Key.WAIVERS)) {
      forJob.add(waiver.key().entry());
      written.put(waiver.origin(), waiver.key().entry());
    }
    Map<String, Set<String>> byStepClass = new HashMap<>();
    for (ClassIntent step : job.inputs().steps()) {
      Set<String> ids = new HashSet<>();
      for (AttributeValue<String> id : step.declared().each(Attribute.ALLOWED_RULES)) {
        ids.add(id.value().strip());
        written.put(id.origin(), id.value().strip());
      }
      byStepClass.put(step.owner().name(), ids);
    }
    return new Waivers(
        job.onDataflow() != null && !job.inputs().launcher().isClassic(),
        Policies.of(job),
        forJob,
        byStepClass,
        written);
  }

  /** Reports the waivers that can have no effect on what was found. */
  static void check(ResolvedJob job, Reporter out) {
    Waivers waivers = of(job);
    if (!waivers.written.isEmpty()) {
      waivers.reportUseless(out);
    }
  }

  private void reportUseless(Reporter out) {
    Map<String, Rule> rules = Topic.rulesById();
    Set<String> firm = new HashSet<>();
    out.violations().stream()
        .map(Violation::rule)
        .filter(this::isFirm)
        .forEach(rule -> firm.add(rule.id()));
    written.forEach(
        (origin, id) -> {
          Rule rule = rules.get(id);
          if (rule == null) {
            out.report(UNKNOWN, origin)
                .problem("%s names no rule, so it waives nothing.", origin)
                .fix(() -> renaming(id, rules.keySet()));
          } else if (rule.waivable() == Rule.Waivable.NEVER || firm.contains(id)) {
            out.report(REFUSED, origin)
                .problem(
                    "%s cannot lift that finding: %s.",
                    origin,
                    id.equals(TeamFiles.BREACH.id()) || policies.raising(id) != null
                        ? "only the team's policy itself can"
                        : "the job contradicts itself, or would be refused anyway")
                .fix("Remove the waiver, and correct what the rule reports.");
          }
        });
  }

  static String renaming(String id, Set<String> known) {
    String nearest =
        Text.nearest(
            id.replace("dataflow:", "").replaceAll("[\\[\\]]", "").replace('_', '-'), known);
    return nearest == null
        ? "Use the id that follows \"dataflow:\" in the finding."
        : "Use the id " + nearest + ".";
  }

  private boolean isFirm(Rule rule) {
    return policies.raising(rule.id()) != null
        || rule.waivable() == Rule.Waivable.NEVER
        || (rule.waivable() == Rule.Waivable.OFF_DATAFLOW && onDataflow);
  }

  boolean cover(Violation violation) {
    String id = violation.rule().id();
    if (isFirm(violation.rule())) {
      return false;
    }
    for (String stepClass : violation.classes()) {
      if (byStepClass.getOrDefault(stepClass, Set.of()).contains(id)) {
        return true;
      }
    }
    return forJob.contains(id) || policies.allow(id);
  }
}
