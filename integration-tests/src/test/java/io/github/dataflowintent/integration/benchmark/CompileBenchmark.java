package io.github.dataflowintent.integration.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The time that our processor adds to a cold javac, against the time that AutoValue adds. */
final class CompileBenchmark {
  private static final List<String> TYPES =
      List.of(
          "String",
          "int",
          "long",
          "boolean",
          "double",
          "String",
          "java.util.List<String>",
          "Integer");

  private static final String PIPELINE =
      """
      package bench;
      import io.github.dataflowintent.annotations.*;
      @Streaming @CostOptimized @MinResources(cpu = 4, ramGb = 16) @HighFanOut %s
      public class %s { %s }
      """;

  private CompileBenchmark() {}

  static void run(Path folder) throws IOException {
    compare(folder, 1, 9);
    compare(folder, 100, 5);
    compare(folder, 1000, 3);
  }

  private static void compare(Path folder, int classes, int rounds) throws IOException {
    Path values = write(folder.resolve("values" + classes), classes, CompileBenchmark::valueClass);
    Path bare =
        write(folder.resolve("bare" + classes), classes, name -> PIPELINE.formatted("", name, ""));
    Path typed =
        write(folder.resolve("typed" + classes), classes, CompileBenchmark::pipelineWithOptions);
    List<Runnable> builds =
        new ArrayList<>(builds(values, Tools.jarsMatching("auto-value-1.*"), "AutoValue_C0"));
    builds.addAll(builds(bare, Tools.OUR_PROCESSOR, "C0OptionsBuilder"));
    builds.addAll(builds(typed, Tools.OUR_PROCESSOR, "C0OptionsBuilder"));
    double[][] seconds = Timing.inTurn(rounds, builds);
    double autoValue = Timing.added(seconds[0], seconds[1]);
    String what = "javac, " + classes + " pipelines";
    Timing.report(
        what + ": we add / AutoValue adds", Timing.added(seconds[2], seconds[3]), autoValue);
    Timing.report(
        what + " with options: we add / AutoValue adds",
        Timing.added(seconds[4], seconds[5]),
        autoValue);
  }

  /** Returns a build with the processor, and its baseline. */
  private static List<Runnable> builds(Path project, String processorPath, String generated) {
    return List.of(
        () ->
            assertThat(
                    javac(project, "--processor-path=" + processorPath)
                        .resolve("bench/" + generated + ".class"))
                .exists(),
        () -> assertThat(javac(project, "-proc:none").resolve("bench/C0.class")).exists());
  }

  /**
   * Every build gets the same class path, a heap of 512 MB and a new output folder, which this
   * returns.
   */
  private static Path javac(Path project, String processing) {
    Path output = project.resolve("out-" + UUID.randomUUID());
    Tools.command(
            "javac",
            "-J-Xmx512m",
            "-cp",
            Tools.CLASS_PATH,
            "-d",
            output.toString(),
            processing,
            "@" + project.resolve("files"))
        .run();
    return output;
  }

  private static Path write(Path project, int classes, UnaryOperator<String> source)
      throws IOException {
    Files.createDirectories(project);
    List<String> files = new ArrayList<>();
    for (int i = 0; i < classes; i++) {
      files.add(
          '"'
              + Files.writeString(project.resolve("C" + i + ".java"), source.apply("C" + i))
                  .toString()
              + '"');
    }
    Files.write(project.resolve("files"), files);
    return project;
  }

  private static String pipelineWithOptions(String name) {
    return PIPELINE.formatted(
        "@UsesOptions(" + name + ".Options.class)",
        name,
        "public interface Options extends org.apache.beam.sdk.options.PipelineOptions {"
            + members("TYPE getNAME(); void setNAME(TYPE value);")
            + "}");
  }

  private static String valueClass(String name) {
    return """
    package bench;
    import com.google.auto.value.AutoValue;
    @AutoValue
    public abstract class %1$s {
      %2$s
      @AutoValue.Builder
      public abstract static class Builder { %3$s public abstract %1$s build(); }
    }
    """
        .formatted(
            name,
            members("public abstract TYPE getNAME();"),
            members("public abstract Builder setNAME(TYPE value);"));
  }

  private static String members(String template) {
    return IntStream.range(0, TYPES.size())
        .mapToObj(i -> template.replace("TYPE", TYPES.get(i)).replace("NAME", "Property" + i))
        .collect(joining("\n"));
  }
}
