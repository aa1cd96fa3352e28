package io.github.dataflowintent.dsl.rules;

import io.github.dataflowintent.dsl.finding.Docs;
import io.github.dataflowintent.dsl.finding.Rule;
import io.github.dataflowintent.dsl.finding.RuleSet;

/**
 * Faults in a project rather than in a job's settings. The processor and the Beam adapter report
 * them.
 */
public final class BuildRules {
  static final RuleSet RULES = new RuleSet("Your build");

  public static final Rule OPTIONS_INTERFACE = RULES.invalid("options-interface", Docs.ANNOTATIONS);
  public static final Rule CLASS_PRIVATE =
      RULES.invalid("pipeline-class-private", Docs.ANNOTATIONS);
  public static final Rule NAME_TAKEN = RULES.invalid("generated-name-taken", Docs.ANNOTATIONS);
  public static final Rule STALE_FILE = RULES.warning("generated-file-stale", Docs.SETUP);
  public static final Rule UNRESOLVED = RULES.invalid("value-unresolved", Docs.ANNOTATIONS);
  public static final Rule DEPENDENCY_MISSING = RULES.invalid("dependency-missing", Docs.SETUP);
  public static final Rule PROCESSOR_OPTION = RULES.invalid("processor-option", Docs.SETUP);
  public static final Rule BEAM_VERSION = RULES.invalid("beam-version", Docs.SETUP);
  public static final Rule PLAIN_PIPELINE = RULES.invalid("plain-pipeline", Docs.GRAPH);
  public static final Rule NOT_EXPORTABLE = RULES.invalid("not-exportable", Docs.EXPORT);

  private BuildRules() {}
}
