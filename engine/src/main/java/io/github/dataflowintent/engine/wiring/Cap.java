package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A limit on one step's calls at once, which the size of the job does not meet by itself.
 *
 * @param hints those that size the workers that the step would run on without wiring
 * @param obstacle why grouping its input would not help or would do harm; null if it is grouped
 * @param work the leaves that it covers
 */
public record Cap(
    Step step,
    int calls,
    Origin cause,
    List<WorkerHints> hints,
    @Nullable Obstacle obstacle,
    List<Step> work) {}
