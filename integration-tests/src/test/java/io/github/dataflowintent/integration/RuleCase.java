package io.github.dataflowintent.integration;

import static java.util.Objects.requireNonNullElse;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.InvalidJobException;
import io.github.dataflowintent.dsl.Severity;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * One rule's example, from {@code src/test/resources/rules}. It reads as a diff: the lines marked
 * with a minus draw the finding, and those marked with a plus are its passing neighbour. A line is
 * an annotation on the pipeline class, a member of it, flags, configuration or a statement. A rule
 * that needs a whole build to trigger has one line of prose instead, and a test of its own.
 */
record RuleCase(String id, List<String> lines) {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
  private static final Pattern PRINTED =
      Pattern.compile("(ERROR|WARNING|NOTE) \\[dataflow:([a-z0-9-]+)] (.*) Fix: (.*)");
  private static final String IMPORTS =
      "import com.google.api.services.bigquery.model.*; import"
          + " org.apache.beam.sdk.io.gcp.bigquery.*; import"
          + " org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.Method; import"
          + " org.apache.beam.sdk.state.*; import org.apache.beam.sdk.transforms.windowing.*; ";

  /** A finding with the line of source that it sits on, which is empty after compile time. */
  record Found(Finding finding, String line) {}

  static List<RuleCase> of(RuleSet subject) {
    String name = Manual.anchor(subject.title());
    try {
      return Stream.of(
              Files.readString(Path.of("../engine/src/test/resources/rules", name + ".cases"))
                  .split("\n\n"))
          .map(block -> block.lines().toList())
          .map(lines -> new RuleCase(lines.get(0).substring(2), lines.subList(1, lines.size())))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isProse() {
    return lines.get(0).startsWith(">");
  }

  /** Returns the lines, without their marks, that have one of these marks. */
  List<String> marked(String marks) {
    return lines.stream()
        .filter(line -> marks.indexOf(line.charAt(0)) >= 0)
        .map(line -> line.substring(2))
        .toList();
  }

  /** Takes the lines as far as the case as a whole needs: to javac, to check() or to run(). */
  List<Found> findings(List<String> chosen) {
    List<String> all = marked(" -+");
    if (all.stream().allMatch(RuleCase::isFlags)) {
      return launch(DataflowJob.create(), chosen).check().findings().stream()
          .map(finding -> new Found(finding, ""))
          .toList();
    }
    List<String> source = new ArrayList<>(List.of(IMPORTS));
    chosen.stream().filter(RuleCase::isAnnotation).forEach(source::add);
    source.add("public class Job {");
    chosen.stream().filter(RuleCase::isMember).forEach(source::add);
    source.add("static void graph(Pipeline pipeline, PipelineOptions options) {");
    chosen.stream().filter(RuleCase::isStatement).forEach(source::add);
    source.add("}}");
    Compilation compilation = Sources.compile(String.join("\n", source));

    if (all.stream().allMatch(line -> isAnnotation(line) || isMember(line))) {
      return compilation.diagnostics().stream()
          .flatMap(
              diagnostic ->
                  parse(diagnostic.getKind() + " " + diagnostic.getMessage(Locale.ROOT))
                      .map(
                          finding ->
                              new Found(finding, source.get((int) diagnostic.getLineNumber() - 1))))
          .toList();
    }
    ClassLoader loader = Sources.load(compilation);
    DataflowJob job = launch(DataflowJob.of(Sources.classIn(loader, "test.Job")), chosen);
    Stream<Finding> findings =
        all.stream().anyMatch(RuleCase::isStatement)
            ? explain(loader, job)
            : job.check().findings().stream();
    return findings.map(finding -> new Found(finding, "")).toList();
  }

  private static DataflowJob launch(DataflowJob declared, List<String> lines) {
    DataflowJob job = declared;
    for (String line : lines) {
      if (isFlags(line)) {
        job =
            job.args(
                WORD.matcher(line)
                    .results()
                    .map(word -> requireNonNullElse(word.group(1), word.group()))
                    .toArray(String[]::new));
      } else if (!isAnnotation(line) && !isMember(line) && !isStatement(line)) {
        String[] pair = line.split("=", 2);
        job = job.config(Map.of(pair[0], pair[1]));
      }
    }
    return job;
  }

  private static Stream<Finding> explain(ClassLoader loader, DataflowJob job) {
    List<Finding> thrown = new ArrayList<>();
    String plan =
        Console.of(
            () -> {
              try {
                PipelineOptions options = job.args(OfflineDataflow.flags("--explain")).build();
                IntentPipeline pipeline = IntentPipeline.create(options);
                Sources.call(loader, "test.Job", "graph", pipeline, options);
                pipeline.run();
              } catch (InvalidJobException e) {
                thrown.addAll(e.report().findings());
              }
            });
    return thrown.isEmpty() ? plan.lines().flatMap(RuleCase::parse) : thrown.stream();
  }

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
                    match.group(4)));
  }

  private static boolean isMember(String line) {
    return line.endsWith("}") && !isFlags(line);
  }

  private static boolean isAnnotation(String line) {
    return line.startsWith("@") && !isMember(line);
  }

  private static boolean isStatement(String line) {
    return line.endsWith(";");
  }

  private static boolean isFlags(String line) {
    return line.startsWith("--") || line.startsWith("'");
  }
}
