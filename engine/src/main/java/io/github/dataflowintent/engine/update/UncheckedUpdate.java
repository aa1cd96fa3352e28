package io.github.dataflowintent.engine.update;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.RunnerV1;
import io.github.dataflowintent.engine.wiring.Rename;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** An update without a baseline, of which only what intent does to the job is known. */
final class UncheckedUpdate {
  private UncheckedUpdate() {}

  static void check(ResolvedJob job, Reporter out) {
    // After build() comes run(), which can also name the wiring.
    if (!UpdateChecks.updates(job)
        || !job.isLaunch()
        || job.moment() == Moment.BUILD
        || job.batch() != null
        || job.on(Keys.VALIDATE_ONLY) != null) {
      return;
    }
    List<String> changes = changes(job);
    if (!changes.isEmpty()) {
      out.report(UpdateRules.UNCHECKED, Origin.flag(Keys.UPDATE.option(), ""))
          .problem(
              "This update has no baseline, and may be refused unless the running job already has"
                  + " what intent gives this one: %s.",
              String.join("; ", changes))
          .fix(
              "First %s. Then pass --saveBaseline=<file> at each deployment, and"
                  + " --checkBaseline=<file> at the next.",
              UpdateRules.ASK_GOOGLE);
    }
  }

  private static List<String> changes(ResolvedJob job) {
    List<String> changes = new ArrayList<>();
    Setting runner = job.runnerV2On();
    List<Setting> forEngine =
        Stream.of(job.on(Keys.STREAMING_ENGINE), job.streamingEngineExperiment(), runner)
            .filter(Objects::nonNull)
            .toList();
    if (!forEngine.isEmpty() && forEngine.stream().allMatch(UncheckedUpdate::isOurs)) {
      changes.add(forEngine.get(0) + " turns Streaming Engine on");
    }
    if (runner != null && isOurs(runner)) {
      changes.add(runner + " moves the job to Runner v2");
    }
    Map<Key, String> effects = new LinkedHashMap<>();
    effects.put(Keys.PRIME, "turns Prime on");
    effects.put(Keys.REGION, "sets the region");
    effects.put(Keys.WORKER_ZONE, "sets the zone");
    if (!job.graph().isLive()
        || job.graph().steps().stream().anyMatch(UncheckedUpdate::takesItsMethodFromOptions)) {
      effects.put(Keys.STORAGE_WRITE_API, "gives BigQuery sinks other steps");
    }
    effects.forEach(
        (key, effect) -> {
          Setting setting = job.on(key);
          if (setting != null && isOurs(setting)) {
            changes.add(setting + " " + effect);
          }
        });
    changes.addAll(wiring(job));
    return changes;
  }

  private static boolean isOurs(Setting setting) {
    return setting.derived() || setting.origin().isIntent();
  }

  private static boolean takesItsMethodFromOptions(Step step) {
    return step.detail() instanceof Connector.BigQueryWrite sink
        && !sink.has(Connector.BigQueryWrite.Trait.OWN_METHOD);
  }

  private static List<String> wiring(ResolvedJob job) {
    if (!job.graph().isLive()) {
      return Stream.concat(
              Stream.of(job.intent()), job.inputs().steps().stream().map(ClassIntent::declared))
          .flatMap(declared -> declared.all().stream())
          .filter(declaration -> declaration.rewires() && !isMetByTheSize(declaration, job))
          .map(declaration -> declaration.origin() + " adds steps, and can rename some")
          .toList();
    }
    Map<String, List<String>> steps = new LinkedHashMap<>();
    for (Rewrite rewrite : RunnerV1.surviving(job.wiring().rewrites(), job)) {
      boolean renames = Rename.by(rewrite, job.graph(), job.runnerV2On() != null) != null;
      steps
          .computeIfAbsent(
              rewrite.cause()
                  + (renames
                      ? " adds steps, and renames "
                      : rewrite instanceof Rewrite.Limit
                          ? " adds a step before "
                          : " adds a step after "),
              unused -> new ArrayList<>())
          .add(rewrite.step().name());
    }
    return steps.entrySet().stream()
        .map(change -> change.getKey() + StepNames.quoted(change.getValue()))
        .toList();
  }

  private static boolean isMetByTheSize(Declaration declaration, ResolvedJob job) {
    return declaration.each(Attribute.MAX_CONCURRENCY).stream()
        .anyMatch(calls -> Capacity.atMost(job, List.of()).isWithin(calls.value()));
  }
}
