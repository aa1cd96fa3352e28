package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.BuildRules;
import io.github.dataflowintent.engine.update.UpdateRules;
import java.util.regex.Pattern;

/**
 * Finds flags of ours that the JVM was started with and that nothing has read, as happens when Beam
 * parses leniently.
 */
final class UnreadFlags {
  private UnreadFlags() {}

  /**
   * Refuses to run a job that was only to be explained, and warns of a baseline flag that does
   * nothing.
   */
  static void check(ResolvedJob job, OptionsSnapshot options) {
    String fix =
        "Give main's arguments to the builder that makes these options, or remove the flag.";
    if (isUnread(Keys.EXPLAIN, BuildRules.EXPLAIN_UNREAD, job, options)) {
      throw BuildRules.EXPLAIN_UNREAD.failure(
          "The command line has --explain, but no builder has read it, so the job would run.", fix);
    }
    for (Key flag : Keys.BASELINE_FLAGS) {
      if (isUnread(flag, UpdateRules.FLAG_UNREAD, job, options)) {
        BuiltOptions.LOG.warn(
            "{}",
            UpdateRules.FLAG_UNREAD.finding(
                "The command line has --"
                    + flag
                    + ", but no builder has read it, so it does nothing.",
                fix));
      }
    }
  }

  private static boolean isUnread(Key flag, Rule rule, ResolvedJob job, OptionsSnapshot options) {
    // The flag by itself, or in the arguments that Maven passes on.
    Pattern given = Pattern.compile("(?:\\s|-Dexec\\.args=)--" + flag + "(?:\\s|$|=(?!(?i)false))");
    return !options.isSet(flag.option())
        && !job.settings().has(flag)
        && !job.waives(rule.id())
        && given.matcher(System.getProperty("sun.java.command", "")).find();
  }
}
