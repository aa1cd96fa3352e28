package io.github.dataflowintent.dsl.internal.beam;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;

/** One run of an {@code IntentPipeline}: the options as they are now, and the verdict on them. */
public final class Launching {
  private final PipelineOptions options;
  private final BuiltOptions built;
  private final OptionsSnapshot snapshot;
  private final JobInputs inputs;

  public Launching(PipelineOptions options, PipelineOptions createdWith) {
    this.options = options;
    this.built = BuiltOptions.in(options, createdWith);
    this.snapshot = new OptionsSnapshot(options);
    JobInputs found = built.describe(snapshot);
    this.inputs = built.isFromBuilder() ? found : LeftBehind.in(snapshot).restoreTo(found);
  }

  /** Returns the builder's description, if there was a builder, with what code has set since. */
  public JobInputs inputs() {
    return inputs;
  }

  /**
   * Logs what is new in the verdict, and submits with exactly its settings. Those that only this
   * graph called for are taken back afterwards, because another pipeline may share the options.
   */
  public PipelineResult submit(Verdict verdict, Supplier<PipelineResult> submission) {
    ExplainOnly.requireRead(verdict.job(), snapshot);
    built.logNew(verdict);
    OptionsEdit edit =
        OptionsEdit.make(
            options, snapshot, built.missing(verdict.job()), built.stale(verdict.job()));
    try {
      return submission.get();
    } finally {
      Set<Key> blanked = edit.undo();
      if (!blanked.isEmpty()) {
        options.as(IntentOptions.class).setDataflowIntent(built.plusBlanked(blanked));
      }
    }
  }

  public static List<String> hints(PipelineOptions options) {
    return List.copyOf(
        requireNonNullElse(options.as(ResourceHintsOptions.class).getResourceHints(), List.of()));
  }

  /** Returns a fact if the hints in the options are no longer those that the pipeline read. */
  public List<GraphFact> lateHints(List<String> atCreation) {
    List<String> now = hints(options);
    if (Set.copyOf(now).equals(Set.copyOf(atCreation))) {
      return List.of();
    }
    return List.of(
        new GraphFact(
            GraphFact.Kind.HINTS_CHANGED,
            "",
            List.of(),
            Origin.of(Channel.CODE, "setResourceHints"),
            List.of()));
  }
}
