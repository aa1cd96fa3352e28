package io.github.dataflowintent.dsl;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;
import io.github.dataflowintent.dsl.internal.baseline.Saving;
import io.github.dataflowintent.dsl.internal.beam.ClassOptions;
import io.github.dataflowintent.dsl.internal.beam.Judge;
import io.github.dataflowintent.dsl.internal.beam.Launching;
import io.github.dataflowintent.dsl.internal.beam.Rehearsal;
import io.github.dataflowintent.dsl.internal.graph.LiveGraph;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.plan.JobPlan;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.function.Supplier;
import org.apache.beam.runners.dataflow.util.DataflowTemplateJob;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * A {@link Pipeline} that applies declared intent to its graph. Use {@link
 * #create(PipelineOptions)} in place of {@code Pipeline.create}; for options that no builder made,
 * {@link #create(PipelineOptions, Class)} brings a class's intent along.
 *
 * <p>{@link #run()} checks the job again, now with its graph and with whatever code changed in the
 * options. It then wires the marked steps, confirms that the wiring took, and submits. Under {@code
 * --explain} it prints the plan instead, and needs no credentials.
 */
public final class IntentPipeline extends Pipeline {
  private final Launching.Start start;

  private IntentPipeline(PipelineOptions options) {
    super(options);
    this.start = new Launching.Start(options);
  }

  /** Creates a pipeline with default options. It hides the method that would make a plain one. */
  public static IntentPipeline create() {
    return create(PipelineOptionsFactory.create());
  }

  /**
   * Creates a pipeline. Unlike {@code Pipeline.create}, this asks for no credentials.
   *
   * @throws InvalidJobException if the caller is a class with intent that the options lack, or if
   *     Beam's core and its Dataflow runner differ in version
   */
  public static IntentPipeline create(PipelineOptions options) {
    return Api.call(
        () -> {
          ClassOptions.requireCallersIntent(options);
          Judge.requireOneBeam(options);
          LiveGraph.registerFileSystems(options);
          return new IntentPipeline(options);
        });
  }

  /**
   * Applies a class's intent to options from elsewhere, such as {@code PipelineOptionsFactory}, and
   * creates a pipeline with them. Their values count as a command line's: they may retune the
   * intent, but not defeat it.
   *
   * @throws InvalidJobException if there are errors
   */
  public static IntentPipeline create(PipelineOptions options, Class<?> pipelineClass) {
    return Api.call(
        () -> {
          ClassOptions.apply(options, pipelineClass);
          return create(options);
        });
  }

  /**
   * Returns the plan of the pipeline as it is now, errors included. Nothing is wired or submitted,
   * so the pipeline can still grow and run; only the coders of its collections are fixed, as by any
   * look at a graph.
   */
  @CheckReturnValue
  public Plan plan() {
    return new Plan(planOrRefusal(() -> new Launching(this, start, start.options()).plan()));
  }

  /** Options can be refused before the job is judged. */
  private static JobPlan planOrRefusal(Supplier<JobPlan> plan) {
    try {
      return plan.get();
    } catch (RefusedException refusal) {
      return JobPlan.of(refusal);
    }
  }

  /**
   * Checks, wires and submits the pipeline. With {@code --saveBaseline} it then saves the baseline,
   * for an update once Dataflow has started the job.
   *
   * @return the runner's result; or one that ends as {@code CANCELLED}, never {@code DONE}, if only
   *     a plan or a template was written or an update was only validated
   * @throws InvalidJobException if there are errors, before anything is submitted
   */
  @Override
  @CanIgnoreReturnValue
  public PipelineResult run(PipelineOptions options) {
    Rehearsal.stopAt(
        () -> planOrRefusal(() -> new Launching(this, start, options).rehearse()),
        start.rehearsal(),
        Rehearsal.behind(options),
        Rehearsal.behind(start.options()));
    try {
      Launching launching = new Launching(this, start, options);
      Setting explain = launching.job().on(Keys.EXPLAIN);
      if (explain != null) {
        return explain(launching, explain.raw());
      }
      Saving saving = launching.saving();
      Runnable restore = launching.prepare();
      try {
        PipelineResult result = super.run(options);
        if (saving != null) {
          saving.after(result, options);
        }
        return asCallersSeeIt(result, launching.job());
      } finally {
        restore.run();
      }
    } catch (RefusedException refused) {
      throw Api.exception(refused);
    }
  }

  private static PipelineResult explain(Launching launching, String target) {
    JobPlan plan = launching.rehearse();
    Explanation.show(plan, target);
    if (plan.hasErrors()) {
      throw new RefusedException(plan.findings());
    }
    Saving saving = launching.saving();
    if (saving != null) {
      saving.now();
      System.out.println("\nThe baseline is saved: " + saving.file().flag());
    }
    return new NoJobResult();
  }

  /** Only a job that has processed its data may say that it is done. */
  private static PipelineResult asCallersSeeIt(PipelineResult result, ResolvedJob job) {
    if (result instanceof DataflowTemplateJob) {
      return new NoJobResult();
    }
    return job.onDataflow() != null && job.on(Keys.VALIDATE_ONLY) != null
        ? new ValidationResult(result)
        : result;
  }
}
