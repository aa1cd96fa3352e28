package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.baseline.Baseline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Steps that were given one name, or none, and that Beam therefore numbers in the order of the
 * code. Their names prove little, so they are paired by where they stand.
 */
record Family(List<Position> olds, List<Position> nows) {
  /**
   * A step that Dataflow will pair by its name, perhaps wrongly.
   *
   * @param instead the mapping's entries for the other reading
   */
  record Doubt(String name, Map<String, String> instead) {}

  /** Returns the name that each numbered step of either graph would have without Beam's number. */
  static Set<String> namesIn(Baseline old, Baseline now) {
    return Stream.of(old, now)
        .flatMap(baseline -> baseline.steps().values().stream())
        .map(Baseline.Node::unnamed)
        .filter(Objects::nonNull)
        .collect(toSet());
  }

  /**
   * Returns the family of a step, or null. One that has its name to itself may share it in the
   * other graph.
   */
  static @Nullable String of(String name, Baseline.Node step, Set<String> families) {
    return step.unnamed() != null ? step.unnamed() : families.contains(name) ? name : null;
  }

  /** Returns the new name of each old member that has one. */
  Map<String, String> pairs() {
    Map<String, Position> byName = Position.byName(nows);
    Map<String, String> pairs = new HashMap<>();
    for (Position old : olds) {
      Position namesake = byName.get(old.name());
      if (namesake != null && old.fit(namesake) == old.fit(old)) {
        pairs.put(old.name(), old.name());
      }
    }
    for (boolean mutual : List.of(true, false)) {
      pairs.putAll(
          Likeness.pairs(
              unpaired(olds, pairs.keySet()),
              unpaired(nows, pairs.values()),
              (old, now) -> old.keepsData() == now.keepsData() && !old.isFarFrom(now),
              mutual));
    }
    // What has no better match stays as Dataflow will pair it.
    Set<String> free = unpaired(nows, pairs.values()).stream().map(Position::name).collect(toSet());
    unpaired(olds, pairs.keySet()).stream()
        .map(Position::name)
        .filter(free::contains)
        .forEach(name -> pairs.put(name, name));
    return pairs;
  }

  /** Returns whether names have shifted for a step with data. For others, that does no harm. */
  boolean movesData(Map<String, String> pairs) {
    return olds.stream()
        .anyMatch(old -> old.keepsData() && !old.name().equals(pairs.get(old.name())));
  }

  /**
   * Returns the steps with data that keep their names, and may yet be others.
   *
   * @param related whether two steps far apart are still on one branch
   */
  List<Doubt> doubts(Map<String, String> pairs, BiPredicate<Position, Position> related) {
    Map<String, Position> byName = Position.byName(nows);
    List<Position> added = unpaired(nows, pairs.values());
    List<Position> gone = unpaired(olds, pairs.keySet());
    List<Doubt> doubts = new ArrayList<>();
    for (Position old : olds) {
      String name = old.name();
      if (old.keepsData() && name.equals(pairs.get(name))) {
        Position now = requireNonNull(byName.get(name));
        int fit = old.fit(now);
        Stream.of(
                added.stream()
                    .filter(rival -> rival.keepsData() && old.fit(rival) >= fit)
                    .map(rival -> Map.of(name, rival.name())),
                gone.stream()
                    .filter(rival -> rival.keepsData() && rival.fit(now) >= fit)
                    .map(rival -> Map.of(rival.name(), name, name, NameMapping.REMOVED)),
                Stream.of(Map.of(name, NameMapping.REMOVED))
                    .filter(dropped -> old.isFarFrom(now) && !related.test(old, now)))
            .flatMap(readings -> readings)
            .findFirst()
            .ifPresent(instead -> doubts.add(new Doubt(name, instead)));
      }
    }
    return doubts;
  }

  private static List<Position> unpaired(List<Position> steps, Collection<String> paired) {
    Set<String> names = new HashSet<>(paired);
    return steps.stream().filter(step -> !names.contains(step.name())).toList();
  }
}
