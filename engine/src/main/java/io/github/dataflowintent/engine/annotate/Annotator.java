package io.github.dataflowintent.engine.annotate;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.AnnotatedClass;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Settings;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps each proposed annotation only if the job that it resolves to is still the launch's. */
final class Annotator {
  /** Annotations state these, where a launch leaves them to Beam's defaults of the same value. */
  private static final Set<String> DEFAULTS =
      Set.of(Keys.STREAMING.flag(false), Keys.STREAMING_ENGINE.flag(false));

  private static final AnnotatedClass OWNER = new AnnotatedClass("Job", "Job", ClassKind.PIPELINE);

  private final List<Setting> launch;

  /** Flags that stand in for values which the launch gives, but which are not known. */
  private final List<String> unknown;

  /**
   * In a stream some annotations set more, and without a mode only the graph tells whether this is
   * one.
   */
  private final boolean mayStream;

  private final List<String> advice = new ArrayList<>();
  private Map<IntentKind, Proposal> kept = new EnumMap<>(IntentKind.class);
  private List<Setting> remaining;

  Annotator(ResolvedJob job, List<RawSetting> standIns) {
    this.launch = job.settings().all();
    this.remaining = launch;
    this.unknown =
        standIns.stream().map(value -> value.key().flag(value.value())).distinct().toList();
    this.mayStream = job.streaming() == null && job.batch() == null;
  }

  List<String> annotations() {
    return kept.values().stream().map(Proposal::source).toList();
  }

  /** Returns the settings that no annotation gives. */
  List<Setting> remaining() {
    return remaining;
  }

  /**
   * Returns why annotations that come close were left out, and what those that are kept will
   * refuse.
   */
  List<String> advice() {
    List<String> all = new ArrayList<>(advice);
    if (Engine.judge(declare(kept.values()), Moment.COMPILE).job().batch() != null) {
      all.add(
          "These annotations declare a batch job, so a graph with an unbounded source will be"
              + " refused.");
    }
    if (kept.containsKey(IntentKind.STORAGE_WRITE_API)) {
      all.add(
          "Under @StorageWriteApi, a sink whose rejected rows nothing reads will be refused. Try a"
              + " dry run.");
    }
    return all;
  }

  void consider(Proposal proposal) {
    Map<IntentKind, Proposal> tried = new EnumMap<>(kept);
    tried.merge(proposal.intent(), proposal, Proposal::plus);
    JobInputs declared = declare(tried.values());
    Verdict compiled = Engine.judge(declared, Moment.COMPILE);
    if (compiled.hasErrors()) {
      return;
    }
    Set<String> given = flags(judge(declared, launch, List.of()).job().intended());
    List<Setting> rest =
        launch.stream().filter(setting -> !given.contains(setting.rawFlag())).toList();
    Trial trial = new Trial(proposal, declared, rest);
    boolean same =
        givesTheSame(trial, List.of(), "")
            && (unknown.isEmpty() || givesTheSame(trial, unknown, ""))
            && (!mayStream
                || compiled.job().batch() != null
                || givesTheSame(trial, List.of(Keys.STREAMING.flag(true)), "in a stream "));
    if (same && rest.size() < remaining.size()) {
      kept = tried;
      remaining = rest;
    }
  }

  /**
   * The annotations with one more proposal, and the settings that they would leave to the launch.
   */
  private record Trial(Proposal proposal, JobInputs declared, List<Setting> rest) {}

  /**
   * Compares the trial with the launch, both with more flags, and notes what the trial would add.
   */
  private boolean givesTheSame(Trial trial, List<String> more, String when) {
    Verdict before = judge(JobInputs.EMPTY, launch, more);
    Verdict after = judge(trial.declared(), trial.rest(), more);
    List<String> added =
        onlyIn(after, before).stream().filter(flag -> !DEFAULTS.contains(flag)).toList();
    if (!added.isEmpty()) {
      advice.add(
          trial.proposal().source()
              + " is left out, because "
              + when
              + "it would also set "
              + Text.series(added)
              + ".");
    }
    return added.isEmpty()
        && onlyIn(before, after).isEmpty()
        && errors(before).containsAll(errors(after));
  }

  private static List<String> onlyIn(Verdict one, Verdict other) {
    Set<String> others = flags(other.job().settings().all());
    return one.job().settings().all().stream()
        .map(Setting::rawFlag)
        .filter(flag -> !others.contains(flag))
        .toList();
  }

  private static List<String> errors(Verdict verdict) {
    return verdict.findings().stream().filter(Finding::isError).map(Finding::rule).toList();
  }

  private static JobInputs declare(Collection<Proposal> annotations) {
    List<Declaration> declarations =
        annotations.stream()
            .map(
                annotation ->
                    Declaration.annotation(
                        annotation.intent(), OWNER, annotation.attributes(), null))
            .toList();
    return JobInputs.of(
        new ClassIntent(OWNER, new Declarations(declarations), List.of()), List.of());
  }

  private static Verdict judge(JobInputs declared, List<Setting> settings, List<String> more) {
    return Engine.judge(
        declared.with(LaunchInputs.NONE.plusArgs(Settings.toFlags(settings)).plusArgs(more)),
        Moment.LAUNCH);
  }

  private static Set<String> flags(List<Setting> settings) {
    return settings.stream().map(Setting::rawFlag).collect(toSet());
  }
}
