package io.github.dataflowintent.processor.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  private CompileBenchmark() {}

  static void run(Path folder) throws IOException {
    compare(folder, 1, 15, 1.0);
    compare(folder, 100, 7, 0.5);
    compare(folder, 1000, 3, 0.5);
  }

  private static void compare(Path folder, int classes, int rounds, double target)
      throws IOException {
    Path pipelines =
        write(folder.resolve("pipelines" + classes), classes, CompileBenchmark::pipeline);
    Path values = write(folder.resolve("values" + classes), classes, CompileBenchmark::valueClass);
    String autoValue = Tools.jarsMatching("auto-value-1.*");
    double[][] seconds =
        Timing.inTurn(
            rounds,
            List.of(
                javac(pipelines, "--processor-path=" + Tools.OUR_PROCESSOR),
                javac(pipelines, "-proc:none"),
                javac(values, "--processor-path=" + autoValue),
                javac(values, "-proc:none")));
    assertThat(pipelines.resolve("out/bench/C0OptionsBuilder.class")).exists();
    assertThat(values.resolve("out/bench/AutoValue_C0.class")).exists();
    Timing.report(
        "javac, " + classes + " classes: we add / AutoValue adds",
        Timing.added(seconds[0], seconds[1]),
        Timing.added(seconds[2], seconds[3]),
        target);
  }

  /** Both sides get the same class path, as in one project, and a heap of 512 MB. */
  private static Runnable javac(Path project, String processing) {
    return Tools.command(
        "javac",
        "-J-Xmx512m",
        "-cp",
        Tools.CLASS_PATH,
        "-d",
        project.resolve("out").toString(),
        processing,
        "@" + project.resolve("files"));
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

  private static String pipeline(String name) {
    return """
    package bench;
    import io.github.dataflowintent.annotations.*;
    @Streaming @CostOptimized @MinResources(cpu = 4, ramGb = 16) @Workers(max = 30)
    @UsesOptions(%1$s.Options.class)
    public class %1$s {
      public interface Options extends org.apache.beam.sdk.options.PipelineOptions { %2$s }
    }
    """
        .formatted(name, members("TYPE getNAME(); void setNAME(TYPE value);"));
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
