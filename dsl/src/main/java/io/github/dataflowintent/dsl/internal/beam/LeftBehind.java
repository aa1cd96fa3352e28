package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a JSON copy of a builder's options keeps of them, beside their settings: enough to tell that
 * the copy has lost something.
 *
 * @param explain whether they only ask for a plan
 * @param batch the intent that makes the job a batch job, as it was written
 * @param intent the declarations and flags that need the graph, as they were written
 * @param baselineFlags as a builder would read them again
 */
record LeftBehind(
    boolean explain, @Nullable String batch, List<String> intent, List<String> baselineFlags) {
  private static final LeftBehind NOTHING = new LeftBehind(false, null, List.of(), List.of());

  /** Returns null if a copy of the options would lose nothing. */
  static @Nullable LeftBehind by(ResolvedJob job) {
    List<String> intent =
        job.waives(BuildRules.NOT_APPLIED.id()) ? List.of() : whatNeedsTheGraph(job);
    Origin batch = job.batch();
    LeftBehind left =
        new LeftBehind(
            job.on(Keys.EXPLAIN) != null,
            batch != null && batch.isIntent() ? batch.toString() : null,
            intent,
            job.baselineFlags().stream().map(Setting::rawFlag).toList());
    return left.equals(NOTHING) ? null : left;
  }

  private static List<String> whatNeedsTheGraph(ResolvedJob job) {
    Stream<Origin> declared =
        job.intent().all().stream()
            .filter(
                declaration ->
                    declaration.rewires()
                        || declaration.intent() == IntentKind.STORAGE_WRITE_API
                        || declaration.intent() == IntentKind.BUDGET)
            .map(Declaration::origin);
    return Stream.concat(declared, job.baselineFlags().stream().map(Setting::origin))
        .map(Origin::toString)
        .toList();
  }

  static LeftBehind in(OptionsSnapshot copy) {
    String json = copy.text("dataflowIntentGuard");
    try {
      return json == null ? NOTHING : OptionsSnapshot.MAPPER.readValue(json, LeftBehind.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Gives a copy's description what can be given back.
   *
   * @throws RefusedException if the job would still lose something
   */
  JobInputs restoreTo(JobInputs copy) {
    if (!intent.isEmpty()) {
      throw BuildRules.NOT_APPLIED.failure(
          "These options are a copy of a builder's. The copy has their settings, but lacks "
              + Text.list(intent)
              + ".",
          "Pass the builder's own options, or name the class: IntentPipeline.create(copy,"
              + " YourPipeline.class).");
    }
    return batch == null
        ? copy
        : copy.plus(
            new Declaration(IntentKind.BATCH, Origin.of(Channel.INTENT_METHOD, batch), List.of()));
  }
}
