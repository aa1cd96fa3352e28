package io.github.dataflowintent.engine.baseline;

import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a live graph's steps hold. That is dear to find, so it is asked for step by step. */
public interface Contents {
  Graph graph();

  /** Returns the version of the Beam that built the graph, such as 2.73.0. */
  String beamVersion();

  /**
   * Returns the full name that the step was given, if others were given it too. Beam numbers all
   * but the first.
   */
  @Nullable String sharedName(Step step);

  /** Returns what the step holds on that runner, apart from its parts; or null. */
  @Nullable Holding holding(Step step, boolean runnerV2);

  /** Returns what a {@code Redistribute} of the step's output at this position would hold. */
  Holding redistributed(Step step, int position);

  /** Returns what a grouping of the step's input into a few keys would hold. */
  Holding limited(Step step);

  /** Returns what a combine would hold with a hot-key fan-out, by the rest of each part's name. */
  Map<String, Holding> fannedOut(Step combine);
}
