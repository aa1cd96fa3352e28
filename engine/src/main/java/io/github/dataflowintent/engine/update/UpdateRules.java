package io.github.dataflowintent.engine.update;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Keys;

/** The rules on baselines, and on what an update has to keep. */
public final class UpdateRules {
  public static final RuleSet RULES = new RuleSet("Updates");

  static final Rule MISSING = RULES.error("baseline-missing", Docs.BASELINES);
  static final Rule UNREADABLE = RULES.error("baseline-unreadable", Docs.BASELINES);
  static final Rule NEWER = RULES.error("baseline-newer", Docs.BASELINES);
  public static final Rule UNWRITABLE = RULES.invalid("baseline-unwritable", Docs.BASELINES);
  static final Rule NOT_SAVED = RULES.warning("baseline-not-saved", Docs.BASELINES);
  public static final Rule FLAG_UNREAD = RULES.warning("baseline-flag-unread", Docs.BASELINES);
  static final Rule UNCHECKED = RULES.warning("update-unchecked", Docs.UPDATES);
  static final Rule MAPPING = RULES.warning("update-mapping-unknown", Docs.UPDATES);
  static final Rule LAMBDA_NAME = RULES.warning("update-name-unstable", Docs.BASELINES);

  static final Rule OTHER_JOB = RULES.error("update-other-job", Docs.UPDATES);
  static final Rule LOCATION = RULES.error("update-location", Docs.UPDATES);
  static final Rule ZONE = RULES.warning("update-zone-pinning", Docs.UPDATES);
  static final Rule ENGINE_ON = RULES.error("update-engine-on", Docs.STREAMING_ENGINE);
  static final Rule PRIME_ON = RULES.error("update-prime-on", Docs.PRIME);
  static final Rule TURNED_OFF = RULES.warning("update-feature-off", Docs.BASELINES);
  static final Rule RUNNER = RULES.warning("update-runner", Docs.BASELINES);
  static final Rule BEAM = RULES.warning("update-beam-version", Docs.UPDATES);

  static final Rule STEP_GONE = RULES.error("update-step-gone", Docs.UPDATES);
  static final Rule NAME_TAKEN = RULES.warning("update-name-taken", Docs.BASELINES);
  static final Rule DATA_DROPPED = RULES.warning("update-data-dropped", Docs.UPDATES);
  static final Rule SIDE_INPUTS = RULES.error("update-side-inputs", Docs.UPDATES);
  static final Rule CODER = RULES.error("update-coder", Docs.UPDATES);
  static final Rule CODER_FUNCTIONS = RULES.warning("update-coder-functions", Docs.BASELINES);
  static final Rule SCHEMA = RULES.error("update-schema", Docs.UPDATES);
  static final Rule SCHEMA_UNSURE = RULES.warning("update-schema-risk", Docs.BASELINES);
  static final Rule ENUM = RULES.warning("update-enum-order", Docs.BASELINES);
  static final Rule SERIAL_FORM = RULES.warning("update-serial-form", Docs.BASELINES);
  static final Rule STATE = RULES.warning("update-state", Docs.UPDATES);
  static final Rule WINDOWS = RULES.warning("update-windows", Docs.UPDATES);

  /** The way out of any change that an update cannot take. */
  static final String RELAUNCH = "drain the job and launch a new one";

  static final String ASK_GOOGLE =
      "run Google's own check with --update "
          + Keys.VALIDATE_ONLY.flag("")
          + ", which replaces nothing";

  private UpdateRules() {}

  /** Returns whether the rule is about what may keep a build from updating the baseline's job. */
  public static boolean isIncompatibility(String id) {
    return id.startsWith("update-")
        && RULES.rules().stream().anyMatch(rule -> rule.id().equals(id));
  }
}
