package io.github.dataflowintent.dsl.beam;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.dataflowintent.dsl.model.Keys;
import io.github.dataflowintent.dsl.model.Launch;
import io.github.dataflowintent.dsl.resolve.Job;
import io.github.dataflowintent.dsl.rules.BuildRules;
import io.github.dataflowintent.dsl.rules.Engine;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.StreamingOptions;
import org.jspecify.annotations.Nullable;

/**
 * Stops a plain {@code Pipeline} from running with options that only {@code IntentPipeline}
 * honours. A runner serializes the options before it starts the job, and this value then refuses,
 * unless {@code IntentPipeline} has taken it away.
 */
public final class PlainPipelineGuard {
  private static final String SERIALIZED = "unwired";

  /** Says what a run with the options as they are now would lose, or null. */
  private final Supplier<@Nullable String> loss;

  private PlainPipelineGuard(Supplier<@Nullable String> loss) {
    this.loss = loss;
  }

  static void arm(IntentOptions options, Job job) {
    boolean awaitsMode =
        job.streaming() == null && job.batch() == null && !job.intended().isEmpty();
    if (awaitsMode || job.description().needsGraph() || job.on(Keys.EXPLAIN) != null) {
      options.setDataflowIntentGuard(new PlainPipelineGuard(() -> loss(options, job)));
    }
  }

  private static @Nullable String loss(PipelineOptions options, Job job) {
    String declarer = requireNonNullElse(job.description().name(), "This job");
    if (job.on(Keys.EXPLAIN) != null) {
      return "--explain asks for a plan, but a plain Pipeline would run the job.";
    }
    if (!Job.isDataflowRunner(options.getRunner().getName())) {
      return null;
    }
    if (job.description().needsGraph()) {
      return declarer
          + " declares intent on steps, which a plain Pipeline would submit without wiring.";
    }
    // By now the runner has turned streaming on if a source is unbounded.
    return options.as(StreamingOptions.class).isStreaming() && changesInStreaming(job)
        ? declarer
            + " declares no mode and turns out to stream. Its intent then needs other settings,"
            + " which a plain Pipeline would leave out."
        : null;
  }

  private static boolean changesInStreaming(Job job) {
    Launch streaming = job.description().launch().plusArgs(List.of(Keys.STREAMING.flag(true)));
    List<String> flags =
        Engine.judge(job.description().with(streaming), job.moment()).job().settings().toFlags();
    flags.remove(Keys.STREAMING.flag(true));
    return !flags.equals(job.settings().toFlags());
  }

  public static void disarm(PipelineOptions options) {
    IntentOptions intentOptions = options.as(IntentOptions.class);
    if (intentOptions.getDataflowIntentGuard() != null) {
      intentOptions.setDataflowIntentGuard(null);
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static PlainPipelineGuard deserialize(String unused) {
    return new PlainPipelineGuard(() -> null);
  }

  @JsonValue
  String serialize() {
    if (loss.get() != null) {
      throw new IllegalStateException(toString());
    }
    return SERIALIZED;
  }

  /** Beam drops the exception above and prints this instead. */
  @Override
  public String toString() {
    String problem = loss.get();
    return problem == null
        ? SERIALIZED
        : BuildRules.PLAIN_PIPELINE
            .finding(
                problem,
                "Write IntentPipeline.create(options) instead of Pipeline.create(options).")
            .toString();
  }
}
