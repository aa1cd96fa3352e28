package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;

/**
 * Intent on steps that cannot be wired, or not without changing results. A waiver leaves it out.
 */
public final class WiringRules {
  public static final RuleSet RULES = new RuleSet("Wiring");

  static final Rule NO_SUCH_STEP = RULES.error("step-unknown", Docs.GRAPH);
  static final Rule NOTHING_FANS_OUT = RULES.error("fan-out-no-step", Docs.GRAPH);
  public static final Rule UNWIRABLE = RULES.error("step-unwirable", Docs.GRAPH);
  static final Rule REORDERS = RULES.error("fan-out-before-state", Docs.GRAPH);
  static final Rule NO_COMBINER = RULES.error("hot-keys-no-combiner", Docs.GRAPH);
  static final Rule CHANGES_PANES = RULES.error("hot-keys-change-panes", Docs.GRAPH);
  static final Rule BY_HAND = RULES.error("hot-keys-by-hand", Docs.GRAPH);
  public static final Rule NEEDS_V2 = RULES.badValue("wiring-needs-runner-v2", Docs.GRAPH);
  public static final Rule HINTS_LATE = RULES.error("hints-too-late", Docs.GRAPH);
  public static final Rule NOT_APPLIED = RULES.warning("step-not-applied", Docs.GRAPH);
  static final Rule NOT_INHERITED = RULES.note("inherited-step-absent", Docs.ANNOTATIONS);

  private WiringRules() {}
}
