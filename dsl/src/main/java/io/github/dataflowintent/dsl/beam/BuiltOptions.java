package io.github.dataflowintent.dsl.beam;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.Severity;
import io.github.dataflowintent.dsl.catalog.BeamOptions;
import io.github.dataflowintent.dsl.model.CodeChanges;
import io.github.dataflowintent.dsl.model.GraphFact;
import io.github.dataflowintent.dsl.model.JobDescription;
import io.github.dataflowintent.dsl.model.Key;
import io.github.dataflowintent.dsl.model.Origin;
import io.github.dataflowintent.dsl.model.Setting;
import io.github.dataflowintent.dsl.model.Source;
import io.github.dataflowintent.dsl.model.ValueType;
import io.github.dataflowintent.dsl.rules.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a builder knew when it made some options, kept in them for {@code IntentPipeline}.
 *
 * @param applied the settings that were put into the options
 * @param logged the findings that were logged then, and need not be logged again
 */
public record BuiltOptions(
    JobDescription description, List<Setting> applied, List<Finding> logged) {
  private static final Logger LOG = LoggerFactory.getLogger(DataflowJob.class);

  /** Logs the verdict's findings, and records that its settings are applied. */
  static BuiltOptions logged(Verdict verdict) {
    List<Finding> findings = verdict.report().findings();
    findings.forEach(BuiltOptions::log);
    return new BuiltOptions(verdict.job().description(), verdict.job().settings().all(), findings);
  }

  private static void log(Finding finding) {
    if (finding.severity() == Severity.WARNING) {
      LOG.warn("{}", finding);
    } else {
      LOG.info("{}", finding);
    }
  }

  /**
   * Describes the options as they are now: the builder's description, if any, plus later changes.
   */
  public static BuiltOptions read(PipelineOptions options, PipelineOptions createdWith) {
    BuiltOptions built = options.as(IntentOptions.class).getDataflowIntent();
    built = built != null ? built : createdWith.as(IntentOptions.class).getDataflowIntent();
    BuiltOptions known =
        built != null ? built : new BuiltOptions(JobDescription.EMPTY, List.of(), List.of());
    CodeChanges changes = new OptionsSnapshot(options, built != null).changesSince(known.applied);
    return new BuiltOptions(
        known.description.with(known.description.launch().withChanges(changes)),
        known.applied,
        known.logged);
  }

  /** Logs what is new in the verdict, and adds the settings that only the graph could tell. */
  public void update(PipelineOptions options, Verdict verdict) {
    verdict.report().findings().stream()
        .filter(finding -> !logged.contains(finding))
        .forEach(BuiltOptions::log);
    for (Setting setting : verdict.job().settings().all()) {
      boolean present =
          applied.stream()
              .anyMatch(old -> old.key().equals(setting.key()) && old.agreesWith(setting));
      if (!present && !setting.reason().isEmpty()) {
        apply(setting, options.as(DataflowPipelineOptions.class));
      }
    }
  }

  private static void apply(Setting setting, DataflowPipelineOptions options) {
    Key key = setting.key();
    if (key.option().equals(Key.EXPERIMENTS)) {
      List<String> experiments =
          new ArrayList<>(requireNonNullElse(options.getExperiments(), List.of()));
      experiments.add(key.flagValue(setting.value()));
      options.setExperiments(experiments);
    } else {
      boolean yesOrNo = requireNonNull(BeamOptions.type(key.option())).value() == ValueType.BOOLEAN;
      OptionsInterface.set(
          options,
          DataflowPipelineOptions.class,
          key.option(),
          yesOrNo ? (Object) setting.isOn() : (Object) setting.intValue());
    }
  }

  public static List<String> hints(PipelineOptions options) {
    return List.copyOf(
        requireNonNullElse(options.as(ResourceHintsOptions.class).getResourceHints(), List.of()));
  }

  /** Returns a fact if the hints in the options are no longer those that the pipeline read. */
  public static List<GraphFact> lateHints(PipelineOptions options, List<String> atCreation) {
    List<String> now = hints(options);
    if (Set.copyOf(now).equals(Set.copyOf(atCreation))) {
      return List.of();
    }
    return List.of(
        new GraphFact(
            GraphFact.Kind.HINTS_CHANGED,
            "",
            List.of(atCreation.toString(), now.toString()),
            Origin.of(Source.CODE, "setResourceHints"),
            List.of()));
  }

  /** Beam prints every option's value when asked, and the description holds the user's own. */
  @Override
  public String toString() {
    return "dataflow-intent";
  }
}
