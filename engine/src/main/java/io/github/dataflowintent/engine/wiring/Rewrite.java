package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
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

  /**
   * Groups the step's input into so many keys.
   *
   * @param leaf the one primitive in the step
   * @param capped the step that was declared, which may be a composite around this one
   */
  record Limit(Step step, Step leaf, Step capped, int keys, Origin cause) implements Rewrite {
    /** The name of what is inserted, within the step. */
    public static final String LANES = "Lanes";

    /** The name of the part of that which holds data. */
    public static final String GROUPING = "Group";

    @Override
    public String action() {
      return "Grouping into " + Text.count(keys, "key") + " before";
    }
  }

  /** Sends some of the step's outputs through a shuffle. */
  record Spread(Step step, Set<Edge> outputs, Origin cause) implements Rewrite {
    @Override
    public String action() {
      return "Redistribute after";
    }

    /**
     * The keys of a stream's shuffle, as many as Beam's own Kafka read takes. That is more than any
     * job has vCPUs, while a key for each element would make each a bundle of its own.
     */
    public static final int STREAM_BUCKETS = 32_768;

    /**
     * Names a shuffle by position, because tags get their ids from a counter, and an update needs
     * stable names.
     */
    public static String nameOfShuffle(int position) {
      return position == 0 ? "Redistribute" : "Redistribute output " + position;
    }
  }
}
