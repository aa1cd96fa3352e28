package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.LambdaNames;
import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.wiring.Rename;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph as it will be once it is wired, under the names that one runner sends. It is worked out
 * from the rewrites, so that a plan can check a baseline and leave the pipeline as it is.
 */
final class WiredGraph {
  private static final String REDISTRIBUTE = "Redistribute.RedistributeArbitrarily";

  /** Beam lets a name be empty, which in a mapping means that the step is gone. */
  private static final String EMPTY_NAME = "<empty>";

  /** What a part is to its step. */
  enum Role {
    ITSELF,
    FANNED_OUT,
    LANES_BEFORE,
    SHUFFLE_AFTER
  }

  /**
   * A step, or what wiring adds beside one.
   *
   * @param output the position of the output that a {@link Role#SHUFFLE_AFTER} redistributes
   */
  record Part(String name, Step step, Role role, int output) {
    Part(String name, Step step, Role role) {
      this(name, step, role, 0);
    }

    boolean isInserted() {
      return role == Role.LANES_BEFORE || role == Role.SHUFFLE_AFTER;
    }
  }

  /**
   * A transform of Beam's that the user applied, or that wiring puts beside one.
   *
   * @param parts itself and everything in it, outer steps first
   */
  record Applied(
      String name, String transform, Set<String> after, Set<String> sideInputs, List<Part> parts) {
    Step step() {
      return parts.get(0).step();
    }
  }

  private final Graph graph;
  private final boolean runnerV2;
  private final Map<Step, Rewrite.Spread> spreads = new HashMap<>();
  private final Map<Step, Rewrite.Limit> limits = new HashMap<>();
  private final Set<Step> fannedOut = new HashSet<>();
  private final Map<String, Applied> applied = new LinkedHashMap<>();
  private final Map<Edge, Applied> producers = new HashMap<>();
  private final Set<String> composites = new HashSet<>();
  private @Nullable NavigableSet<String> names;

  WiredGraph(Graph graph, List<Rewrite> rewrites, boolean runnerV2) {
    this.graph = graph;
    this.runnerV2 = runnerV2;
    for (Rewrite rewrite : rewrites) {
      if (rewrite instanceof Rewrite.Spread spread) {
        spreads.put(spread.step(), spread);
      } else if (rewrite instanceof Rewrite.Limit limit) {
        limits.put(limit.step(), limit);
      } else {
        fannedOut.add(rewrite.step());
      }
    }
    for (Step step : graph.steps()) {
      if (step.parent() == null) {
        visitOutside(step);
      }
    }
  }

  boolean onRunnerV2() {
    return runnerV2;
  }

  Collection<Applied> applied() {
    return applied.values();
  }

  /** Returns the step of the live graph that has this wired name, or that it is inserted beside. */
  Step stepOf(String appliedName) {
    return requireNonNull(applied.get(appliedName)).step();
  }

  /** Visits a step that is in none of Beam's transforms. */
  private void visitOutside(Step step) {
    if (step.has(Step.Trait.USERS_OWN)) {
      composites.add(step.name());
      graph.parts(step).forEach(this::visitOutside);
      return;
    }
    String stable = step.name().isEmpty() ? EMPTY_NAME : LambdaNames.stable(step.name());
    String own = stable;
    // Beam numbers steps that share a name, but each lambda had a name of its own.
    for (int number = 2; !own.equals(step.name()) && applied.containsKey(own); number++) {
      own = stable + number;
    }
    int function = step.transform().indexOf('(');
    String name = moved(step, own);

    Applied owner =
        add(name, function < 0 ? step.transform() : step.transform().substring(0, function));
    visit(step, name, owner);
    for (Part lanes : lanesBefore(step, own)) {
      Applied inserted = add(lanes.name(), Rewrite.Limit.LANES);
      inserted.parts().add(lanes);
      inserted.after().addAll(owner.after());
      owner.after().clear();
      owner.after().add(lanes.name());
    }
    for (Part shuffle : shufflesAfter(step, own)) {
      Applied inserted = add(shuffle.name(), REDISTRIBUTE);
      inserted.parts().add(shuffle);
      inserted.after().add(name);
      producers.put(step.outputs().get(shuffle.output()), inserted);
    }
  }

