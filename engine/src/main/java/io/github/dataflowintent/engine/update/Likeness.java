package io.github.dataflowintent.engine.update;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Pairs the steps of an old graph with those of a new one that they most resemble. */
final class Likeness {
  private Likeness() {}

  /**
   * Returns whether a step that is gone may be the one that is new. A wrong guess would hand its
   * data to a stranger.
   */
  static boolean mayBeRenamed(Position old, Position now) {
    boolean sameData =
        old.coders().isEmpty()
            ? now.coders().isEmpty()
            : !Collections.disjoint(old.coders(), now.coders());
    return sameData
        && old.node().transform().equals(now.node().transform())
        && old.agreement(now) + kinship(old.name(), now.name()) > 0;
  }

  /**
   * Returns 2 if one name holds the other, as after wiring, and 1 if they end alike, as after a
   * move.
   */
  private static int kinship(String old, String now) {
    if (isInside(old, now) || isInside(now, old)) {
      return 2;
    }
    int own = old.length() - old.lastIndexOf('/') - 1;
    return own == now.length() - now.lastIndexOf('/') - 1
            && old.regionMatches(old.length() - own, now, now.length() - own, own)
        ? 1
        : 0;
  }

  private static boolean isInside(String inner, String outer) {
    return inner.startsWith(outer) && inner.startsWith("/", outer.length());
  }

  /**
   * Returns the new name of each old step that has a match.
   *
   * @param mutual whether to leave out a pair unless each is the other's first choice
   */
  static Map<String, String> pairs(
      List<Position> olds,
      List<Position> nows,
      BiPredicate<Position, Position> allowed,
      boolean mutual) {
    Map<String, String> pairs = new LinkedHashMap<>();
    List<Position> free = new ArrayList<>(nows);
    for (Position old : olds) {
      Position now =
          best(free, candidate -> allowed.test(old, candidate), candidate -> score(old, candidate));
      if (now != null && (!mutual || isFirstChoice(old, now, olds, allowed))) {
        pairs.put(old.name(), now.name());
        free.removeIf(taken -> taken.name().equals(now.name()));
      }
    }
    return pairs;
  }

  private static boolean isFirstChoice(
      Position old, Position now, List<Position> olds, BiPredicate<Position, Position> allowed) {
    Position rival =
        best(olds, candidate -> allowed.test(candidate, now), candidate -> score(candidate, now));
    return rival != null && score(rival, now) == score(old, now);
  }

  private static @Nullable Position best(
      List<Position> candidates, Predicate<Position> allowed, ToLongFunction<Position> score) {
    Position best = null;
    long highest = Long.MIN_VALUE;
    for (Position candidate : candidates) {
      long points = allowed.test(candidate) ? score.applyAsLong(candidate) : Long.MIN_VALUE;
      if (points > highest) {
        highest = points;
        best = candidate;
      }
    }
    return best;
  }

  /**
   * Returns the paired steps with data for which only the letters of the names chose between two.
   */
  static List<String> tossUps(List<Position> olds, List<Position> nows, Map<String, String> pairs) {
    Map<String, Position> byName = Position.byName(nows);
    List<String> tossUps = new ArrayList<>();
    for (Position old : olds) {
      Position now = byName.get(pairs.get(old.name()));
      if (now != null && !old.coders().isEmpty()) {
        long rank = rank(old, now);
        if (nows.stream()
                    .filter(rival -> mayBeRenamed(old, rival) && rank(old, rival) >= rank)
                    .count()
                > 1
            || olds.stream()
                    .filter(rival -> mayBeRenamed(rival, now) && rank(rival, now) >= rank)
                    .count()
                > 1) {
          tossUps.add(old.name());
        }
      }
    }
    return tossUps;
  }

  /** Ranks by fit, then by name, then by depth. */
  private static long rank(Position old, Position now) {
    long rank = old.fit(now);
    rank = 4 * rank + (old.name().equals(now.name()) ? 3 : kinship(old.name(), now.name()));
    return 2 * rank + (old.depth() == now.depth() ? 1 : 0);
  }

  private static long score(Position old, Position now) {
    return (rank(old, now) << Integer.SIZE) + sharedEnds(old.name(), now.name());
  }

  private static int sharedEnds(String a, String b) {
    int most = Math.min(a.length(), b.length());
    int start = 0;
    while (start < most && a.charAt(start) == b.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < most && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
      end++;
    }
    return start + end;
  }
}
