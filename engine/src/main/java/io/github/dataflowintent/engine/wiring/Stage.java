package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Step;
import java.util.List;
import java.util.Set;

/**
 * Steps that run fused on one worker.
 *
 * @param number its position among the stages, from 1
 * @param feeds the earlier stages that it reads from
 */
public record Stage(int number, List<Step> leaves, Set<Feed> feeds) {
  /** How one stage gets the output of another. A later constant says more than an earlier one. */
  public enum Link {
    /** Through a {@code Flatten}, or from a collection that Dataflow stores. */
    DIRECT,
    SHUFFLE,
    /** Through the shuffle of a {@code Redistribute} that wiring inserts. */
    INSERTED,
    /** Through the grouping with which wiring caps a step. */
    LANES,
    SIDE_INPUT
  }

  /** One input of a stage. */
  public record Feed(int from, Link link) {}
}
