package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.baseline.Baseline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Where a step stands in its graph and what it holds, by which it can be known under another name.
 *
 * @param above the nearest landmarks upstream, by their names in the new graph
 * @param below those downstream
 * @param depth how many steps lie between it and the nearest landmark or source upstream
 * @param inputs the steps next to it, those without a name by what Beam calls their kind
 * @param coders the kind and the coder of each thing that it holds
 */
record Position(
    String name,
    Baseline.Node node,
    Set<String> above,
    Set<String> below,
    int depth,
    Set<String> inputs,
    Set<String> outputs,
    Set<String> coders) {

  /** Finds positions in one baseline. */
  static final class Finder {
    private final Map<String, Baseline.Node> steps;
    private final Map<String, List<String>> consumers = new HashMap<>();

    Finder(Baseline baseline) {
      steps = baseline.steps();
      steps.forEach(
          (name, step) ->
              step.after()
                  .forEach(
                      input ->
                          consumers.computeIfAbsent(input, unused -> new ArrayList<>()).add(name)));
    }

    /**
     * Returns a step's position.
     *
     * @param landmarks the steps that are known in both graphs, each with its name in the new one
     */
    Position of(String name, Map<String, String> landmarks) {
      Set<String> above = new HashSet<>();
      Set<String> below = new HashSet<>();
      int depth = search(name, this::inputsOf, landmarks, above);
      search(name, this::outputsOf, landmarks, below);
      Baseline.Node node = node(name);
      return new Position(
          name,
          node,
          above,
          below,
          depth,
          kinds(inputsOf(name), landmarks),
          kinds(outputsOf(name), landmarks),
          node.stores(name).values().stream()
              .map(store -> store.kind() + " " + new CoderText(store.coder()))
              .collect(toSet()));
    }

    /** Returns whether any of these landmarks lies upstream of the step, however far. */
    boolean comesAfter(String name, Set<String> wanted, Map<String, String> landmarks) {
      Map<String, String> only = new HashMap<>(landmarks);
      only.values().retainAll(wanted);
      Set<String> found = new HashSet<>();
      search(name, this::inputsOf, only, found);
      return !found.isEmpty();
    }

    private Baseline.Node node(String name) {
      return requireNonNull(steps.get(name));
    }

    private List<String> inputsOf(String name) {
      return node(name).after();
    }

    private List<String> outputsOf(String name) {
      return consumers.getOrDefault(name, List.of());
    }

    private Set<String> kinds(List<String> names, Map<String, String> landmarks) {
      return names.stream()
          .map(name -> landmarks.getOrDefault(name, requireNonNullElse(node(name).unnamed(), name)))
          .collect(toSet());
    }

    /** Collects the nearest landmark on each path, and returns the length of the shortest path. */
    @CanIgnoreReturnValue
    private static int search(
        String start,
        Function<String, List<String>> next,
        Map<String, String> landmarks,
        Set<String> found) {
      Set<String> seen = new HashSet<>();
      int shortest = 0;
      for (List<String> level = List.of(start); !level.isEmpty(); ) {
        List<String> further = new ArrayList<>();
        for (String name : level) {
          for (String neighbour : next.apply(name)) {
            String landmark = landmarks.get(neighbour);
            if (landmark != null) {
              found.add(landmark);
            } else if (seen.add(neighbour)) {
              further.add(neighbour);
            }
          }
        }
        shortest += found.isEmpty() ? 1 : 0;
        level = further;
      }
      return shortest;
    }
  }

  static Map<String, Position> byName(List<Position> positions) {
    return positions.stream().collect(toMap(Position::name, position -> position));
  }

  /** Dataflow counts a step with side inputs among those with data. */
  static boolean keepsData(Baseline.Node step) {
    return step.holds() != null || !step.parts().isEmpty() || !step.sideInputs().isEmpty();
  }

  boolean keepsData() {
    return keepsData(node);
  }

  /** Returns from -2, if the two stand between different landmarks, to 2, if between the same. */
  int agreement(Position other) {
    return agreement(above, other.above) + agreement(below, other.below);
  }

  private static int agreement(Set<String> these, Set<String> those) {
    if (these.isEmpty() || those.isEmpty()) {
      return these.equals(those) ? 1 : 0;
    }
    return Collections.disjoint(these, those) ? -1 : 1;
  }

  /** Returns whether the other is fed from elsewhere, and feeds nothing that this one did. */
  boolean isFarFrom(Position other) {
    return agreement(above, other.above) < 0 && Collections.disjoint(below, other.below);
  }

  /** Returns how alike the two are, whatever their names. Each term outweighs those after it. */
  int fit(Position other) {
    int neighbours =
        (inputs.equals(other.inputs) ? 1 : 0) + (outputs.equals(other.outputs) ? 1 : 0);
    int sameCoders =
        coders.equals(other.coders) && node.sideInputs().size() == other.node.sideInputs().size()
            ? 1
            : 0;
    int sameInFull =
        Objects.equals(node.holds(), other.node.holds()) && node.parts().equals(other.node.parts())
            ? 1
            : 0;
    return 100 * agreement(other) + 10 * (sameCoders + sameInFull) + neighbours;
  }
}
