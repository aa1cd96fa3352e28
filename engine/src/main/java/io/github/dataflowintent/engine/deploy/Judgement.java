package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.plan.CostPlan;
import io.github.dataflowintent.engine.policy.Policy;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.resolve.Billing;
import io.github.dataflowintent.engine.resolve.Policies;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Judges a deployment. No rule knows of unknown or sensitive values: the job is judged with and
 * without them, and the verdicts are compared.
 */
public final class Judgement {
  private final Deployment deployment;
  private final JobInputs declared;
  private final List<RawSetting> standIns = new ArrayList<>();
  private final Verdict verdict;

  private Judgement(Deployment deployment, JobInputs declared) {
    this.deployment = deployment;
    this.declared = declared;
    Verdict plain =
        Engine.judge(deployment.launching(declared, List.of()), deployment.moment(declared));
    List<Unknown> toNote = new ArrayList<>();
    for (Unknown unknown : deployment.unknownTo(declared)) {
      if (standIns.addAll(StandIns.of(unknown, plain.job()))) {
        toNote.add(unknown);
      }
    }
    this.verdict =
        toNote.isEmpty()
            ? plain
            : Engine.judge(deployment.launching(declared, toNote), deployment.moment(declared));
  }

  /**
   * Judges the deployment together with a class's intent, if there is one, and the team's files.
   */
  public static Outcome of(Deployment deployment, JobInputs declared) {
    return new Judgement(deployment, declared).outcome();
  }

  private Outcome outcome() {
    Verdict filledIn = standIns.isEmpty() ? verdict : judge(verdict, standIns);
    Verdict open = deployment.sensitive().isEmpty() ? verdict : judgeWithoutSensitive();
    Set<Finding> printable = printable(open);
    // Another SDK has Runner v2 and Streaming Engine by default.
    boolean anySdk = declared.pipeline() == null && deployment.launcher().format() != null;
    Verdict otherSdk =
        anySdk && verdict.hasErrors() ? judge(verdict, List.of(StandIns.EXPERIMENTS)) : verdict;

    List<Finding> findings = new ArrayList<>();
    List<Finding> aboutFiles = new ArrayList<>();
    for (Violation found : verdict.violations()) {
      if (TeamFiles.isAboutAFile(found.rule())) {
        aboutFiles.add(found.finding());
      } else if (holdsIn(filledIn, found)) {
        Finding finding =
            (isByPolicy(found) || holdsIn(otherSdk, found) ? found : found.softened()).finding();
        findings.add(
            printable.contains(found.finding()) ? respelt(finding) : unworded(finding, found));
      }
    }
    findings.sort(Comparator.comparing(Finding::severity));
    Policies policies = Policies.of(verdict.job());
    return new Outcome(
        deployment.name(),
        findings.stream().distinct().toList(),
        aboutFiles,
        CostPlan.of(open.job(), bill(filledIn, open, anySdk)),
        policies.bind() ? policies.all().stream().map(Policy::file).toList() : List.of());
  }

  private static Verdict judge(Verdict earlier, List<RawSetting> more) {
    JobInputs job = earlier.job().inputs();
    return Engine.judge(job.with(job.launch().plusSetters(more)), earlier.job().moment());
  }

  /**
   * Returns the findings that can be worded without the sensitive values, and so give none away.
   */
  private Set<Finding> printable(Verdict open) {
    Set<Finding> findings = new HashSet<>(open.findings());
    if (!deployment.sensitive().isEmpty()) {
      findings.addAll(
          judge(open, StandIns.of(deployment.withoutSensitive().unknown(), open.job())).findings());
    }
    return findings;
  }

  private Verdict judgeWithoutSensitive() {
    JobInputs job = deployment.withoutSensitive().launching(declared, List.of());
    return Engine.judge(
        job.with(job.launch().with(verdict.job().inputs().launcher())), verdict.job().moment());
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
    return found.rule().equals(TeamFiles.BREACH)
        || Policies.of(verdict.job()).raising(found.rule().id()) != null;
  }

  private Finding respelt(Finding finding) {
    LaunchFormat format = deployment.launcher().format();
    return format == null ? finding : new Spelling(format).respell(finding);
  }

  /** Words that change with a sensitive value could give it away, or a part of it. */
  private Finding unworded(Finding finding, Violation found) {
    List<Given> blamed =
        deployment.sensitive().stream()
            .filter(given -> found.at().origin().before().startsWith(given.origin().before()))
            .toList();
    List<String> names =
        (blamed.isEmpty() ? deployment.sensitive() : blamed)
            .stream().map(Given::sensitiveAs).filter(Objects::nonNull).distinct().toList();
    return finding.worded(
        Text.visible(
            "This rests on a sensitive value, in "
                + Text.excerpt(String.join(" or ", names))
                + ", so no more of it is shown."),
        "Hold the value against " + Docs.MANUAL + "rules.md#" + finding.rule() + ".");
  }

  private Bill bill(Verdict filledIn, Verdict open, boolean anySdk) {
    Bill bill = Billing.of(verdict.job());
    if (!bill.equals(Billing.of(open.job()))) {
      return Bill.unknown("it rests on a sensitive value");
    }
    Bill other = Billing.of(filledIn.job());
    if (other.usdPerHour() != bill.usdPerHour() || other.usdPerWorker() != bill.usdPerWorker()) {
      return Bill.unknown("it rests on a value that is not known");
    }
    Bill doubted = standIns.isEmpty() ? bill : bill.plusDoubt("not every value is known");
    return anySdk ? doubted.plusDoubt("the template can have settings of its own") : doubted;
  }
}
