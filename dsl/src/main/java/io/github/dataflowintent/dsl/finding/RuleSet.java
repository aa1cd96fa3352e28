package io.github.dataflowintent.dsl.finding;

import io.github.dataflowintent.dsl.Severity;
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

  /** Declares an error that no waiver lifts: a malformed value or a self-contradiction. */
  public Rule invalid(String id, String source) {
    return add(new Rule(id, Severity.ERROR, false, source));
  }

  /** Declares an error that rests on a limit of Google's, which may change. */
  public Rule error(String id, String source) {
    return add(new Rule(id, Severity.ERROR, true, source));
  }

  public Rule warning(String id, String source) {
    return add(new Rule(id, Severity.WARNING, true, source));
  }

  public Rule note(String id, String source) {
    return add(new Rule(id, Severity.NOTE, true, source));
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
