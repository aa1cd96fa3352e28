package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.regex.Pattern;

/** Sees to it that a job with {@code --explain} is never run. */
public final class ExplainOnly {
  /**
   * The stager that stops even a copy of the options. It throws the API's exception, so it stands
   * beside that.
   */
  static final String STAGER = "io.github.dataflowintent.dsl.ExplainOnlyStager";

  /** The flag by itself, or in the arguments that Maven passes on. */
  private static final Pattern FLAG =
      Pattern.compile("(?:\\s|-Dexec\\.args=)--explain(?:\\s|$|=(?!(?i)false))");

  private ExplainOnly() {}

  /**
   * Refuses to run a job when the JVM was started with {@code --explain} and nothing has read the
   * flag, as happens when Beam parses leniently.
   */
  static void requireRead(ResolvedJob job, OptionsSnapshot options) {
    if (!options.isSet(Keys.EXPLAIN.option())
        && !job.settings().has(Keys.EXPLAIN)
        && !job.waives(BuildRules.EXPLAIN_UNREAD.id())
        && FLAG.matcher(System.getProperty("sun.java.command", "")).find()) {
      throw BuildRules.EXPLAIN_UNREAD.failure(
          "The command line has --explain, but no builder has read it, so the job would run.",
          "Give main's arguments to the builder that makes these options, or remove the flag.");
    }
  }

  public static RefusedException refusal() {
    return BuildRules.PLAIN_PIPELINE.failure(
        "--explain asks for a plan, but a plain Pipeline would run the job.",
        BuildRules.USE_INTENT_PIPELINE);
  }
}
