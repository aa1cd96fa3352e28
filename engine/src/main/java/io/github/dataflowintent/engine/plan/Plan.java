package io.github.dataflowintent.engine.plan;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as it would be launched, in words. It holds no value of the user's own options.
 *
 * @param graph null before there is a pipeline
 */
public record Plan(
    String title,
    List<Row> settings,
    Size size,
    List<Finding> findings,
    @Nullable GraphPlan graph) {

  /**
   * One final setting, where it came from, and why; the reason is empty when it was given outright.
   */
  public record Row(String flag, String origin, String reason) {}

  public static Plan of(Verdict verdict) {
    ResolvedJob job = verdict.job();
    List<Row> rows = new ArrayList<>();
    for (Setting setting : job.settings().all()) {
      if (!setting.key().equals(Keys.EXPLAIN)) {
        rows.add(
            new Row(
                Text.excerpt(setting.key().flag(setting.value())),
                describe(setting.origin()),
                setting.reason()));
      }
    }
    job.userValues()
        .forEach(
            (name, value) ->
                rows.add(new Row("--" + name + "=<not shown>", describe(value.origin()), "")));
    String mode =
        job.streaming() != null
            ? "streaming"
            : job.batch() != null ? "batch" : "batch, or streaming if a source is unbounded";
    return new Plan(
        requireNonNullElse(job.inputs().name(), "Dataflow job") + " (" + mode + ")",
        rows,
        new Size(
            Capacity.of(
                job, job.hints().stream().map(hint -> WorkerHints.of(List.of(hint))).toList()),
            !job.hints().isEmpty()),
        verdict.findings(),
        job.graph().isLive() ? GraphPlan.of(job) : null);
  }

  private static String describe(Origin origin) {
    return switch (origin.channel()) {
      case FLAG -> "the command line";
      case CODE -> "the options, at run()";
      default -> origin.toString();
    };
  }
}
