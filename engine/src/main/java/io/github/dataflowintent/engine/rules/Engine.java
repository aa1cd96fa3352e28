package io.github.dataflowintent.engine.rules;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.JobInputs;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Moment;
import io.github.dataflowintent.engine.model.Sdk;
import io.github.dataflowintent.engine.model.UserOptions;
import io.github.dataflowintent.engine.read.InputLimits;
import io.github.dataflowintent.engine.read.InputReader;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Judges a job: read, resolve, run every rule, apply waivers. It has no side effects. */
public final class Engine {
  private static final List<RuleSet> RULE_SETS =
      List.of(
          InputRules.RULES,
          IntentRules.RULES,
          UserOptionRules.RULES,
          FlexRsRules.RULES,
          HintRules.RULES,
          AutoVmRules.RULES,
          PrimeRules.RULES,
          StreamingRules.RULES,
          WorkerRules.RULES,
          ThreadRules.RULES,
          RunnerRules.RULES,
          GpuRules.RULES,
          MachineRules.RULES,
          DiskRules.RULES,
          LocationRules.RULES,
          NetworkRules.RULES,
          IdentityRules.RULES,
          FeatureRules.RULES,
          BigQueryRules.RULES,
          SinkRules.RULES,
          WiringRules.RULES,
          GraphRules.RULES,
          BuildRules.RULES,
          Waivers.RULES);

  /** The ids of the rules on settings that no other runner acts on. */
  private static final Set<String> ON_DATAFLOWS_SETTINGS =
      RULE_SETS
          .subList(RULE_SETS.indexOf(FlexRsRules.RULES), RULE_SETS.indexOf(FeatureRules.RULES) + 1)
          .stream()
          .flatMap(subject -> subject.rules().stream())
          .map(Rule::id)
          .filter(id -> !id.equals(RunnerRules.UNKNOWN.id()))
          .collect(toSet());

  private Engine() {}

  /** Returns every rule, by subject. */
  public static List<RuleSet> ruleSets() {
    return RULE_SETS;
  }

  public static boolean isRule(String id) {
    return RULE_SETS.stream()
        .flatMap(subject -> subject.rules().stream())
        .anyMatch(rule -> rule.id().equals(id));
  }

  public static Verdict judge(JobInputs inputs, Moment moment) {
    Verdict verdict = judgeOnce(inputs, moment);
    if (inputs.sdk().minor() != null || !verdict.job().runnerDependsOnVersion()) {
      return verdict;
    }
    Sdk newer = inputs.sdk().withMinor(ResolvedJob.PORTABLE_NAMES_SINCE);
    return onEitherVersion(verdict, judgeOnce(inputs.with(newer), moment));
  }

  /** Keeps what holds on both versions. What fails only on the newer one is a warning. */
  private static Verdict onEitherVersion(Verdict older, Verdict newer) {
    List<Violation> kept = new ArrayList<>();
    for (Violation violation : newer.violations()) {
      kept.add(older.has(violation.rule()) ? violation : violation.softened());
    }
    older.violations().stream()
        .filter(violation -> violation.rule().equals(RunnerRules.TOO_NEW))
        .forEach(kept::add);
    return new Verdict(older.job(), kept);
  }

  private static Verdict judgeOnce(JobInputs inputs, Moment moment) {
    Reporter out = new Reporter();
    JobInputs read = InputLimits.allow(inputs, out) ? inputs : JobInputs.EMPTY;
    ResolvedJob job = Resolver.resolve(read, InputReader.read(read, moment, out), moment);
    BlankValues.check(job, out);
    IntentRules.check(job, out);
    UserOptionRules.check(job, out);
    FlexRsRules.check(job, out);
    HintRules.check(job, out);
    AutoVmRules.check(job, out);
    PrimeRules.check(job, out);
    StreamingRules.check(job, out);
    WorkerRules.check(job, out);
    ThreadRules.check(job, out);
    RunnerRules.check(job, out);
    GpuRules.check(job, out);
    MachineRules.check(job, out);
    DiskRules.check(job, out);
    LocationRules.check(job, out);
    NetworkRules.check(job, out);
    IdentityRules.check(job, out);
    FeatureRules.check(job, out);
    BigQueryRules.check(job, out);
    SinkRules.check(job, out);
    WiringRules.check(job, out);
    GraphRules.check(job, out);
    BuildRules.check(job, out);
    Set<String> takenOver = UserOptionRules.takenOver(read.userOptions(), out.violations());
    return takenOver.isEmpty()
        ? verdict(job, out)
        : judgeOnce(
            read.with(
                new UserOptions(
                    read.userOptions().byName(), read.userOptions().complete(), takenOver)),
            moment);
  }

  /** Judges a step class by itself. Its fit with a pipeline is judged with that pipeline. */
  public static List<Violation> judgeStep(ClassIntent step) {
    JobInputs inputs = JobInputs.EMPTY.withGraph(List.of(step), List.of());
    return judge(inputs, Moment.COMPILE).violations();
  }

  /**
   * Returns whether the job runs on a runner that the finding does not concern. Flags that clash
   * stay errors until such a runner is named, and so does a clash with intent.
   */
  private static boolean stopsOnlyDataflow(Violation violation, ResolvedJob job) {
    Rule rule = violation.rule();
    boolean flagsClash =
        ON_DATAFLOWS_SETTINGS.contains(rule.id())
            && rule.waivable() != Rule.Waivable.NEVER
            && !violation.aboutIntent();
    return job.isOffDataflow()
        && (rule.dataflowOnly() || (flagsClash && job.get(Keys.RUNNER) != null));
  }

  private static Verdict verdict(ResolvedJob job, Reporter out) {
    Waivers waivers = Waivers.check(job, out);
    Set<String> seen = new HashSet<>();
    List<Violation> kept = new ArrayList<>();
    for (Violation violation : out.violations()) {
      if (!waivers.cover(violation) && seen.add(violation.finding().toString())) {
        kept.add(stopsOnlyDataflow(violation, job) ? violation.softened() : violation);
      }
    }
    return new Verdict(job, kept);
  }
}
