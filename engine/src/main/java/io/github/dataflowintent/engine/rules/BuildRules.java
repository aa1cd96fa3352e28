package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.wiring.Unwired;
import java.util.List;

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

  public static final Rule PLAIN_PIPELINE = RULES.error("plain-pipeline", Docs.GRAPH);
  public static final Rule NOT_APPLIED = RULES.error("intent-not-applied", Docs.GRAPH);
  public static final Rule EXPLAIN_UNREAD = RULES.error("explain-unread", Docs.GRAPH);
  public static final Rule NOT_EXPORTABLE = RULES.invalid("not-exportable", Docs.EXPORT);

  public static final String USE_INTENT_PIPELINE =
      "Write IntentPipeline.create(options) instead of Pipeline.create(options).";

  private BuildRules() {}

  static void check(ResolvedJob job, Reporter out) {

    List<Setting> frozen = job.inputs().launch().changes().frozen();
    if (frozen != null) {
      checkPlainPipeline(job, frozen, out);
    }
  }

  private static void checkPlainPipeline(ResolvedJob job, List<Setting> applied, Reporter out) {
    List<Origin> unwired = Unwired.in(job.graph(), job.intent(), job.inputs().steps());
    unwired.forEach(cause -> reportLeftOut(cause, "needs a change to the graph", out));
    if (unwired.isEmpty()) {
      for (Setting setting : job.missingFrom(applied)) {
        reportLeftOut(setting, "turns out to need " + setting.key().flag(setting.value()), out);
      }
    }
  }

  private static void reportLeftOut(HasOrigin cause, String need, Reporter out) {
    out.report(PLAIN_PIPELINE, cause)
        .problem("%s %s, which a plain Pipeline would leave out.", cause, need)
        .fix("%s", USE_INTENT_PIPELINE);
  }
}
