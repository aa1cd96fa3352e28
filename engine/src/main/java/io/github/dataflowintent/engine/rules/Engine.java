package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.Sdk;
import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.policy.Policy;
import io.github.dataflowintent.engine.policy.PolicyKey;
import io.github.dataflowintent.engine.read.InputLimits;
import io.github.dataflowintent.engine.read.InputReader;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.resolve.Policies;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a job: read, resolve, run every rule, apply waivers. It has no side effects. */
public final class Engine {

  private Engine() {}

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
    return new Verdict(older.job(), kept, older.waived());
  }

  private static Verdict judgeOnce(JobInputs inputs, Moment moment) {
    Reporter out = new Reporter();
    JobInputs read = InputLimits.allow(inputs, out) ? inputs : JobInputs.EMPTY;
    ResolvedJob job = Resolver.resolve(read, InputReader.read(read, moment, out), moment);
    for (Topic topic : Topic.ALL) {
      topic.check().accept(job, out);
    }
    Set<String> takenOver = UserOptionRules.takenOver(read.userOptions(), out.violations());
    return takenOver.isEmpty()
        ? verdict(job, out)
        : judgeOnce(
            read.with(
                new UserOptions(
                    read.userOptions().byName(), read.userOptions().complete(), takenOver)),
            moment);
  }

  /**
   * Adds what the launch of an export would draw. More flags may follow one, but nothing need judge
   * them.
   */
  public static Verdict forExport(Verdict soFar) {
    ResolvedJob job = soFar.job();
    if (job.moment() != Moment.TEMPLATE) {
      return withPolicyAtLaunch(soFar);
    }
    if (soFar.hasErrors() || job.get(Keys.REGION) != null) {
      return soFar;
    }
    LaunchInputs inDefaultRegion = job.inputs().launch().plusSetter(RawSetting.GCLOUDS_REGION);
    return new Verdict(
        job,
        judge(job.inputs().with(inDefaultRegion), Moment.TEMPLATE).violations(),
        soFar.waived());
  }

  private static Verdict withPolicyAtLaunch(Verdict soFar) {
    Policies policies = Policies.of(soFar.job());
    if (policies.all().isEmpty()) {
      return soFar;
    }
    Predicate<Violation> byPolicy =
        found ->
            found.rule().equals(TeamFiles.BREACH) || policies.raising(found.rule().id()) != null;
    Stream<Violation> atLaunch =
        judge(soFar.job().inputs(), Moment.LAUNCH).violations().stream().filter(byPolicy);
    return new Verdict(
        soFar.job(),
        Stream.concat(soFar.violations().stream().filter(byPolicy.negate()), atLaunch).toList(),
        soFar.waived());
  }

  /** Judges a step class by itself. Its fit with a pipeline is judged with that pipeline. */
  public static List<Violation> judgeStep(ClassIntent step, List<TeamFile> teamFiles) {
    JobInputs inputs = JobInputs.EMPTY.plusSteps(List.of(step)).plusFiles(teamFiles);
    return judge(inputs, Moment.COMPILE).violations();
  }

  /**
   * Returns whether the job runs on a runner that the finding does not concern. Flags that clash
   * stay errors until such a runner is named, and so does a clash with intent.
   */
  private static boolean stopsOnlyDataflow(Violation violation, ResolvedJob job) {
    Rule rule = violation.rule();
    boolean flagsClash =
        rule.scope() == Rule.Scope.DATAFLOWS_SETTINGS
            && rule.waivable() != Rule.Waivable.NEVER
            && !violation.aboutIntent();
    return job.isOffDataflow()
        && (rule.dataflowOnly() || (flagsClash && job.get(Keys.RUNNER) != null));
  }

  private static Verdict verdict(ResolvedJob job, Reporter out) {
    Waivers waivers = Waivers.of(job);
    Set<String> seen = new HashSet<>();
    List<Violation> kept = new ArrayList<>();
    List<Violation> waived = new ArrayList<>();
    for (Violation violation : out.violations()) {
      if (waivers.cover(violation)) {
        waived.add(violation);
      } else if (seen.add(violation.finding().toString())) {
        Violation placed =
            violation.finding().step() == null
                ? violation.about(stepBehind(violation, job.graph()))
                : violation;
        Policy raising = waivers.policies().raising(violation.rule().id());
        kept.add(
            raising != null
                ? placed.raised("It is an error under " + raising.cite(PolicyKey.ERRORS) + ".")
                : stopsOnlyDataflow(violation, job) ? placed.softened() : placed);
      }
    }
    return new Verdict(job, kept, waived);
  }

  /** Returns the step whose class or hand-written hint a finding on settings points at, if any. */
  private static @Nullable Step stepBehind(Violation violation, Graph graph) {
    if (!violation.classes().isEmpty()) {
      return graph.firstBuiltFrom(violation.classes().get(0));
    }
    return violation.at() instanceof Setting hint ? graph.hintsByHand().get(hint) : null;
  }
}
