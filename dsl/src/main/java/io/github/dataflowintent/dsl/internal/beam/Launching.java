package io.github.dataflowintent.dsl.internal.beam;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.dsl.internal.baseline.AsFirstRun;
import io.github.dataflowintent.dsl.internal.baseline.BaselineFile;
import io.github.dataflowintent.dsl.internal.baseline.Saving;
import io.github.dataflowintent.dsl.internal.graph.LiveGraph;
import io.github.dataflowintent.dsl.internal.graph.WiringRunner;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.graph.Fault;
import io.github.dataflowintent.engine.input.CodeChanges;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.UpdateInputs;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.plan.JobPlan;
import io.github.dataflowintent.engine.plan.UpdateOutlook;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.Verdict;
import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;
import org.jspecify.annotations.Nullable;

/**
 * One look at an {@code IntentPipeline}: its options and its graph as they are now, and the verdict
 * on them.
 */
public final class Launching {
  /**
   * What a pipeline took from its options when it was created, and the dry run that it was created
   * in.
   */
  public record Start(
      PipelineOptions options,
      ResourceHints hints,
      Set<String> hintFlags,
      @Nullable Rehearsal rehearsal,
      AsFirstRun asFirstRun) {
    public Start(PipelineOptions options) {
      this(
          options,
          ResourceHints.fromOptions(options),
          Launching.hintFlags(options),
          Rehearsal.governing(),
          new AsFirstRun());
    }
  }

  private final PipelineOptions options;
  private final BuiltOptions built;
  private final OptionsSnapshot snapshot;
  private final LiveGraph graph;
  private final AsFirstRun asFirstRun;
  private final Verdict verdict;

  /** Judges the pipeline with the options that it is to run with, and changes neither. */
  public Launching(Pipeline pipeline, Start start, PipelineOptions options) {
    this.options = options;
    this.built = BuiltOptions.in(options, start.options());
    this.snapshot = new OptionsSnapshot(options);
    JobInputs found = built.describe(snapshot);
    JobInputs job = built.isFromBuilder() ? found : LeftBehind.in(snapshot).restoreTo(found);
    this.graph = new LiveGraph(pipeline, start.hints(), job.intent());
    this.asFirstRun = start.asFirstRun();
    CodeChanges changes = job.launch().changes();
    boolean late = !hintFlags(options).equals(start.hintFlags());
    this.verdict =
        Judge.leniently(
            job.with(graph.graph().plus(missingFiles(snapshot)))
                .with(updateInputs(built, graph, asFirstRun))
                .with(new CodeChanges(changes.set(), changes.removed(), late, null)),
            Moment.RUN);
  }

  /** An item is a path, or a name and a path. The runner fetches those on Cloud Storage. */
  private static List<Fault> missingFiles(OptionsSnapshot options) {
    List<String> files = options.items(Keys.FILES_TO_STAGE.option());
    return IntStream.range(0, files.size())
        .filter(
            i ->
                !files.get(i).contains("gs://")
                    && !new File(files.get(i).replaceFirst("^[^=]*=", "")).exists())
        .limit(1)
        .mapToObj(i -> new Fault(Fault.Kind.MISSING_FILE, null, "item " + (i + 1)))
        .toList();
  }

  private static UpdateInputs updateInputs(
      BuiltOptions built, LiveGraph graph, AsFirstRun asFirstRun) {
    Setting check = built.baselineFlags().get(Keys.CHECK_BASELINE);
    return built.baselineFlags().isEmpty()
        ? UpdateInputs.NONE
        : new UpdateInputs(
            asFirstRun.orElse(graph.contents()),
            check == null ? null : new BaselineFile(check).read());
  }

  private static Set<String> hintFlags(PipelineOptions options) {
    return Set.copyOf(
        requireNonNullElse(options.as(ResourceHintsOptions.class).getResourceHints(), List.of()));
  }

  public ResolvedJob job() {
    return verdict.job();
  }

  /**
   * Returns the plan. A real run needs no trial of the translation, since the runner is about to
   * make it.
   */
  public JobPlan plan() {
    List<Fault> faults = verdict.hasErrors() ? List.of() : graph.faultsInTranslation();
    return JobPlan.of(
        faults.isEmpty()
            ? verdict
            : Judge.leniently(job().inputs().with(job().graph().plus(faults)), Moment.RUN));
  }

  /** Returns what is to be saved once the job is launched, if anything is. */
  public @Nullable Saving saving() {
    return verdict.hasErrors() ? null : Saving.of(job());
  }

  /**
   * Returns the plan of a pipeline that will not run, after wiring it to see that the wiring takes.
   */
  public JobPlan rehearse() {
    JobPlan plan = plan();
    try {
      if (!plan.hasErrors()) {
        asFirstRun.keep(job().inputs().update().contents());
        graph.wire(verdict.job().wiring().rewrites());
      }
      return plan;
    } catch (RefusedException failure) {
      return plan.plusErrors(failure.findings());
    }
  }

  /**
   * Logs what is new in the verdict, and has the options wire the graph and submit exactly its
   * settings. Those that only this graph called for are taken back by the action that this returns,
   * because another pipeline may share the options.
   *
   * <p>This takes no callback, because Beam takes a stack trace for each collection that wiring
   * makes, and each frame costs.
   */
  public Runnable prepare() {
    verdict.requireValid();
    ResolvedJob job = verdict.job();
    UnreadFlags.check(job, snapshot);
    built.logNew(verdict);
    UpdateOutlook outlook = UpdateOutlook.of(verdict);
    if (outlook != null) {
      BuiltOptions.LOG.info("{}", outlook.sentence());
    }
    asFirstRun.keep(job.inputs().update().contents());
    OptionsEdit edit =
        OptionsEdit.make(options, snapshot, job.missingFrom(built.applied()), built.stale(job));
    Runnable removeRunner;
    try {
      removeRunner = WiringRunner.install(options, graph, job.wiring().rewrites());
    } catch (RuntimeException noRunner) {
      undo(edit);
      throw noRunner;
    }
    return () -> {
      removeRunner.run();
      undo(edit);
    };
  }

  private void undo(OptionsEdit edit) {
    Set<Key> blanked = edit.undo();
    if (!blanked.isEmpty()) {
      options.as(IntentOptions.class).setDataflowIntent(built.plusBlanked(blanked));
    }
  }
}
