package io.github.dataflowintent.dsl.rules;

import io.github.dataflowintent.dsl.finding.Docs;
import io.github.dataflowintent.dsl.finding.Findings;
import io.github.dataflowintent.dsl.finding.Rule;
import io.github.dataflowintent.dsl.finding.RuleSet;
import io.github.dataflowintent.dsl.finding.Violation;
import io.github.dataflowintent.dsl.model.Attribute;
import io.github.dataflowintent.dsl.model.ClassIntent;
import io.github.dataflowintent.dsl.model.Declared;
import io.github.dataflowintent.dsl.model.Key;
import io.github.dataflowintent.dsl.model.Origin;
import io.github.dataflowintent.dsl.model.Setting;
import io.github.dataflowintent.dsl.model.Text;
import io.github.dataflowintent.dsl.resolve.Job;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The rules that the user has waived, for the job and for single steps. */
record Waivers(Set<String> forJob, Map<String, Set<String>> byStepClass) {
  static final RuleSet RULES = new RuleSet("Waivers");

  private static final Rule UNKNOWN = RULES.warning("waiver-unknown", Docs.DSL);
  private static final Rule REFUSED = RULES.warning("waiver-refused", Docs.DSL);

  /** Collects the waivers, and reports those that can have no effect. */
  static Waivers check(Job job, Findings out) {
    Set<String> forJob = new HashSet<>();
    for (Setting waiver : job.settings().entries(Key.WAIVERS)) {
      forJob.add(waiver.key().entry());
      check(waiver.key().entry(), waiver.origin(), out);
    }
    Map<String, Set<String>> byStepClass = new HashMap<>();
    for (ClassIntent step : job.description().steps()) {
      Set<String> ids = new HashSet<>();
      for (Declared<String> id : step.declared().each(Attribute.ALLOWED_RULES)) {
        ids.add(id.value().strip());
        check(id.value().strip(), id.origin(), out);
      }
      byStepClass.put(step.owner().name(), ids);
    }
    return new Waivers(forJob, byStepClass);
  }

  private static void check(String id, Origin origin, Findings out) {
    Map<String, Rule> rules = new LinkedHashMap<>();
    Engine.ruleSets().forEach(set -> set.rules().forEach(rule -> rules.put(rule.id(), rule)));
    Rule rule = rules.get(id);
    if (rule == null) {
      String nearest =
          Text.nearest(
              id.replace("dataflow:", "").replaceAll("[\\[\\]]", "").replace('_', '-'),
              rules.keySet());
      out.report(UNKNOWN, origin)
          .problem("%s names no rule, so it waives nothing.", origin)
          .fix(
              "Use %s.",
              nearest == null
                  ? "the id that follows \"dataflow:\" in the finding"
                  : "the id " + nearest);
    } else if (!rule.waivable()) {
      out.report(REFUSED, origin)
          .problem(
              "%s waives nothing: the rule is about a malformed value or a self-contradiction.",
              origin)
          .fix("Remove the waiver, and correct what the rule reports.");
    }
  }

  boolean cover(Violation violation) {
    String id = violation.rule().id();
    if (!violation.rule().waivable()) {
      return false;
    }
    for (String stepClass : violation.classes()) {
      if (byStepClass.getOrDefault(stepClass, Set.of()).contains(id)) {
        return true;
      }
    }
    return forJob.contains(id);
  }
}
