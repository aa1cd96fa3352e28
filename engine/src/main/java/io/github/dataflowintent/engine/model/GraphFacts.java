package io.github.dataflowintent.engine.model;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;

/** Everything that was seen in a graph, in order and by kind. */
public record GraphFacts(List<GraphFact> all, Map<GraphFact.Kind, List<GraphFact>> byKind) {
  public static final GraphFacts NONE = new GraphFacts(List.of(), Map.of());

  public static GraphFacts of(List<GraphFact> facts) {
    return facts.isEmpty()
        ? NONE
        : new GraphFacts(List.copyOf(facts), facts.stream().collect(groupingBy(GraphFact::kind)));
  }
}
