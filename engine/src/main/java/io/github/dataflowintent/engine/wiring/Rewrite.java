package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Origin;
import java.util.Set;

/**
 * One change to a step. Several on one step apply in turn, each to what the one before has made.
 */
public sealed interface Rewrite {
  Step step();

  /** Returns the declaration that asks for it. */
  Origin cause();

  /** Returns what is inserted, in words that the step's name can follow. */
  String action();

  /** Gives a {@code Combine.perKey} two stages. */
  record SplitKeys(Step step, int fanout, Origin cause) implements Rewrite {
    @Override
    public String action() {
      return "withHotKeyFanout(" + fanout + ") on";
    }
  }

  /** Sends some of the step's outputs through a shuffle. */
  record Spread(Step step, Set<Edge> outputs, Origin cause) implements Rewrite {
    @Override
    public String action() {
      return "Redistribute after";
    }

    /**
     * Names a shuffle by position, because tags get their ids from a counter, and an update needs
     * stable names.
     */
    public static String nameOfShuffle(int position) {
      return position == 0 ? "Redistribute" : "Redistribute output " + position;
    }
  }
}
