package io.github.dataflowintent.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds from real files: with ecj, across jars, and in a named module. */
class FileBuildsTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  private record Build(Path output, List<String> diagnostics) {}

  private Build build(JavaCompiler compiler, Map<String, String> sources, String... options)
      throws IOException {
    Path root = Files.createTempDirectory(folder, "build");
    Path output = Files.createDirectory(root.resolve("out"));
    List<Path> files = new ArrayList<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Path file = root.resolve(source.getKey().replace('.', '/') + ".java");
      Files.createDirectories(file.getParent());
      files.add(Files.writeString(file, source.getValue()));
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> arguments =
        new ArrayList<>(List.of("-d", output.toString(), "-s", output.toString()));
    arguments.addAll(List.of(options));
    try (StandardJavaFileManager manager =
        compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              new StringWriter(),
              manager,
              diagnostics,
              arguments,
              null,
              manager.getJavaFileObjectsFromFiles(files.stream().map(Path::toFile).toList()));
      task.setProcessors(List.of(new IntentProcessor()));
      task.call();
    }
    return new Build(output, Sources.messages(diagnostics.getDiagnostics()));
  }

  private Build javac(Map<String, String> sources, String... options) throws IOException {
    return build(ToolProvider.getSystemJavaCompiler(), sources, options);
  }

  private static Map<String, String> source(String className, String body) {
    return Map.of(className, Sources.text(className, body));
  }

  @Test
  void ecjGivesTheSameFilesAndFindings() throws IOException {
    Map<String, String> sources =
        source(
            "test.Job",
            """
            @FlexTemplate @UsesOptions(Job.Options.class) @Streaming(mode = StreamingMode.AT_LEAST_ONCE)
            @Workers(utilization = 1,
                max = 0)
            @Flags("--zone=us-east1-b")
            public class Job {
              public enum Format { TEXT, AVRO, CSV }
              public interface Options extends PipelineOptions {
                @Validation.Required(groups = "in") String getZebra(); void setZebra(String v);
                @Default.Enum("CSV") Format getFormat(); void setFormat(Format v);
                ValueProvider<List<Long>> getApple(); void setApple(ValueProvider<List<Long>> v);
              }
              @Gpu(count = 3) static class Z extends DoFn<Long, Long> {}
              @MinResources(ramGb = 8, cpu = 3) static class A extends DoFn<Long, Long> {}
            }
            """);
    Build javac = javac(sources, "-cp", CLASS_PATH);
    Build ecj =
        build(new EclipseCompiler(), sources, "-cp", CLASS_PATH, "-source", "17", "-target", "17");
    assertThat(javac.diagnostics()).hasSizeGreaterThan(4);
    assertThat(ecj.diagnostics().stream().filter(message -> message.contains("[dataflow:")))
        .containsExactlyInAnyOrderElementsOf(javac.diagnostics());
    for (String file :
        List.of(
            "test/JobOptionsBuilder.java",
            "test/Job_AHints.java",
            "META-INF/dataflow/test.Job/metadata.json")) {
      assertThat(ecj.output().resolve(file)).hasSameTextualContentAs(javac.output().resolve(file));
    }
  }

  private String classPathWith(String name, String text) throws IOException {
    Path resources = Files.createTempDirectory(folder, "resources");
    Files.writeString(
        Files.createDirectories(resources.resolve("META-INF/dataflow")).resolve(name), text);
    return CLASS_PATH + File.pathSeparator + resources;
  }

  @Test
  void declaredBreachOfThePolicyIsAnErrorOnItsLineAndWhatIsMissingWaits() throws IOException {
    String classPath =
        classPathWith(
            "policy.properties",
            """
            regions = europe-west1
            machineSeries = e2
            maxWorkers = 20
            maxUsdPerHour = 5
            requiredLabels = team
            privateIps = true
            errors = streaming-engine-off
            allow = machine-pinned
            exempt.app.Job.Backfill = maxWorkers, maxUsdPerHour
            """);
    Map<String, String> sources =
        source(
            "app.Job",
            """
            public class Job {
              @Batch static class Silent {}
              @CostOptimized(flexRs = FlexRs.ON) @MinResources(cpu = 4) @Allow({"flexrs-delay", "flexrs-machine-chosen"}) static class Chosen {}
              @Workers(max = 900) static class Backfill {}
              @Placement(region = "us-east1") static class Elsewhere {}
              @Workers(max = 21) static class Large {}
              @Streaming @Workers(max = 20) @MinResources(cpu = 8) static class Dear {}
              @Streaming(engine = false) @Allow("streaming-engine-off") static class Raised {}
            }
            """);
    List<String> javac = javac(sources, "-cp", classPath).diagnostics();

    assertThat(javac)
        .map(
            message ->
                message
                    .replaceFirst(
                        "(\\d+): \\[dataflow:([a-z-]+)]( The job breaks \"(\\w+))?.*", "$1 $2 $4")
                    .strip())
        .containsExactly(
            "5 policy-breach regions",
            "6 policy-breach maxWorkers",
            "7 policy-breach maxUsdPerHour",
            "8 streaming-engine-off",
            "8 waiver-refused");
    assertThat(javac.get(0))
        .contains(
            "/META-INF/dataflow/policy.properties", "Write @Placement(region = \"europe-west1\")");
    assertThat(
            build(
                    new EclipseCompiler(),
                    sources,
                    "-cp",
                    classPath,
                    "-source",
                    "17",
                    "-target",
                    "17")
                .diagnostics())
        .filteredOn(message -> message.contains("[dataflow:"))
        .hasSameSizeAs(javac);
  }

  @Test
  void faultInATeamsFileIsReportedOnce() throws IOException {
    Map<String, String> sources =
        source("app.Job", "@Batch public class Job { @Batch static class Other {} }");

    assertThat(
            javac(sources, "-cp", classPathWith("policy.properties", "maxWorker = 5"))
                .diagnostics())
        .singleElement()
        .asString()
        .contains("policy-invalid");
  }

  @Test
  void budgetWaitsForTheLaunchIfASmallerMachineCouldStillMeetIt() throws IOException {
    String job = "@Streaming @Budget(usdPerHour = 5) @Workers(max = %d) public class Job {}";

    assertThat(javac(source("app.Job", job.formatted(40)), "-cp", CLASS_PATH).diagnostics())
        .isEmpty();
    assertThat(javac(source("app.Job", job.formatted(90)), "-cp", CLASS_PATH).diagnostics())
        .singleElement()
        .asString()
        .contains("90 workers with 2 vCPUs", "Write @Workers(max = 30)");
  }

  @Test
  void budgetIsJudgedAtTheTeamsPrices() throws IOException {
    Map<String, String> sources =
        source("app.Job", "@Batch @Budget(usdPerHour = 1) @Workers(max = 10) public class Job {}");

    assertThat(javac(sources, "-cp", CLASS_PATH).diagnostics()).isEmpty();
    assertThat(
            javac(sources, "-cp", classPathWith("prices.tsv", "us-central1\tbatch_vcpu\t0.1"))
                .diagnostics())
        .singleElement()
        .asString()
        .contains("budget-exceeded", "Write @Workers(max = 8)");
  }

  @Test
  void intentIsInheritedFromAnotherJarAndNeverLostInSilence() throws IOException {
    Map<String, String> library =
        new HashMap<>(
            source("lib.Base", "@CostOptimized @Workers(max = 9) public abstract class Base {}"));
    library.putAll(
        source(
            "lib.Scoring",
            "public class Scoring { @Gpu public static class Score extends DoFn<Long, Long> {} }"));
    library.putAll(source("lib.Cheap", "@CostOptimized public @interface Cheap {}"));
    library.putAll(source("lib.Marker", "@Prime public interface Marker {}"));
    String classPath =
        CLASS_PATH + File.pathSeparator + javac(library, "-cp", CLASS_PATH, "-proc:none").output();

    assertThat(
            javac(source("app.Job", "public class Job extends lib.Base {}"), "-cp", classPath)
                .output()
                .resolve("app/JobOptionsBuilder.class"))
        .exists();
    assertThat(
            javac(
                    source("app.Job", "@Prime public class Job extends lib.Base {}"),
                    "-cp",
                    classPath)
                .diagnostics())
        .anyMatch(message -> message.contains("flexrs-prime"));
    assertThat(
            javac(
                    source("app.Job", "@CostOptimized public class Job extends lib.Scoring {}"),
                    "-cp",
                    classPath)
                .diagnostics())
        .anyMatch(message -> message.startsWith("1: [dataflow:flexrs-gpu]"));
    assertThat(
            javac(
                    source(
                        "app.Job",
                        "@Prime @CostOptimized(flexRs = FlexRs.OFF) public class Job extends"
                            + " lib.Base {}"),
                    "-cp",
                    classPath)
                .diagnostics())
        .isEmpty();
    assertThat(
            javac(
                    source(
                        "app.Job", "@Batch @lib.Cheap public class Job implements lib.Marker {}"),
                    "-cp",
                    classPath)
                .diagnostics())
        .hasSize(2)
        .anyMatch(message -> message.contains("@CostOptimized on Cheap does not reach Job"))
        .anyMatch(message -> message.contains("@Prime on Marker does not reach Job"));
  }

  @ParameterizedTest
  @CsvSource({"requires java.compiler;, true", "'', false"})
  void generatedAnnotationIsWrittenOnlyWhereTheModuleReadsIt(String requires, boolean written)
      throws IOException {
    Map<String, String> sources = new HashMap<>(source("app.Job", "@Batch public class Job {}"));
    sources.put("module-info", "module app { " + requires + " }");
    Build build = javac(sources, "-cp", CLASS_PATH, "--add-reads", "app=ALL-UNNAMED");
    assertThat(build.diagnostics()).isEmpty();
    assertThat(
            Files.readString(build.output().resolve("app/JobOptionsBuilder.java"))
                .contains("@Generated"))
        .isEqualTo(written);
  }

  @ParameterizedTest
  @ValueSource(strings = {"8", "11", "17"})
  void generatedCodeCompilesForEachRelease(String release) throws IOException {
    Build build =
        javac(
            source("app.Job", "@Batch public class Job {}"),
            "-cp",
            CLASS_PATH,
            "--release",
            release,
            "-Xlint:-options");
    assertThat(build.diagnostics()).isEmpty();
    assertThat(build.output().resolve("app/JobOptionsBuilder.class")).exists();
  }
}
