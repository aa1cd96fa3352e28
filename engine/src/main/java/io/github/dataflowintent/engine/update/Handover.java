package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.baseline.Baseline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Where an update would take each old step and its data, and the mapping that this needs. */
final class Handover {
  /**
   * Data that goes on in the new graph.
   *
   * @param heir the applied step that gets it
   */
  record Pair(Baseline.Store old, Baseline.Store now, String heir) {}

  private static final int MOST_ROUNDS = 5;

  private final Baseline old;
  private final Baseline now;
  private final WiredGraph graph;
  private final NameMapping given;
  private final Counterparts counterparts;

  /** What each old step, and each part that holds data, has to be mapped to. */
  private final Map<String, String> targets = new TreeMap<>();

  /** The old steps for which the user's mapping falls short. */
  private final Set<String> unmapped = new TreeSet<>();

  private final Map<String, String> movedParts = new HashMap<>();
  private final List<Pair> pairs = new ArrayList<>();
  private final Set<String> filled = new HashSet<>();
  private final Set<String> emptied = new TreeSet<>();

  /** Pairs the graphs. The entries of the mapping must all name steps. */
  Handover(Baseline old, Baseline now, WiredGraph graph, NameMapping given) {
    this.old = old;
    this.now = now;
    this.graph = graph;
    this.given = given;
    this.counterparts = new Counterparts(old, now, graph, given);
    unmapped.addAll(counterparts.guessed());
    old.steps().forEach(this::handOver);
  }

  Counterparts counterparts() {
    return counterparts;
  }

  List<Pair> pairs() {
    return Collections.unmodifiableList(pairs);
  }

  Set<String> unmapped() {
    return Collections.unmodifiableSet(unmapped);
  }

  /**
   * Returns the first part of an unmapped step whose name has changed, where the step's has not.
   */
  String firstMovedPart(String step) {
    return requireNonNull(movedParts.get(step));
  }

  String targetOf(String part) {
    return requireNonNull(targets.get(part));
  }

  /** Returns the old steps with data that nothing in the new graph takes over. */
  Set<String> emptied() {
    return Collections.unmodifiableSet(emptied);
  }

  private void handOver(String name, Baseline.Node step) {
    String heir = counterparts.heirOf(name);
    boolean guessed = counterparts.guessed().contains(name);
    Map<String, Baseline.Store> stores = step.stores(name);
    targets.put(name, guessed ? heir : given.apply(name));
    if (stores.isEmpty()) {
      return;
    }
    NameMapping mapping = guessed ? new NameMapping(Map.of(name, heir)) : given;
    Baseline.Node heirs = now.steps().get(heir);
    Map<String, Baseline.Store> free = new TreeMap<>(heirs == null ? Map.of() : heirs.stores(heir));
    Map<String, Baseline.Store> left = new TreeMap<>();
    stores.forEach(
        (part, store) -> {
          String target = mapping.apply(part);
          targets.put(part, target);
          if (!take(store, target, step)) {
            left.put(part, store);
          }
        });
    free.keySet().removeIf(filled::contains);
    left.forEach(
        (part, store) -> {
          String target = mapping.apply(part);

          String likely =
              target.equals(NameMapping.REMOVED)
                  ? null
                  : likelyHeir(store, free, stores.size() == 1 && free.size() == 1);
          if (likely != null && !likely.equals(target)) {
            pairs.add(new Pair(store, requireNonNull(free.remove(likely)), heir));
            retarget(name, part, likely);
            return;
          }
          emptied.add(name);
          if (!part.equals(name) && !target.equals(NameMapping.REMOVED) && !graph.has(target)) {
            retarget(name, part, NameMapping.REMOVED);
          }
        });
  }

  private void retarget(String step, String part, String target) {
    targets.put(part, target);
    unmapped.add(step);
    movedParts.putIfAbsent(step, part);
  }

