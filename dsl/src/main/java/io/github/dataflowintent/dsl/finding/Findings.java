package io.github.dataflowintent.dsl.finding;

import com.google.errorprone.annotations.CheckReturnValue;
import com.google.errorprone.annotations.FormatMethod;
import io.github.dataflowintent.dsl.model.GraphFact;
import io.github.dataflowintent.dsl.model.Origin;
import io.github.dataflowintent.dsl.model.Site;
import io.github.dataflowintent.dsl.model.Sourced;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Collects what the rules find: {@code report(rule, at).problem(...).fix(...)}. */
public final class Findings {
  private final List<Violation> violations = new ArrayList<>();

  /** Starts a finding, which at compile time sits on {@code at}. */
  @CheckReturnValue
  public Draft report(Rule rule, Sourced at) {
    Site site = at.origin().site();
    return new Draft(rule, at.origin(), site == null ? List.of() : List.of(site.owner()));
  }

  /** Starts a finding about a step of the graph. */
  @CheckReturnValue
  public Draft report(Rule rule, GraphFact fact) {
    return new Draft(rule, fact.cause(), fact.classes());
  }

  public List<Violation> violations() {
    return List.copyOf(violations);
  }

  /** A finding that still needs its words. */
  public final class Draft {
    private final Rule rule;
    private final Origin at;
    private final List<String> classes;
    private String message = "";

    private Draft(Rule rule, Origin at, List<String> classes) {
      this.rule = rule;
      this.at = at;
      this.classes = classes;
    }

    /** Says what is wrong, with the values, and why. */
    @CheckReturnValue
    @FormatMethod
    public Draft problem(String format, @Nullable Object... values) {
      message = String.format(Locale.ROOT, format, values);
      return this;
    }

    /** Says what to write instead, and records the finding. */
    @FormatMethod
    public void fix(String format, @Nullable Object... values) {
      violations.add(
          new Violation(
              rule,
              rule.finding(message, String.format(Locale.ROOT, format, values)),
              at,
              classes));
    }
  }
}
