package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.baseline.Baseline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Which step of the new graph carries on each step of the old one. */
final class Counterparts {
  /** Each round's pairs are landmarks for the next. The last takes second choices too. */
  private static final int ROUNDS = 3;

  private final Baseline old;
  private final Baseline now;
  private final NameMapping given;
  private final Set<String> families;

  /** The new name of each old step, or {@link NameMapping#REMOVED}. */
  private final Map<String, String> heirs = new HashMap<>();

  private final Set<String> guessed = new TreeSet<>();
  private final Set<String> tossUps = new HashSet<>();
  private final List<Family.Doubt> doubts = new ArrayList<>();

  Counterparts(Baseline old, Baseline now, WiredGraph graph, NameMapping given) {
    this.old = old;
    this.now = now;
    this.given = given;
    this.families = Family.namesIn(old, now);
    pairByName(graph);
    // Renamed steps first, which are landmarks for the numbered ones.
    guess(name -> !isInAFamily(name));
    pairFamilies();
    guess(name -> true);
    guessed.forEach(name -> heirs.putIfAbsent(name, NameMapping.REMOVED));
  }

  /**
   * Returns the step of the new graph that carries the old one on, or {@link NameMapping#REMOVED}.
   */
  String heirOf(String name) {
    return requireNonNull(heirs.get(name));
  }

  /** Returns the old steps that Dataflow would not pair as they are paired here. */
  Set<String> guessed() {
    return Collections.unmodifiableSet(guessed);
  }

  /** Returns whether the step holds data, and a second new one resembles it just as much. */
  boolean isTossUp(String name) {
    return tossUps.contains(name);
  }

  /** Returns whether Beam may have numbered the old step. */
  boolean isInAFamily(String name) {
    return Family.of(name, requireNonNull(old.steps().get(name)), families) != null;
  }

  List<Family.Doubt> doubts() {
    return Collections.unmodifiableList(doubts);
  }

  private void pairByName(WiredGraph graph) {
    for (String name : old.steps().keySet()) {
      String mapped = given.covers(name) ? given.apply(name) : null;
      WiredGraph.Applied heir = mapped == null ? null : graph.around(mapped);
      if (NameMapping.REMOVED.equals(mapped)) {
        heirs.put(name, NameMapping.REMOVED);
      } else if (mapped != null && heir != null && graph.mayHave(mapped)) {
        heirs.put(name, heir.name());
      }
    }
    // A step that another is mapped to no longer carries on the one that had its name.
    Set<String> taken = heirs.keySet().stream().map(given::apply).collect(toSet());
    for (String name : old.steps().keySet()) {
      if (now.steps().containsKey(name) && !given.covers(name) && !taken.contains(name)) {
        heirs.put(name, name);
      }
    }
  }

  private void pairFamilies() {
    Set<String> mappedTo =
        heirs.keySet().stream()
            .filter(name -> given.covers(name) || guessed.contains(name))
            .map(heirs::get)
            .collect(toSet());
    Map<String, List<String>> before = members(old, name -> !given.covers(name));
    Map<String, List<String>> after = members(now, name -> !mappedTo.contains(name));
    before.keySet().retainAll(after.keySet());
    before
        .values()
        .removeIf(
            names ->
                names.stream()
                    .noneMatch(name -> Position.keepsData(requireNonNull(old.steps().get(name)))));
    if (!before.isEmpty()) {
      Survey survey = new Survey();
      before.forEach(
          (name, members) ->
              pair(
                  new Family(survey.inOld(members), survey.inNew(requireNonNull(after.get(name)))),
                  survey));
    }
  }

  private Map<String, List<String>> members(Baseline baseline, Predicate<String> wanted) {
    Map<String, List<String>> members = new TreeMap<>();
    baseline
        .steps()
        .forEach(
            (name, step) -> {
              String family = Family.of(name, step, families);
              if (family != null && wanted.test(name)) {
                members.computeIfAbsent(family, unused -> new ArrayList<>()).add(name);
              }
            });
    return members;
  }

  private void pair(Family family, Survey survey) {
    Map<String, String> pairs = family.pairs();
    doubts.addAll(family.doubts(pairs, survey::areOnOneBranch));
    if (family.movesData(pairs)) {
      family.olds().forEach(step -> heirs.remove(step.name()));
      heirs.putAll(pairs);
      pairs.keySet().stream().filter(name -> !name.equals(pairs.get(name))).forEach(guessed::add);
    }
  }

  private void guess(Predicate<String> wanted) {
    for (int round = 1; round <= ROUNDS; round++) {
      Set<String> taken = new HashSet<>(heirs.values());
      List<String> gone =
          old.steps().keySet().stream()
              .filter(name -> !heirs.containsKey(name) && wanted.test(name))
              .toList();
      if (gone.isEmpty()) {
        return;
      }
      List<String> added =
          now.steps().keySet().stream().filter(name -> !taken.contains(name)).toList();
      guessed.addAll(gone);
      Survey survey = new Survey();
      List<Position> olds = survey.inOld(gone);
      List<Position> nows = survey.inNew(added);
      Map<String, String> pairs =
          Likeness.pairs(olds, nows, Likeness::mayBeRenamed, round < ROUNDS);
      heirs.putAll(pairs);
      tossUps.addAll(Likeness.tossUps(olds, nows, pairs));
    }
  }

  /** Finds positions among the steps that are paired so far, and whose names can be trusted. */
  private final class Survey {
    private final Map<String, String> oldLandmarks = new HashMap<>();
    private final Map<String, String> newLandmarks = new HashMap<>();
    private final Position.Finder inOld = new Position.Finder(old);
    private final Position.Finder inNew = new Position.Finder(now);

    Survey() {
      heirs.forEach(
          (name, heir) -> {
            if (!isInAFamily(name) && !heir.equals(NameMapping.REMOVED)) {
              oldLandmarks.put(name, heir);
              newLandmarks.put(heir, heir);
            }
          });
    }

    /** Returns whether either step comes after what the other came straight after. */
    boolean areOnOneBranch(Position before, Position after) {
      return inNew.comesAfter(after.name(), before.above(), newLandmarks)
          || inOld.comesAfter(before.name(), after.above(), oldLandmarks);
    }

    List<Position> inOld(List<String> names) {
      return names.stream().map(name -> inOld.of(name, oldLandmarks)).toList();
    }

    List<Position> inNew(List<String> names) {
      return names.stream().map(name -> inNew.of(name, newLandmarks)).toList();
    }
  }
}
