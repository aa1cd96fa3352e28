package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.LambdaNames;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The rules on step names, by which Dataflow pairs a new graph with the running one. */
record NameChanges(
    Baseline old, Baseline now, WiredGraph graph, NameMapping given, Handover handover) {
  /** Each takes a pairing of its own, and one mapping would not settle several. */
  private static final int MOST_DOUBTS = 3;

  static void checkLambdas(Graph graph, Reporter out) {
    for (Step step : graph.steps()) {
      if (LambdaNames.hasAddress(step.name())
          && (step.parent() == null || !LambdaNames.hasAddress(step.parent().name()))) {
        out.report(UpdateRules.LAMBDA_NAME, step.visible())
            .problem(
                "Beam names %s after a lambda, whose name differs in each JVM. No update will find"
                    + " the step and its data again.",
                StepNames.quoted(LambdaNames.stable(step.name())))
            .fix(
                "Replace the lambda with a named class. To update a job that is running, map its"
                    + " step from the name that the console shows.");
      }
    }
  }

  /** Reports the entries of the user's mapping that name no step, and returns the others. */
  @CanIgnoreReturnValue
  static NameMapping checkMapping(
      ResolvedJob job, @Nullable Baseline old, WiredGraph graph, Reporter out) {
    NameMapping given = NameMapping.of(job);
    Setting flag = job.get(Keys.NAME_MAPPING);
    if (flag == null) {
      return given;
    }
    NavigableSet<String> before = new TreeSet<>(old == null ? Set.of() : old.steps().keySet());
    List<String> after = graph.applied().stream().map(WiredGraph.Applied::name).toList();
    Set<String> unknown = new HashSet<>();
    given
        .entries()
        .forEach(
            (from, to) -> {
              if (old != null && !mayHaveHad(old, before, from)) {
                unknown.add(from);
                out.report(UpdateRules.MAPPING, flag)
                    .problem(
                        "--%s maps %s, which is not a step of the baseline's job.",
                        flag.key(), StepNames.quoted(from))
                    .fix(
                        () ->
                            graph.has(to) && NameMapping.isPrefixOfAny(to, before)
                                ? "Remove the entry: the job has the new name already."
                                : correction(from, before));
              } else if (!to.equals(NameMapping.REMOVED) && !graph.mayHave(to)) {
                unknown.add(from);
                out.report(UpdateRules.MAPPING, flag)
                    .problem(
                        "--%s maps %s to %s, which is not a step of this pipeline%s.",
                        flag.key(),
                        StepNames.quoted(from),
                        StepNames.quoted(to),
                        graph.around(to) == null ? "" : " on its runner")
                    .fix(
                        () ->
                            graph.has(from) && old == null && Text.nearest(to, after) == null
                                ? "Put the running job's name first, and the new one second."
                                : correction(to, after));
              }
            });
    return given.without(unknown::contains);
  }

  /** A baseline lists the parts that hold data, and of a ParDo there is no more to know. */
  private static boolean mayHaveHad(Baseline old, NavigableSet<String> steps, String name) {
    if (NameMapping.isPrefixOfAny(name, steps)) {
      return true;
    }
    String owner = NameMapping.longestPrefix(name, steps);
    if (owner == null) {
      return false;
    }
    Baseline.Node step = requireNonNull(old.steps().get(owner));
    String part = name.substring(owner.length() + 1);
    return !step.transform().equals("ParDo")
        || step.parts().keySet().stream().anyMatch(known -> (part + "/").startsWith(known + "/"))
        || (old.job().runnerV2() && step.parts().isEmpty() && part.startsWith("ParMultiDo("));
  }

  private static String correction(String name, Collection<String> names) {
    String nearest = name.length() > Text.LONGEST_QUOTE ? null : Text.nearest(name, names);
    return nearest == null
        ? "Give the step's full name, or remove the entry."
        : "Write " + StepNames.quoted(nearest) + ".";
  }

  void check(Setting flag, Reporter out) {
    List<String> taken = handover.counterparts().guessed().stream().filter(this::isTaken).toList();
    List<String> gone = handover.unmapped().stream().filter(name -> !isTaken(name)).toList();
    if (!gone.isEmpty()) {
      draft(UpdateRules.STEP_GONE, gone, flag, out)
          .problem(
              "Dataflow refuses an update that lacks a step of the running job, unless it is"
                  + " mapped. %s.",
              fates(gone))
          .fix(
              "Keep the old names; those of parts come from classes and settings. Or, if that is"
                  + " what happened to them, pass %s",
              pasteable(handover.mapping()));
    }
    if (!taken.isEmpty()) {
      draft(UpdateRules.NAME_TAKEN, taken, flag, out)
          .problem(
              "Beam numbers steps without a name of their own in the order of the code, and another"
                  + " step now has the name of %s. Dataflow would give it that step's data. %s.",
              StepNames.quoted(taken), fates(taken))
          .fix(
              "Give each new step a name of its own, and keep the order of the others. Or pass %s",
              gone.isEmpty()
                  ? pasteable(handover.mapping())
                  : "the mapping that " + UpdateRules.STEP_GONE.id() + " gives.");
    }
    handover.counterparts().doubts().stream()
        .limit(MOST_DOUBTS)
        .forEach(doubt -> reportDoubt(doubt, out));
    List<String> emptied =
        handover.emptied().stream().filter(name -> !handover.unmapped().contains(name)).toList();
    if (!emptied.isEmpty()) {
      draft(UpdateRules.DATA_DROPPED, emptied, flag, out)
          .problem(
              "Nothing takes over the data in %s. Dataflow may refuse the update, and otherwise"
                  + " drops that data.",
              StepNames.quoted(emptied))
          .fix(
              "If the data matters, %s. Otherwise %s.",
              UpdateRules.RELAUNCH, UpdateRules.ASK_GOOGLE);
    }
  }

  /** Returns whether Dataflow would find a step of this name, though not the old one. */
  private boolean isTaken(String name) {
    return handover.counterparts().guessed().contains(name)
        && now.steps().containsKey(name)
        && !given.covers(name)
        && handover.counterparts().isInAFamily(name);
  }

  private void reportDoubt(Family.Doubt doubt, Reporter out) {
    out.report(UpdateRules.NAME_TAKEN, graph.stepOf(doubt.name()))
        .problem(
            "Beam numbers steps without a name of their own in the order of the code, and one like"
                + " %s came or went. If that one was first, Dataflow would give a step another's"
                + " data.",
            StepNames.quoted(doubt.name()))
        .fix(
            "Give each new step a name of its own. If the step of this name is no longer the one"
                + " that had it, pass %s",
            pasteable(new Handover(old, now, graph, given.plus(doubt.instead())).mapping()));
  }

  /** Starts a finding that points at the first of the steps that goes on. */
  private Reporter.Draft draft(Rule rule, List<String> names, Setting flag, Reporter out) {
    Reporter.Draft draft = out.report(rule, flag);
    return names.stream()
        .map(handover.counterparts()::heirOf)
        .filter(heir -> !heir.equals(NameMapping.REMOVED))
        .findFirst()
        .map(heir -> draft.about(graph.stepOf(heir)))
        .orElse(draft);
  }

  private String fates(List<String> names) {
    return Members.listed(names.stream().map(this::fate).toList());
  }

  private String fate(String name) {
    Counterparts counterparts = handover.counterparts();
    boolean whole = counterparts.guessed().contains(name);
    String subject = whole ? name : handover.firstMovedPart(name);
    String heir = whole ? counterparts.heirOf(name) : handover.targetOf(subject);
    boolean loses = handover.emptied().contains(name);
    if (heir.equals(NameMapping.REMOVED)) {
      return StepNames.quoted(subject) + " is gone" + (loses ? ", and its data with it" : "");
    }
    return StepNames.quoted(subject)
        + (counterparts.isTossUp(name)
            ? " may be "
                + StepNames.quoted(heir)
                + " now, but another pairing fits as well, so check this one"
            : " looks to be " + StepNames.quoted(heir) + " now")
        + (loses ? ", and loses data" : "");
  }

  /** The flag ends the fix, with no full stop to be copied along. */
  private static String pasteable(NameMapping mapping) {
    if (mapping.entries().isEmpty()) {
      return "no --" + Keys.NAME_MAPPING + " at all.";
    }
    return (mapping.entries().keySet().stream().anyMatch(LambdaNames::hasStandIn)
            ? "this, with each lambda's name as the console shows it: "
            : "")
        + mapping.flag();
  }
}
