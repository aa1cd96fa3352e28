package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.model.IntentKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The rules on what steps hold: coders, state, timers, windows and side inputs. */
final class DataChanges {
  /** A waiver on a step's class must not hide the same change in another step. */
  private record Cause(Change change, List<String> classes) {}

  private final Baseline old;
  private final Baseline now;
  private final WiredGraph graph;
  private final CoderChanges coders;
  private final Map<Cause, Set<String>> reached = new LinkedHashMap<>();

  private DataChanges(Baseline old, Baseline now, WiredGraph graph) {
    this.old = old;
    this.now = now;
    this.graph = graph;
    this.coders = new CoderChanges(old, now);
  }

  static void check(Baseline old, Baseline now, WiredGraph graph, Handover handover, Reporter out) {
    DataChanges changes = new DataChanges(old, now, graph);
    for (Handover.Pair pair : handover.pairs()) {
      changes.between(pair.old(), pair.now()).forEach(change -> changes.note(change, pair.heir()));
    }
    old.steps()
        .forEach((name, step) -> changes.compareSideInputs(name, step, handover.counterparts()));
    changes.reached.forEach(
        (cause, steps) ->
            out.report(cause.change().rule(), graph.stepOf(steps.iterator().next()))
                .problem(
                    "%s, in %s. %s",
                    cause.change().what(),
                    StepNames.quoted(List.copyOf(steps)),
                    cause.change().consequence())
                .fix("%s", cause.change().fix()));
  }

  private void note(Change change, String step) {
    List<String> classes =
        graph.stepOf(step).marksAround().stream()
            .filter(mark -> mark.declared().has(IntentKind.ALLOW))
            .map(mark -> mark.owner().name())
            .toList();
    reached.computeIfAbsent(new Cause(change, classes), unused -> new LinkedHashSet<>()).add(step);
  }

  private List<Change> between(Baseline.Store before, Baseline.Store after) {
    List<Change> changes = new ArrayList<>(coders.ofElements(before, after));
    if (before.accumulator() != null && after.accumulator() != null) {
      changes.addAll(
          coders.ofState("The accumulator's coder", before.accumulator(), after.accumulator()));
    }
    before
        .state()
        .forEach(
            (id, cell) -> {
              String same = after.state().get(id);
              if (same == null) {
                changes.add(lost("state", id, "What it holds is left unread."));
              } else {
                changes.addAll(coders.ofState("The state " + StepNames.quoted(id), cell, same));
              }
            });
    before
        .timers()
        .forEach(
            (id, domain) -> {
              String same = after.timers().get(id);
              if (same == null) {
                changes.add(lost("timer", id, "Those that are set have no method to call."));
              } else if (!same.equals(domain)) {
                changes.add(
                    new Change(
                        UpdateRules.STATE,
                        "The timer "
                            + StepNames.quoted(id)
                            + " was in "
                            + domain
                            + " and is in "
                            + same,
                        "Those that are set are in the old domain.",
                        "Keep the timer as it was, and add one with another id."));
              }
            });
    compareWindows(before.windows(), after.windows(), changes);
    return changes;
  }

  private static Change lost(String kind, String id, String consequence) {
    return new Change(
        UpdateRules.STATE,
        "The " + kind + " " + StepNames.quoted(id) + " is renamed or gone",
        consequence,
        "Keep its id until the running job has no more use for it, or "
            + UpdateRules.RELAUNCH
            + ".");
  }

  private void compareWindows(
      @Nullable String before, @Nullable String after, List<Change> changes) {
    DataType was = before == null ? null : old.types().get(before);
    DataType is = after == null ? null : now.types().get(after);
    boolean otherFunction = !functionOf(before).equals(functionOf(after));
    if (Objects.equals(was, is) && !otherFunction) {
      return;
    }
    Map<String, String> wasMembers = was == null ? Map.of() : was.members();
    Map<String, String> isMembers = is == null ? Map.of() : is.members();
    boolean otherCoder =
        !Objects.equals(wasMembers.get(DataType.WINDOW), isMembers.get(DataType.WINDOW));
    String what =
        otherFunction
            ? "The windows were " + functionOf(before) + " and are " + functionOf(after)
            : "The windowing changed (" + differences(wasMembers, isMembers) + ")";
    changes.add(
        new Change(
            UpdateRules.WINDOWS,
            what,
            otherCoder
                ? "Such windows are encoded differently, so expect Dataflow to refuse the update."
                : "What is buffered keeps its old windows and triggers, so results around the"
                    + " update mix both.",
            "Google advises only small changes, such as of a duration. For others, "
                + UpdateRules.RELAUNCH
                + "."));
  }

  /**
   * Each grouping derives another trigger from the one that the user set, so triggers are not
   * quoted.
   */
  private static String differences(Map<String, String> was, Map<String, String> is) {
    List<String> all = new ArrayList<>(Members.differences(was, is, DataType.TRIGGER));
    if (!Objects.equals(was.get(DataType.TRIGGER), is.get(DataType.TRIGGER))) {
      all.add("it has another trigger");
    }
    return Members.listed(all);
  }

  private static String functionOf(@Nullable String windows) {
    return windows == null ? "GlobalWindows" : new CoderText(windows).name();
  }

  private void compareSideInputs(String name, Baseline.Node before, Counterparts counterparts) {
    String heir = counterparts.heirOf(name);
    Baseline.Node after = now.steps().get(heir);
    if (after == null) {
      return;
    }
    Set<String> added = new TreeSet<>(after.sideInputs());
    for (String view : before.sideInputs()) {
      String same = counterparts.heirOf(view);
      if (!added.remove(same)) {
        noteSideInput(view, "is removed", heir);
      } else if (!requireNonNull(old.steps().get(view))
          .transform()
          .equals(requireNonNull(now.steps().get(same)).transform())) {
        noteSideInput(same, "is another kind of view", heir);
      }
    }
    added.forEach(view -> noteSideInput(view, "is added", heir));
  }

  private void noteSideInput(String view, String fate, String step) {
    note(
        new Change(
            UpdateRules.SIDE_INPUTS,
            "The side input " + StepNames.quoted(view) + " " + fate,
            "Dataflow refuses an update that changes a step's side inputs.",
            "Keep the step's side inputs, and read any other in a new step. Or "
                + UpdateRules.RELAUNCH
                + "."),
        step);
  }
}
