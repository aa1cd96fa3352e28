package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Wires a graph between Beam's validation and the real runner. Wiring makes some steps again under
 * their old names, which that validation would report as names that are not unique.
 */
public final class WiringRunner extends PipelineRunner<PipelineResult> {
  private record Handover(Class<? extends PipelineRunner<?>> realRunner, Runnable wire) {}

  /** Beam makes a runner from nothing but its class and the options. */
  private static final ThreadLocal<Handover> HANDOVER = new ThreadLocal<>();

  private final PipelineRunner<? extends PipelineResult> realRunner;
  private final Runnable wire;

  private WiringRunner(PipelineRunner<? extends PipelineResult> realRunner, Runnable wire) {
    this.realRunner = realRunner;
    this.wire = wire;
  }

  /** Calls {@code beamsRun} with this runner in front of the one that the options name. */
  public static PipelineResult run(
      PipelineOptions options, Runnable wire, Supplier<PipelineResult> beamsRun) {
    Class<? extends PipelineRunner<?>> realRunner = options.getRunner();
    HANDOVER.set(new Handover(realRunner, wire));
    options.setRunner(WiringRunner.class);
    try {
      return beamsRun.get();
    } finally {
      options.setRunner(realRunner);
      HANDOVER.remove();
    }
  }

  /** Called by Beam. It restores the real runner at once, because transforms look at its name. */
  public static WiringRunner fromOptions(PipelineOptions options) {
    Handover handover = requireNonNull(HANDOVER.get(), "Only IntentPipeline uses this runner.");
    options.setRunner(handover.realRunner());
    return new WiringRunner(PipelineRunner.fromOptions(options), handover.wire());
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    wire.run();
    return realRunner.run(pipeline);
  }
}
