package io.github.dataflowintent.integration;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Severity;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.engine.testing.RuleExample;
import io.github.dataflowintent.processor.testing.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;

/** Runs a rule's example through the public API, with real javac and real Beam. */
record RuleCase(RuleExample example) {

  private static final Pattern PRINTED =
      Pattern.compile("(ERROR|WARNING|NOTE) \\[dataflow:([a-z0-9-]+)] (.*) Fix: (.*)");
  private static final String IMPORTS =
      "import com.google.api.services.bigquery.model.*; import"
          + " org.apache.beam.sdk.io.gcp.bigquery.*; import"
          + " org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.Method; import"
          + " org.apache.beam.sdk.state.*; import java.io.Serializable; import"
          + " org.apache.beam.sdk.coders.*; import org.apache.beam.sdk.schemas.JavaFieldSchema;"
          + " import org.apache.beam.sdk.schemas.annotations.DefaultSchema; import"
          + " org.apache.beam.sdk.transforms.windowing.*; import"
          + " org.apache.beam.sdk.io.gcp.pubsub.*; import org.apache.beam.sdk.io.kafka.*; import"
          + " org.apache.beam.sdk.io.jdbc.*;  import"
          + " org.apache.kafka.common.serialization.StringSerializer; import"
          + " org.apache.beam.sdk.transforms.display.DisplayData; ";

  private static final String CHECK = "--checkBaseline=target/baseline.json";

  /** A finding with the line of source that it sits on, which is empty after compile time. */
  record Found(Finding finding, String line) {}

  /** Takes the lines as far as the case as a whole needs: to javac, to check() or to run(). */
  List<Found> findings(List<String> chosen) {
    List<String> all = example.marked(" -+");
    if (all.stream().allMatch(RuleExample::isFlags)) {
      return launch(DataflowJob.create(), chosen).check().findings().stream()
          .map(finding -> new Found(finding, ""))
          .toList();
    }
    List<String> source = source(chosen);
    Compilation compilation = Sources.compile(String.join("\n", source));

    if (all.stream()
        .allMatch(line -> RuleExample.isAnnotation(line) || RuleExample.isMember(line))) {
      return compilation.diagnostics().stream()
          .flatMap(
              diagnostic ->
                  parse(diagnostic.getKind() + " " + diagnostic.getMessage(Locale.ROOT))
                      .map(
                          finding ->
                              new Found(finding, source.get((int) diagnostic.getLineNumber() - 1))))
          .toList();
    }
    if (all.stream().anyMatch(line -> line.contains(CHECK))) {
      saveBaseline();
    }
    ClassLoader loader = Sources.load(compilation);
    DataflowJob job = launch(DataflowJob.of(Sources.classIn(loader, "test.Job")), chosen);
    Stream<Finding> findings =
        all.stream().anyMatch(RuleExample::isStatement)
            ? DryRun.of(() -> run(loader, job)).report().findings().stream()
            : job.check().findings().stream();
    return findings.map(finding -> new Found(finding, "")).toList();
  }

  private static List<String> source(List<String> lines) {
    List<String> source = new ArrayList<>(List.of(IMPORTS));
    lines.stream().filter(RuleExample::isAnnotation).forEach(source::add);
    source.add("public class Job {");
    lines.stream().filter(RuleExample::isMember).forEach(source::add);
    source.add("static void graph(Pipeline pipeline, PipelineOptions options) {");
    lines.stream().filter(RuleExample::isStatement).forEach(source::add);
    source.add("}}");
    return source;
  }

  /** The job that is running is the passing neighbour. */
  private void saveBaseline() {
    List<String> lines =
        example.marked(" +").stream()
            .map(line -> line.replace(CHECK, CHECK.replace("check", "save")))
            .toList();
    ClassLoader loader = Sources.load(Sources.compile(String.join("\n", source(lines))));
    OfflineDataflow.capture(
        () -> run(loader, launch(DataflowJob.of(Sources.classIn(loader, "test.Job")), lines)));
  }

  private static DataflowJob launch(DataflowJob declared, List<String> lines) {
    return declared
        .args(RuleExample.args(lines).toArray(String[]::new))
        .config(RuleExample.config(lines));
  }

  private static void run(ClassLoader loader, DataflowJob job) {
    Sources.withContext(
        loader,
        () -> {
          PipelineOptions options = job.args(OfflineDataflow.flags()).build();
          IntentPipeline pipeline = IntentPipeline.create(options);
          Sources.call(loader, "test.Job", "graph", pipeline, options);
          return pipeline.run();
        });
  }

  /** A compiler's diagnostic is only text. */
  private static Stream<Finding> parse(String printed) {
    return PRINTED
        .matcher(printed)
        .results()
        .map(
            match ->
                new Finding(
                    match.group(2),
                    Severity.valueOf(match.group(1)),
                    match.group(3),
                    match.group(4),
                    "",
                    null));
  }
}
