package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Wires a graph between Beam's validation and the real runner. Wiring makes some steps again under
 * their old names, which that validation would report as names that are not unique.
 */
public final class WiringRunner extends PipelineRunner<PipelineResult> {
  private record Handover(
      Class<? extends PipelineRunner<?>> realRunner, LiveGraph graph, List<Rewrite> rewrites) {}

  /** Beam makes a runner from nothing but its class and the options. */
  private static final ThreadLocal<Handover> HANDOVER = new ThreadLocal<>();

  private final PipelineRunner<? extends PipelineResult> realRunner;
  private final Handover handover;

  private WiringRunner(PipelineRunner<? extends PipelineResult> realRunner, Handover handover) {
    this.realRunner = realRunner;
    this.handover = handover;
  }

  /**
   * Puts this runner in front of the one that the options name, and returns how to take it away
   * again.
   */
  public static Runnable install(PipelineOptions options, LiveGraph graph, List<Rewrite> rewrites) {
    Class<? extends PipelineRunner<?>> realRunner = options.getRunner();
    HANDOVER.set(new Handover(realRunner, graph, rewrites));
    options.setRunner(WiringRunner.class);
    return () -> {
      options.setRunner(realRunner);
      HANDOVER.remove();
    };
  }

  /** Returns whether this thread is submitting an {@code IntentPipeline}. */
  public static boolean isInstalled() {
    return HANDOVER.get() != null;
  }

  /** Called by Beam. It restores the real runner at once, because transforms look at its name. */
  public static WiringRunner fromOptions(PipelineOptions options) {
    Handover handover = requireNonNull(HANDOVER.get(), "Only IntentPipeline uses this runner.");
    options.setRunner(handover.realRunner());
    return new WiringRunner(PipelineRunner.fromOptions(options), handover);
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    handover.graph().wire(handover.rewrites());
    return realRunner.run(pipeline);
  }
}
