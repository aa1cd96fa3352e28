package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.dsl.internal.graph.BeamVersion;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.read.ClassPathFiles;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.RunnerRules;
import io.github.dataflowintent.engine.rules.Verdict;
import io.github.dataflowintent.engine.rules.VersionRules;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Judges a job with what the Beam on the class path can tell: its version, runners and options; and
 * with the team's files there.
 */
public final class Judge {
  private Judge() {}

  /** Judges a job whose own options may not all be known, so that any other flag passes. */
  public static Verdict leniently(JobInputs inputs, Moment moment) {
    JobInputs job = inThisJvm(inputs);
    Verdict verdict = Engine.judge(job, moment);
    return doubtsAName(verdict) ? Engine.judge(withRegistered(job, false), moment) : verdict;
  }

  /** Judges a job for which a flag that no interface owns is an error. */
  public static Verdict strictly(JobInputs inputs, Moment moment) {
    return withEveryOwner(inputs, moment, true);
  }

  /**
   * Judges a job after finding which of its flags belong to an interface that is registered with
   * Beam.
   *
   * @param complete whether any other flag is an error
   */
  public static Verdict withEveryOwner(JobInputs inputs, Moment moment, boolean complete) {
    JobInputs job = inThisJvm(inputs);
    Verdict verdict = Engine.judge(job, moment);
    boolean allOwned =
        job.userOptions().byName().keySet().containsAll(verdict.job().userValues().keySet());
    return allOwned && !doubtsAName(verdict)
        ? verdict
        : Engine.judge(withRegistered(job, complete), moment);
  }

  /**
   * Reports mixed versions for options that no builder has judged, since the first step may throw.
   */
  public static void requireOneBeam(PipelineOptions options) {
    BuiltOptions built = BuiltOptions.in(options, options);
    if (built.isFromBuilder() || !BeamVersion.inUse().isMixed()) {
      return;
    }
    Verdict all = leniently(built.describe(new OptionsSnapshot(options)), Moment.BUILD);
    Verdict versions =
        new Verdict(
            all.job(),
            all.violations().stream()
                .filter(found -> VersionRules.RULES.rules().contains(found.rule()))
                .toList(),
            List.of());
    versions.requireValid();
    built.logNew(versions);
  }

  /** In a container, the application's jars are on the thread's loader and not on this class's. */
  private static JobInputs inThisJvm(JobInputs inputs) {
    ClassLoader own = Judge.class.getClassLoader();
    ClassLoader threads = Thread.currentThread().getContextClassLoader();
    return inputs
        .with(BeamVersion.inUse())
        .plusFiles(ClassPathFiles.of(own))
        .plusFiles(Objects.equals(threads, own) ? List.of() : ClassPathFiles.of(threads));
  }

  /** Asking Beam what is registered takes seconds, so it is asked only when that could matter. */
  private static boolean doubtsAName(Verdict verdict) {
    return verdict.has(InputRules.SPELLING) || verdict.has(RunnerRules.UNKNOWN);
  }

  private static JobInputs withRegistered(JobInputs job, boolean complete) {
    Map<String, UserOption> all = OptionsInterface.registered();
    all.putAll(job.userOptions().byName());
    return job.with(new UserOptions(all, complete)).with(BeamVersion.inUseWithRunners());
  }
}
