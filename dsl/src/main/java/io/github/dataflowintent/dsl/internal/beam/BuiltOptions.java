package io.github.dataflowintent.dsl.internal.beam;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Severity;
import io.github.dataflowintent.engine.input.CodeChanges;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.options.PipelineOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What was known when intent was applied to some options, kept in them until they are run.
 *
 * @param applied the settings that the options were given
 * @param blanked options that an earlier run set and then put back to their default
 * @param logged the findings that were logged, and need not be logged again
 */
public record BuiltOptions(
    JobInputs inputs,
    List<Setting> applied,
    Map<Key, Setting> baselineFlags,
    Set<Key> blanked,
    Set<Finding> logged) {
  static final Logger LOG = LoggerFactory.getLogger("io.github.dataflowintent.dsl.DataflowJob");

  private static final BuiltOptions NONE =
      new BuiltOptions(JobInputs.EMPTY, List.of(), Map.of(), Set.of(), Set.of());

  /**
   * Logs the verdict's findings, records in the options that its settings are applied, and guards
   * them against a plain {@code Pipeline}.
   */
  static void keep(Verdict verdict, PipelineOptions options) {
    NONE.logNew(verdict);
    ResolvedJob job = verdict.job();
    options
        .as(IntentOptions.class)
        .setDataflowIntent(
            new BuiltOptions(
                job.inputs(),
                job.settings().forBeam(),
                job.baselineFlags().stream().collect(toMap(Setting::key, flag -> flag)),
                Set.of(),
                Set.copyOf(verdict.findings())));
    PlainPipelineGuard.arm(options, job);
  }

  /** Returns what is kept in the options, or else in those that the pipeline was created with. */
  public static BuiltOptions in(PipelineOptions options, PipelineOptions createdWith) {
    BuiltOptions built = options.as(IntentOptions.class).getDataflowIntent();
    return built != null
        ? built
        : requireNonNullElse(createdWith.as(IntentOptions.class).getDataflowIntent(), NONE);
  }

  boolean isFromBuilder() {
    return !equals(NONE);
  }

  /** Describes the job as the options now have it: what was applied, and later changes. */
  JobInputs describe(OptionsSnapshot now) {
    CodeChanges changes = now.changesSince(applied, blanked);
    LaunchInputs launch = inputs.launch().withChanges(changes);
    if (!isFromBuilder() && LeftBehind.in(now).explain()) {
      // A copy of a builder's options has lost all else, but must still not be submitted.
      launch = launch.plusArgs(List.of(Keys.EXPLAIN.flag(true)));
    }
    Map<String, UserOption> own = now.redeclared();
    own.putAll(inputs.userOptions().byName());
    return inputs.with(launch).with(new UserOptions(own, inputs.userOptions().complete()));
  }

  void logNew(Verdict verdict) {
    for (Finding finding : verdict.findings()) {
      if (logged.contains(finding)) {
        continue;
      }
      if (finding.severity() == Severity.WARNING) {
        LOG.warn("{}", finding);
      } else {
        LOG.info("{}", finding);
      }
    }
  }

  /** Returns the settings that intent once needed, and no longer does. */
  List<Setting> stale(ResolvedJob job) {
    return applied.stream()
        .filter(
            setting ->
                setting.derived()
                    && !job.settings().has(setting.key())
                    && !job.inputs().launch().changes().removed().contains(setting.key()))
        .toList();
  }

  BuiltOptions plusBlanked(Set<Key> more) {
    Set<Key> all = new HashSet<>(blanked);
    all.addAll(more);
    return new BuiltOptions(inputs, applied, baselineFlags, all, logged);
  }

  /** Beam prints every option's value when asked, and the description holds the user's own. */
  @Override
  public String toString() {
    return "dataflow-intent";
  }
}
