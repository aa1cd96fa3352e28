package io.github.dataflowintent.engine.plan;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Settings;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job as it would be launched. It holds only what may be printed, and no value of the user's own
 * options.
 *
 * @param name the pipeline class's simple name, if there is such a class
 * @param graph null before there is a pipeline
 * @param update null without {@code --checkBaseline}
 */
public record JobPlan(
    @Nullable String name,
    Kind kind,
    List<Finding> findings,
    List<Row> settings,
    Size size,
    CostPlan cost,
    @Nullable GraphPlan graph,
    @Nullable UpdateOutlook update) {
  /** Whether the job ends. */
  public enum Kind {
    BATCH,
    STREAMING,
    /** It streams if a source is unbounded. */
    UNDECIDED
  }

  /** A value as a flag, and where it came from. */
  public record Value(String flag, String origin) {
    private static Value of(Setting setting) {
      return new Value(
          Settings.toFlags(List.of(setting.withRaw(setting.value()))).get(0),
          describe(setting.origin()));
    }

    /** Returns as much of the flag as a person would read. */
    String shortFlag() {
      return Text.excerpt(flag);
    }

    private static Value hidden(String name, Origin origin) {
      return new Value("--" + name + "=<not shown>", describe(origin));
    }

    private static String describe(Origin origin) {
      return switch (origin.channel()) {
        case FLAG -> "the command line";
        case CODE -> "the options, at run()";
        default -> origin.toString();
      };
    }
  }

  /**
   * One final setting.
   *
   * @param reason why intent implies it; null when it was given outright
   * @param overrode the values that it took the place of, the strongest first
   */
  public record Row(Value value, @Nullable String reason, List<Value> overrode) {}

  public static JobPlan of(Verdict verdict) {
    ResolvedJob job = verdict.job();
    List<Row> rows = new ArrayList<>();
    Set<Key> listed = new HashSet<>();
    for (Setting setting : job.settings().all()) {
      // An experiment with several values has a row for each, and the first says what they
      // replaced.
      List<Setting> overridden =
          listed.add(setting.key()) ? job.settings().overriddenBy(setting) : List.of();
      if (!setting.key().equals(Keys.EXPLAIN)) {
        rows.add(
            new Row(
                Value.of(setting),
                setting.derived() ? setting.reason() : null,
                overridden.stream().map(Value::of).distinct().toList()));
      }
    }
    job.userValues()
        .forEach(
            (name, value) ->
                rows.add(
                    new Row(
                        Value.hidden(name, value.origin()),
                        null,
                        value.overrode().stream()
                            .map(origin -> Value.hidden(name, origin))
                            .toList())));
    Kind kind =
        job.streaming() != null
            ? Kind.STREAMING
            : job.batch() != null ? Kind.BATCH : Kind.UNDECIDED;
    return new JobPlan(
        job.inputs().name(),
        kind,
        verdict.findings(),
        rows,
        Size.of(job),
        CostPlan.of(job),
        job.graph().isLive() ? GraphPlan.of(job) : null,
        UpdateOutlook.of(verdict));
  }

  /** Returns as much of a plan as is known of a job that was refused. */
  public static JobPlan of(RefusedException refusal) {
    return refusal instanceof Verdict.Refused judged
        ? of(judged.verdict())
        : new JobPlan(
            null,
            Kind.UNDECIDED,
            refusal.findings(),
            List.of(),
            Size.UNKNOWN,
            CostPlan.UNKNOWN,
            null,
            null);
  }

  /** Returns this plan with errors that were found after its verdict. */
  public JobPlan plusErrors(List<Finding> errors) {
    return new JobPlan(
        name,
        kind,
        Stream.concat(errors.stream(), findings.stream()).toList(),
        settings,
        size,
        cost,
        graph,
        update);
  }

  public boolean hasErrors() {
    return findings.stream().anyMatch(Finding::isError);
  }

  String title() {
    return requireNonNullElse(name, "Dataflow job")
        + " ("
        + (kind == Kind.UNDECIDED
            ? "batch, or streaming if a source is unbounded"
            : Text.lower(kind.name()))
        + ")";
  }
}
