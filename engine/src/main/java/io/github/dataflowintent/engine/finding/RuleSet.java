package io.github.dataflowintent.engine.finding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The rules on one subject. Declaring a rule as a constant of the subject's class lists it here.
 */
public final class RuleSet {
  private final String title;
  private final List<Rule> rules = new ArrayList<>();

  public RuleSet(String title) {
    this.title = title;
  }

  /** Declares an error that no waiver lifts: a self-contradiction, or what Beam never accepts. */
  public Rule invalid(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.NEVER, false, link));
  }

  /** Declares an error that plain Beam would let through, and that can therefore be waived. */
  public Rule error(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.ALWAYS, false, link));
  }

  /** Declares an error on settings that Beam's Dataflow runner refuses together. */
  public Rule refusal(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.OFF_DATAFLOW, false, link));
  }

  /** Declares an error on the form of a value that only the Dataflow service reads. */
  public Rule badValue(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.ALWAYS, true, link));
  }

  /** Declares an error on the form of a value that only Beam's Dataflow runner refuses. */
  public Rule refusedValue(String id, String link) {
    return add(new Rule(id, Severity.ERROR, Rule.Waivable.OFF_DATAFLOW, true, link));
  }

  public Rule warning(String id, String link) {
    return add(new Rule(id, Severity.WARNING, Rule.Waivable.ALWAYS, false, link));
  }

  public Rule note(String id, String link) {
    return add(new Rule(id, Severity.NOTE, Rule.Waivable.ALWAYS, false, link));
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
