package io.github.dataflowintent.engine.finding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The rules on one topic. Declaring a rule as a constant of the topic's class lists it here. */
public final class RuleSet {
  private final String title;
  private final Rule.Scope scope;
  private final List<Rule> rules = new ArrayList<>();

  public RuleSet(String title) {
    this(title, Rule.Scope.ANY_RUNNER);
  }

  private RuleSet(String title, Rule.Scope scope) {
    this.title = title;
    this.scope = scope;
  }

  /** Starts a topic whose settings no runner but Dataflow acts on. */
  public static RuleSet onDataflowsSettings(String title) {
    return new RuleSet(title, Rule.Scope.DATAFLOWS_SETTINGS);
  }

  /** Declares an error that no waiver lifts: a self-contradiction, or what Beam never accepts. */
  public Rule invalid(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.NEVER, scope, link));
  }

  /** Declares an error that plain Beam would let through, and that can therefore be waived. */
  public Rule error(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.ALWAYS, scope, link));
  }

  /** Declares an error that stops a job on every runner, whatever its topic. */
  public Rule errorOnAnyRunner(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.ALWAYS, Rule.Scope.ANY_RUNNER, link));
  }

  /** Declares an error on settings that Beam's Dataflow runner refuses together. */
  public Rule refusal(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.OFF_DATAFLOW, scope, link));
  }

  /** Declares an error on the form of a value that only the Dataflow service reads. */
  public Rule badValue(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.ALWAYS, Rule.Scope.DATAFLOW_ONLY, link));
  }

  /** Declares an error on the form of a value that only Beam's Dataflow runner refuses. */
  public Rule refusedValue(String id, String link) {
    return add(
        new Rule(id, Severity.ERROR, Rule.Waivable.OFF_DATAFLOW, Rule.Scope.DATAFLOW_ONLY, link));
  }

  public Rule warning(String id, String link) {
    return add(new Rule(id, Severity.WARNING, Rule.Waivable.ALWAYS, scope, link));
  }

  public Rule note(String id, String link) {
    return add(new Rule(id, Severity.NOTE, Rule.Waivable.ALWAYS, scope, link));
  }

  private Rule add(Rule rule) {
    rules.add(rule);
    return rule;
  }

  public String title() {
    return title;
  }

  public List<Rule> rules() {
    return Collections.unmodifiableList(rules);
  }
}
