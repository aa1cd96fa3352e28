package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.baseline.Baseline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which step of the new graph carries on each step of the old one. */
final class Counterparts {
  /** Each round's pairs are landmarks for the next. The last takes second choices too. */
  private static final int ROUNDS = 3;

  /**
   * A step without a name, of which Dataflow's pairing may be wrong.
   *
   * @param instead the mapping's entries for the other reading
   */
  record Doubt(String name, Map<String, String> instead) {}

  private final Baseline old;
  private final Baseline now;
  private final NameMapping given;

  /** The new name of each old step, or {@link NameMapping#REMOVED}. */
  private final Map<String, String> heirs = new HashMap<>();

  private final Set<String> guessed = new TreeSet<>();
  private final List<Doubt> doubts = new ArrayList<>();

  Counterparts(Baseline old, Baseline now, WiredGraph graph, NameMapping given) {
    this.old = old;
    this.now = now;
    this.given = given;
    pairByName(graph);
    pairUnnamed();
    guessTheRest();
  }

  /**
   * Returns the step of the new graph that carries the old one on, or {@link NameMapping#REMOVED}.
   */
  String heirOf(String name) {
    return requireNonNull(heirs.get(name));
  }

  /** Returns the old steps that Dataflow would not pair as they are paired here. */
  Set<String> guessed() {
    return guessed;
  }

  List<Doubt> doubts() {
    return doubts;
  }

  private void pairByName(WiredGraph graph) {
    for (String name : given.entries().isEmpty() ? Set.<String>of() : old.steps().keySet()) {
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

  /** Beam numbers steps without a name in the order of the code, so their names prove little. */
  private void pairUnnamed() {
    Set<String> mappedTo =
        heirs.keySet().stream().filter(given::covers).map(heirs::get).collect(toSet());
    Map<String, List<String>> before = families(old, name -> !given.covers(name));
    Map<String, List<String>> after = families(now, name -> !mappedTo.contains(name));
    before.keySet().retainAll(after.keySet());
    if (before.isEmpty()) {
      return;
    }
    Survey survey = new Survey();
    before.forEach(
        (family, names) ->
            pairFamily(survey.inOld(names), survey.inNew(requireNonNull(after.get(family)))));
  }

  /** Returns the steps without a name that hold data, by what Beam calls them. */
  private static Map<String, List<String>> families(Baseline baseline, Predicate<String> wanted) {
    Map<String, List<String>> families = new TreeMap<>();
    baseline
        .steps()
        .forEach(
            (name, step) -> {
              if (step.unnamed() != null && !step.stores(name).isEmpty() && wanted.test(name)) {
                families.computeIfAbsent(step.unnamed(), unused -> new ArrayList<>()).add(name);
              }
            });
    return families;
  }

  private void pairFamily(List<Position> olds, List<Position> nows) {
    Map<String, String> pairs = new HashMap<>();
    for (boolean mutual : List.of(true, false)) {
      Set<String> taken = new HashSet<>(pairs.values());
      pairs.putAll(
          Likeness.pairs(
              olds.stream().filter(step -> !pairs.containsKey(step.name())).toList(),
              nows.stream().filter(step -> !taken.contains(step.name())).toList(),
              (before, after) -> !before.isFarFrom(after),
              mutual));
    }
    Map<String, Position> byName = nows.stream().collect(toMap(Position::name, step -> step));
    for (Position step : olds) {
      String heir = pairs.get(step.name());
      if (step.name().equals(heir)) {
        doubt(step, requireNonNull(byName.get(heir)), olds, nows, pairs);
      } else if (heir != null) {
        heirs.put(step.name(), heir);
        guessed.add(step.name());
      } else if (byName.containsKey(step.name())) {
        heirs.remove(step.name());
      }
    }
  }

  /** Notes a step that kept its name, if one that came or went would fit as well. */
  private void doubt(
      Position before,
      Position after,
      List<Position> olds,
      List<Position> nows,
      Map<String, String> pairs) {
    int fit = before.fit(after);
    Set<String> taken = new HashSet<>(pairs.values());
    Stream.concat(
            nows.stream()
                .filter(added -> !taken.contains(added.name()) && before.fit(added) >= fit)
                .map(added -> Map.of(before.name(), added.name())),
            olds.stream()
                .filter(gone -> !pairs.containsKey(gone.name()) && gone.fit(after) >= fit)
                .map(gone -> Map.of(gone.name(), after.name(), before.name(), NameMapping.REMOVED)))
        .findFirst()
        .ifPresent(instead -> doubts.add(new Doubt(before.name(), instead)));
  }

  private void guessTheRest() {
    for (int round = 1; round <= ROUNDS && heirs.size() < old.steps().size(); round++) {
      Set<String> taken = new HashSet<>(heirs.values());
      List<String> gone =
          old.steps().keySet().stream().filter(name -> !heirs.containsKey(name)).toList();
      List<String> added =
          now.steps().keySet().stream().filter(name -> !taken.contains(name)).toList();
      guessed.addAll(gone);
      Survey survey = new Survey();
      heirs.putAll(
          Likeness.pairs(
              survey.inOld(gone), survey.inNew(added), Likeness::mayBeRenamed, round < ROUNDS));
    }
    guessed.forEach(name -> heirs.putIfAbsent(name, NameMapping.REMOVED));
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
            if (requireNonNull(old.steps().get(name)).unnamed() == null
                && !heir.equals(NameMapping.REMOVED)) {
              oldLandmarks.put(name, heir);
              newLandmarks.put(heir, heir);
            }
          });
    }

    List<Position> inOld(List<String> names) {
      return names.stream().map(name -> inOld.of(name, oldLandmarks)).toList();
    }

    List<Position> inNew(List<String> names) {
      return names.stream().map(name -> inNew.of(name, newLandmarks)).toList();
    }
  }
}
