package io.github.dataflowintent.dsl.internal.beam;

import com.google.api.services.dataflow.model.DataflowPackage;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.beam.runners.dataflow.util.PackageUtil;
import org.apache.beam.runners.dataflow.util.Stager;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * The stager class of options that were built with {@code --explain}. Unlike the other guards it is
 * plain JSON, so that even a copy of the options submits nothing to Dataflow.
 */
public final class ExplainOnly implements Stager {
  /** The flag by itself, or in the arguments that Maven passes on. */
  private static final Pattern FLAG =
      Pattern.compile("(?:\\s|-Dexec\\.args=)--explain(?:\\s|$|=(?!(?i)false))");

  private ExplainOnly() {}

  /** Called by Beam, before it uploads anything. */
  public static ExplainOnly fromOptions(PipelineOptions unused) {
    return new ExplainOnly();
  }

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

  static RefusedException refusal() {
    return BuildRules.PLAIN_PIPELINE.failure(
        "--explain asks for a plan, but a plain Pipeline would run the job.",
        BuildRules.USE_INTENT_PIPELINE);
  }

  @Override
  public List<DataflowPackage> stageFiles(List<PackageUtil.StagedFile> files) {
    throw refusal();
  }

  @Override
  public DataflowPackage stageToFile(byte[] bytes, String name) {
    throw refusal();
  }
}