  /** Pairs the data with what the new graph holds under that name, if that is of its kind. */
  private boolean take(Baseline.Store store, String target, Baseline.Node step) {
    WiredGraph.Applied owner = graph.around(target);
    Baseline.Store heirs =
        owner == null
            ? null
            : requireNonNull(now.steps().get(owner.name())).stores(owner.name()).get(target);
    if (owner == null || heirs == null || heirs.kind() != store.kind()) {
      return false;
    }
    // Two opaque steps, such as a Reshuffle and a Redistribute, have different parts on Dataflow.
    if (store.kind().isOpaque()
        && step.holds() != null
        && target.equals(owner.name())
        && !step.transform().equals(owner.transform())) {
      return false;
    }
    // Nothing says that Dataflow merges the data of two steps that are mapped to one.
    boolean first = filled.add(target);
    if (first) {
      pairs.add(new Pair(store, heirs, owner.name()));
    }
    return first;
  }

  /**
   * Returns the part of the same step that holds the like, as after a function's class is renamed.
   */
  private static @Nullable String likelyHeir(
      Baseline.Store store, Map<String, Baseline.Store> free, boolean onlyOne) {
    return free.entrySet().stream()
        .filter(
            part ->
                part.getValue().kind() == store.kind()
                    && (onlyOne || holdAlike(store, part.getValue())))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  private static boolean holdAlike(Baseline.Store old, Baseline.Store now) {
    return old.coder().equals(now.coder())
        || (old.accumulator() != null && old.accumulator().equals(now.accumulator()));
  }

  /** Returns the user's mapping, completed so that it leaves no step unmapped. */
  NameMapping mapping() {
    NameMapping mapping = withGuesses();
    // Steps that are mapped are landmarks, which can show that a numbered step has moved too.
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Handover next = new Handover(old, now, graph, mapping);
      if (next.unmapped.isEmpty()) {
        break;
      }
      mapping = next.withGuesses();
    }
    return mapping;
  }

  /** Lists the composites too, and every part with data. */
  private NameMapping withGuesses() {
    NavigableSet<String> wrong = new TreeSet<>(counterparts.guessed());
    Map<String, String> entries =
        new HashMap<>(given.without(from -> NameMapping.isPrefixOfAny(from, wrong)).entries());
    NavigableMap<String, String> all = new TreeMap<>(targets);

    Map<String, Boolean> composites = new HashMap<>();
    all.forEach(
        (from, to) -> {
          if (!from.equals(to)) {
            entries.put(from, to);
            addComposites(from, to, all, composites, entries);
          }
        });
    // An entry also reaches what is named as if it were inside, such as an inserted shuffle.
    NameMapping soFar = new NameMapping(entries);
    all.entrySet().removeIf(step -> soFar.apply(step.getKey()).equals(step.getValue()));
    return soFar.plus(all);
  }

  /** Adds each composite of the user's around the step that is renamed as a whole. */
  private void addComposites(
      String from,
      String to,
      NavigableMap<String, String> all,
      Map<String, Boolean> judged,
      Map<String, String> entries) {
    for (int end = from.lastIndexOf('/');
        end > 0 && to.endsWith(from.substring(end));
        end = from.lastIndexOf('/', end - 1)) {
      String outer = from.substring(0, end);
      String renamed = to.substring(0, to.length() - (from.length() - end));
      if (!all.containsKey(outer)
          && graph.hasComposite(renamed)
          && judged.computeIfAbsent(
              outer + "\n" + renamed, unused -> movesWhole(outer, renamed, all))) {
        entries.put(outer, renamed);
      }
    }
  }

  private static boolean movesWhole(
      String outer, String renamed, NavigableMap<String, String> all) {
    // The character after the slash is the zero.
    return all.subMap(outer + "/", outer + "0").values().stream()
        .allMatch(target -> target.equals(NameMapping.REMOVED) || target.startsWith(renamed + "/"));
  }
}
