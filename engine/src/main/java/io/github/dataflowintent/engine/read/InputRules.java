package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;

/** The rules on how flags, setters and configuration are written. The readers report them. */
public final class InputRules {
  public static final RuleSet RULES = new RuleSet("Flags and values");

  static final Rule SYNTAX = RULES.invalid("flag-syntax", Docs.BEAM_FLAGS);
  static final Rule JOINED = RULES.error("flags-in-one-argument", Docs.BEAM_FLAGS);
  static final Rule IN_VALUE = RULES.warning("flag-in-value", Docs.BEAM_FLAGS);
  public static final Rule SPELLING = RULES.error("flag-spelling", Docs.BEAM_FLAGS);
  static final Rule NEAR_MISS = RULES.warning("flag-near-miss", Docs.BEAM_FLAGS);
  static final Rule UNKNOWN = RULES.invalid("flag-unknown", Docs.BEAM_FLAGS);
  static final Rule REPEATED = RULES.invalid("flag-repeated", Docs.BEAM_FLAGS);
  static final Rule ENTRY_REPEATED = RULES.warning("entry-repeated", Docs.DSL);
  static final Rule ENTRY_MALFORMED = RULES.warning("entry-malformed", Docs.BEAM_FLAGS);
  static final Rule TOO_LONG = RULES.invalid("input-too-long", Docs.DSL);
  static final Rule CONFIG_UNUSED = RULES.warning("config-unused", Docs.DSL);
  public static final Rule EMPTY = RULES.error("value-empty", Docs.DSL);
  static final Rule LEFT_EMPTY = RULES.warning("value-left-empty", Docs.BEAM_FLAGS);
  public static final Rule MALFORMED = RULES.error("value-malformed", Docs.DSL);
  public static final Rule OUT_OF_RANGE = RULES.error("number-out-of-range", Docs.DSL);

  private InputRules() {}
}
