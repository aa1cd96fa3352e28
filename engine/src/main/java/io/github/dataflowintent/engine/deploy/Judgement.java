package io.github.dataflowintent.engine.deploy;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.plan.CostPlan;
import io.github.dataflowintent.engine.policy.Policy;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.resolve.Billing;
import io.github.dataflowintent.engine.resolve.Policies;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Judges a deployment. No rule knows of values that are unknown, assumed or sensitive: the job is
 * judged with and without them, and the verdicts are compared.
 */
public final class Judgement {
  private final Deployment deployment;
  private final JobInputs declared;

  private final List<Given> sensitive;

  /** The launch without its sensitive values. */
  private final Deployment open;

  private final List<Unknown> unknown = new ArrayList<>();
  private final List<RawSetting> standIns = new ArrayList<>();
  private final List<RawSetting> assumed;
  private final Verdict verdict;

  private Judgement(Deployment deployment, JobInputs declared) {
    this.deployment = deployment;
    this.declared = declared;
    this.sensitive = deployment.sensitive();
    this.open = sensitive.isEmpty() ? deployment : deployment.withoutSensitive();
    Verdict plain = judge(deployment, List.of());
    for (Unknown value : deployment.unknownTo(declared)) {
      if (standIns.addAll(StandIns.of(value, plain.job()))
          || BeamOptions.type(value.key().option()) != null) {
        unknown.add(value);
      }
    }
    this.assumed = signOfAStream(hasSecrets() ? judge(open, List.of()).job() : plain.job());
    this.verdict = unknown.isEmpty() && assumed.isEmpty() ? plain : judge(deployment, assumed);
  }

  /**
   * Judges the deployment together with a class's intent, if there is one, and the team's files.
   */
  public static Outcome of(Deployment deployment, JobInputs declared) {
    Outcome outcome = new Judgement(deployment, declared).outcome();
    return deployment.rivals().isEmpty()
        ? outcome
        : outcome.orWorse(new Judgement(deployment.withRivalsWinning(), declared).outcome());
  }

  /**
   * A pipeline often leaves its mode to its sources, but gives a setting that only a stream has use
   * for.
   */
  private static List<RawSetting> signOfAStream(ResolvedJob job) {
    boolean undecided = job.streaming() == null && job.batch() == null && job.flexRs() == null;
    return Stream.of(Keys.STREAMING_ENGINE, Keys.UPDATE)
        .map(job::on)
        .filter(sign -> undecided && sign != null)
        .limit(1)
        .map(
            sign ->
                new RawSetting(
                    Keys.STREAMING,
                    "true",
                    Origin.of(Channel.FLAG, "the stream that " + sign + " suggests")))
        .toList();
  }

  private Outcome outcome() {
    Verdict filledIn = standIns.isEmpty() ? verdict : judge(deployment, with(assumed, standIns));
    // What is certain: nothing is assumed, and a template may have another SDK's defaults.
    Verdict certain =
        !verdict.hasErrors() || (assumed.isEmpty() && !hasAnySdk())
            ? verdict
            : judge(deployment, hasAnySdk() ? List.of(StandIns.EXPERIMENTS) : List.of());
    Verdict withoutSecrets = hasSecrets() ? judge(open, assumed) : verdict;
    Secrecy secrecy = hasSecrets() ? secrecy(withoutSecrets) : Secrecy.NONE;

    List<Finding> findings = new ArrayList<>();
    for (Violation found : verdict.violations()) {
      if (!TeamFiles.isAboutAFile(found.rule()) && holdsIn(filledIn, found)) {
        Violation graded = holdsIn(certain, found) || isByPolicy(found) ? found : found.softened();
        findings.add(
            secrecy.mayPrint(found.finding())
                ? respelt(graded.finding())
                : secrecy.withoutWords(graded));
      }
    }
    Policies policies = Policies.of(verdict.job());
    return new Outcome(
        deployment.name(),
        findings,
        CostPlan.of(withoutSecrets.job(), bill(filledIn, withoutSecrets)),
        policies.bind() ? policies.all().stream().map(Policy::file).toList() : List.of());
  }

  private Verdict judge(Deployment launch, List<RawSetting> more) {
    JobInputs job = launch.launching(declared, unknown);
    return Engine.judge(job.with(job.launch().plusSetters(more)), launch.moment(declared));
  }

  private static List<RawSetting> with(List<RawSetting> first, List<RawSetting> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private boolean hasSecrets() {
    return !sensitive.isEmpty();
  }

  private boolean hasAnySdk() {
    return declared.pipeline() == null && deployment.launcher().format() != null;
  }

  private Secrecy secrecy(Verdict withoutSecrets) {
    Verdict withStandIns =
        judge(open, with(assumed, StandIns.of(open.unknown(), withoutSecrets.job())));
    return new Secrecy(
        sensitive,
        Stream.of(withoutSecrets, withStandIns)
            .flatMap(each -> each.findings().stream())
            .map(Finding::toString)
            .collect(toSet()));
  }

  /** Returns whether the other verdict finds the same, or the same fault with the same value. */
  private static boolean holdsIn(Verdict other, Violation found) {
    Origin at = found.at().origin();
    return other.violations().stream()
        .anyMatch(
            same ->
                same.rule().id().equals(found.rule().id())
                    && (same.finding().message().equals(found.finding().message())
                        || (at.channel() != Channel.CODE && at.equals(same.at().origin()))));
  }

  private boolean isByPolicy(Violation found) {
    return found.rule().id().equals(TeamFiles.BREACH.id())
        || Policies.of(verdict.job()).raising(found.rule().id()) != null;
  }

  private Finding respelt(Finding finding) {
    LaunchFormat format = deployment.launcher().format();
    return format == null ? finding : new Spelling(format).respell(finding);
  }

  private Bill bill(Verdict filledIn, Verdict withoutSecrets) {
    if (verdict.job().isOffDataflow()) {
      return Bill.unknown("the job does not run on Dataflow");
    }
    Bill bill = Billing.of(withoutSecrets.job());
    if (differs(bill, verdict)) {
      return Bill.unknown("it rests on a sensitive value");
    }
    if (differs(bill, filledIn)) {
      return Bill.unknown("it rests on a value that is not known");
    }
    bill = assumed.isEmpty() ? bill : bill.plusDoubt("it is priced as " + assumed.get(0).origin());
    boolean whole = unknown.isEmpty() && open.settings().size() == deployment.settings().size();
    bill = whole ? bill : bill.plusDoubt("not every value is known");
    return hasAnySdk() ? bill.plusDoubt("the template can have settings of its own") : bill;
  }

  private static boolean differs(Bill bill, Verdict from) {
    Bill other = Billing.of(from.job());
    return other.usdPerHour() != bill.usdPerHour() || other.usdPerWorker() != bill.usdPerWorker();
  }
}