  private Applied add(String name, String transform) {
    Applied added =
        new Applied(name, transform, new TreeSet<>(), new TreeSet<>(), new ArrayList<>(2));
    applied.put(name, added);
    return added;
  }

  private void visit(Step step, String name, Applied owner) {
    owner
        .parts()
        .add(new Part(name, step, fannedOut.contains(step) ? Role.FANNED_OUT : Role.ITSELF));
    if (step.has(Step.Trait.PRIMITIVE)) {
      link(step.inputs(), owner, owner.after());
      link(step.sideInputs(), owner, owner.sideInputs());
      step.outputs().forEach(output -> producers.putIfAbsent(output, owner));
      return;
    }
    boolean sentWhole = !runnerV2 && Rename.isOneStepOnRunnerV1(step, graph);
    for (Step part : graph.parts(step)) {
      String own = sentWhole ? name : name + rest(part.name(), step);
      owner.parts().addAll(lanesBefore(part, own));
      visit(part, moved(part, own), owner);
      owner.parts().addAll(shufflesAfter(part, own));
    }
  }

  /** Returns what follows the step's name in the name of something in it. */
  private static String rest(String inner, Step step) {
    String rest = LambdaNames.stable(inner.substring(step.name().length()));
    return rest.startsWith("/") ? rest : "/" + rest;
  }

  private void link(List<Edge> inputs, Applied consumer, Set<String> from) {
    for (Edge input : inputs) {
      Applied producer = producers.get(input);
      if (producer != null && !producer.name().equals(consumer.name())) {
        from.add(producer.name());
      }
    }
  }

  /** Returns the name under which a step goes on once a shuffle is put beside it. */
  private String moved(Step step, String name) {
    Rewrite rewrite = spreads.containsKey(step) ? spreads.get(step) : limits.get(step);
    Rename rename = rewrite == null ? null : Rename.by(rewrite, graph, runnerV2);
    return rename == null ? name : name + rest(rename.heir(), step);
  }

  private List<Part> lanesBefore(Step step, String name) {
    return limits.containsKey(step)
        ? List.of(new Part(name + "/" + Rewrite.Limit.LANES, step, Role.LANES_BEFORE))
        : List.of();
  }

  private List<Part> shufflesAfter(Step step, String name) {
    Rewrite.Spread spread = spreads.get(step);
    if (spread == null) {
      return List.of();
    }
    return IntStream.range(0, step.outputs().size())
        .filter(position -> spread.outputs().contains(step.outputs().get(position)))
        .mapToObj(
            position ->
                new Part(
                    name + "/" + Rewrite.Spread.nameOfShuffle(position),
                    step,
                    Role.SHUFFLE_AFTER,
                    position))
        .toList();
  }

  /** Returns whether the user wrote a composite with this name. */
  boolean hasComposite(String name) {
    return composites.contains(name);
  }

  /** Returns the applied step that has this name, or that something with this name would be in. */
  @Nullable Applied around(String name) {
    String outer = NameMapping.longestPrefix(name, applied.keySet());
    return outer == null ? null : applied.get(outer);
  }

  /** Returns whether a step is known to have this name, or to be in something that has. */
  boolean has(String name) {
    if (names == null) {
      names =
          applied().stream()
              .flatMap(step -> step.parts().stream())
              .map(Part::name)
              .collect(toCollection(TreeSet::new));
    }
    return NameMapping.isPrefixOfAny(name, names);
  }

  /**
   * Does the same, and gives the benefit of the doubt to names inside steps whose parts are not
   * known.
   */
  boolean mayHave(String name) {
    Applied owner = around(name);
    return has(name)
        || (owner != null
            && owner.parts().stream()
                .anyMatch(part -> name.startsWith(part.name() + "/") && hasUnknownParts(part)));
  }

  private boolean hasUnknownParts(Part part) {
    Step step = part.step();
    boolean plainParDo =
        Rename.isOneStepOnRunnerV1(step, graph)
            || (step.is(Operation.DO_FN) && !step.has(Step.Trait.SPLITTABLE));
    return part.role() != Role.ITSELF
        || step.is(Operation.CROSS_LANGUAGE)
        || (!runnerV2 && !plainParDo);
  }
}
