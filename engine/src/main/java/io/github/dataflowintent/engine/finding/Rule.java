package io.github.dataflowintent.engine.finding;

import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that can be wrong with a job. A single finding may be reported under a variant, which
 * has the same id.
 *
 * @param id stable across releases, because users waive rules by it
 * @param link the page that it rests on
 */
public record Rule(String id, Severity severity, Waivable waivable, Scope scope, String link) {
  /** Where a waiver lifts a finding. */
  public enum Waivable {
    ALWAYS,
    /** Beam's Dataflow runner would throw anyway. */
    OFF_DATAFLOW,
    /** The job contradicts itself, or Beam would refuse it on any runner. */
    NEVER
  }

  /** Which runners an error stops. */
  public enum Scope {
    ANY_RUNNER,
    /** Settings that only Dataflow acts on clash: a warning once another runner is named. */
    DATAFLOWS_SETTINGS,
    /** A value that other runners never read: a warning on them. */
    DATAFLOW_ONLY
  }

  public boolean dataflowOnly() {
    return scope == Scope.DATAFLOW_ONLY;
  }

  public Rule waivable(Waivable where) {
    return new Rule(id, severity, where, scope, link);
  }

  /** Returns the variant that no waiver lifts if {@code certain}, and otherwise this rule. */
  public Rule firmIf(boolean certain) {
    return certain ? new Rule(id, severity, Waivable.NEVER, Scope.ANY_RUNNER, link) : this;
  }

  /** Returns the variant that is only a warning if {@code doubtful}, and otherwise this rule. */
  public Rule warningIf(boolean doubtful) {
    return doubtful ? new Rule(id, Severity.WARNING, Waivable.ALWAYS, scope, link) : this;
  }

  public Rule onDataflowOnly() {
    return new Rule(id, severity, waivable, Scope.DATAFLOW_ONLY, link);
  }

  public Finding finding(String message, String fix) {
    return new Finding(id, severity, Text.visible(message), Text.visible(fix), link, null);
  }

  /** Returns the exception for a fault that is found outside the engine. */
  public RefusedException failure(String message, String fix) {
    return new RefusedException(List.of(finding(message, fix)));
  }

  /** Does the same, and keeps what was thrown, if anything was. */
  public RefusedException failure(String message, String fix, @Nullable Throwable cause) {
    RefusedException failure = failure(message, fix);
    failure.initCause(cause);
    return failure;
  }
}
