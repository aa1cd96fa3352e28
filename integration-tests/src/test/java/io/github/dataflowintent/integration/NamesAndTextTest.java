package io.github.dataflowintent.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import io.github.dataflowintent.dsl.JobBuilder;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.processor.testing.Sources;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever users call things, and whatever text they write, generated code compiles. */
class NamesAndTextTest {
  private static final String[] STRICT = {
    "-Xlint:all,-processing,-classfile,-path,-serial", "-Werror"
  };

  @Test
  void defaultPackage() {
    ClassLoader loader = Sources.load(Sources.file("Job", "@Batch public class Job {}"));
    assertThat(Sources.call(loader, "JobOptionsBuilder", "create")).isInstanceOf(JobBuilder.class);
  }

  @Test
  void nestedClassesOfOneNameGetTwoBuilders() {
    Compilation compilation =
        Sources.javac()
            .compile(
                Sources.file("test.A", "class A { @Batch static class Job {} }"),
                Sources.file("test.B", "class B { @Prime static class Job {} }"));
    assertThat(compilation.generatedSourceFiles())
        .extracting(file -> Path.of(file.getName()).getFileName().toString())
        .containsExactlyInAnyOrder("A_JobOptionsBuilder.java", "B_JobOptionsBuilder.java");
  }

  @ParameterizedTest
  @CsvSource({
    "test.A_Job, @Batch class A_Job {}",
    "test.A_JobOptionsBuilder, class A_JobOptionsBuilder {}"
  })
  void takenNameIsALocatedError(String name, String source) {
    Compilation compilation =
        Sources.javac()
            .compile(
                Sources.file(name, source),
                Sources.file("test.A", "class A {\n@Batch static class Job {} }"));
    assertThat(Sources.messages(compilation.errors()))
        .singleElement()
        .asString()
        .startsWith("2: [dataflow:generated-name-taken]");
  }

  @Test
  void builderFromAnEarlierBuildIsOnlyAWarning() {
    JavaFileObject job = Sources.file("test.Job", "@Batch class Job {}");
    String builder =
        Sources.generatedSource(Sources.javac().compile(job), "test.JobOptionsBuilder");
    Compilation again =
        Sources.javac()
            .compile(job, JavaFileObjects.forSourceString("test.JobOptionsBuilder", builder));
    assertThat(again.errors()).isEmpty();
    assertThat(Sources.messages(again.warnings()))
        .singleElement()
        .asString()
        .contains("generated-file-stale");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Builder",
        "String",
        "Pipeline",
        "Override",
        "State",
        "JobBuilder",
        "Generated",
        "DataflowPipelineOptions",
        "A$B$",
        "Größe"
      })
  void classOfAnyName(String name) {
    String source =
        """
        @Batch @UsesOptions(NAME.Options.class) public class NAME {
          public interface Options extends PipelineOptions {
            java.lang.String getBuilder(); void setBuilder(java.lang.String v);
            NAME getValue(); void setValue(NAME v);
            int get$N(); void set$N(int v);
            int getHashCode(); void setHashCode(int v);
            int get2fa(); void set2fa(int v);
          }
          static Object use() { return NAMEOptionsBuilder.fromArgs("--appName=a").builder("b").$N(1).setHashCode(2).set2fa(3).build().getBuilder(); }
        }
        """;
    Compilation compilation =
        Sources.javac(STRICT).compile(Sources.file("test." + name, source.replace("NAME", name)));
    assertThat(Sources.call(Sources.load(compilation), "test." + name, "use")).isEqualTo("b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@Batch class Job<T extends Number> {}",
        "@Batch record Job(int id) {}",
        "@Batch enum Job { ONE }",
        "@Batch abstract class Job {}",
        "class Job<T> { @Batch class Inner {} }",
        "interface Job { @Batch class Inner {} }",
        "class Job { @Gpu private static class Step<T> extends DoFn<T, T> {} }",
        "@UsesOptions(Job.O.class) class Job { public interface G<T> extends PipelineOptions { T"
            + " getA(); void setA(T a); <U> U getB(); <U> void setB(U b); } public interface O"
            + " extends G<String> {} }",
        "@UsesOptions(Job.G.class) class Job { public interface G<T> extends PipelineOptions {"
            + " List<T> getA(); void setA(List<T> a); } }",
      })
  void classOfAnyKindCompilesWithoutWarnings(String source) {
    Compilation compilation = Sources.javac(STRICT).compile(Sources.file("test.Job", source));
    assertThat(compilation.errors()).isEmpty();
    assertThat(compilation.generatedSourceFiles()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "@Batch interface Job {}, annotation-target",
    "@Batch @interface Job {}, annotation-target",
    "@HighFanOut abstract class Job implements SerializableComparator<Job> {}, annotation-target",
    "class Job { private static class A { @Batch static class B {} } }, pipeline-class-private"
  })
  void classThatCannotCarryIntentIsRefused(String source, String rule) {
    assertThat(Sources.messages(Sources.compile(source).errors()))
        .singleElement()
        .asString()
        .contains(rule);
  }

  @Test
  void usersTextRoundTrips() {
    String text = "*/ \\u002a/ \"q\" $L $ %s \u2028 \\";
    String literal = "*/ \\\\u002a/ \\\"q\\\" $L $ %s \\u2028 \\\\";
    String source =
        """
        @Flags("--note=TEXT") @HighFanOut(after = "TEXT") @FlexTemplate(name = "TEXT", description = "TEXT")
        @UsesOptions(Job.Options.class)
        public class Job {
          public interface Options extends PipelineOptions {
            @Description("TEXT") @Default.String("TEXT") String getNote(); void setNote(String v);
          }
          static String use() { return JobOptionsBuilder.create().toArgs()[0]; }
        }
        """;
    assertThat(
            Sources.call(
                Sources.load(Sources.compile(source.replace("TEXT", literal))), "test.Job", "use"))
        .isEqualTo("--note=" + text);
  }

  @Test
  void generatedCodePassesEveryLintAndDoclintCheck() {
    String source =
        """
        @Deprecated(forRemoval = true) @Streaming @UsesOptions(Job.Options.class)
        @SuppressWarnings({"deprecation", "rawtypes"})
        public class Job {
          @Deprecated public enum Old { A }
          public interface Options extends org.apache.beam.runners.dataflow.options.DataflowPipelineOptions {
            @Deprecated List<Old> getOld(); @Deprecated void setOld(List<Old> v);
            List getRaw(); void setRaw(List v);
            @Override @Deprecated String getWorkerHarnessContainerImage();
          }
          @Gpu public static class Step extends DoFn<String, String> {}
        }
        """;
    Compilation compilation =
        Sources.javac(
                "-Xlint:all,-classfile,-path,-processing",
                "-Xdoclint:all",
                "-Adataflow.componentModel=cdi")
            .compile(Sources.file("test.Job", source));
    assertThat(compilation.errors()).isEmpty();
    assertThat(compilation.generatedSourceFiles()).hasSize(3);
    assertThat(compilation.warnings())
        .isNotEmpty()
        .allMatch(warning -> warning.getSource().getName().endsWith("test/Job.java"));
  }

  @Test
  void outputIsTheSameInEveryLocaleAndOrder() {
    JavaFileObject first =
        Sources.file(
            "test.A",
            """
            @CostOptimized @MinResources(ramGb = 16) @FlexTemplate @UsesOptions(A.O.class) public class A {
              public interface O extends PipelineOptions { @Default.Double(1.5) double getIndexId(); void setIndexId(double v); long getIf(); void setIf(long v); }
            }
            """);
    JavaFileObject second =
        Sources.file(
            "test.B",
            "@MinResources(cpu = 8, ramGb = 1024) public class B extends DoFn<Long, Long> {}");
    Locale original = Locale.getDefault();
    Set<String> outputs = new HashSet<>();
    try {
      for (String tag : List.of("en-US", "tr-TR", "de-DE", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        Compilation compilation =
            tag.contains("T")
                ? Sources.javac().compile(first, second)
                : Sources.javac().compile(second, first);
        outputs.add(
            Stream.concat(
                    compilation.generatedFiles().stream()
                        .filter(file -> file.getKind() != JavaFileObject.Kind.CLASS)
                        .map(file -> new String(Sources.bytes(file), UTF_8)),
                    Sources.messages(compilation.diagnostics()).stream())
                .sorted()
                .collect(joining()));
      }
    } finally {
      Locale.setDefault(original);
    }
    assertThat(outputs).singleElement().asString().contains("setIf(long", "\"Index id\"", "1024GB");
  }

  @Test
  void optionNamedLikeANewerMethodKeepsItsSetter() {
    ClassLoader loader =
        Sources.load(
            Sources.compile(
                """
                @Batch @UsesOptions(Job.Options.class) public class Job {
                  public interface Options extends PipelineOptions { String getPlan(); void setPlan(String tariff); }
                  static Object use() {
                    JobOptionsBuilder job = JobOptionsBuilder.fromArgs().plan("gold");
                    return job.build().getPlan() + job.plan().report().hasErrors();
                  }
                }
                """));

    assertThat(Sources.call(loader, "test.Job", "use")).isEqualTo("goldfalse");
  }

  @Test
  void noSetterClashesWithAnInheritedMethod() {
    String properties =
        Stream.<Class<?>>of(JobBuilder.class, Object.class)
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(
                method ->
                    method.getParameterCount() == 1
                        && (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                        && !method.getParameterTypes()[0].getSimpleName().equals("BuilderState"))
            // Beam has these itself, with annotations that an interface must repeat.
            .filter(method -> BeamOptions.type(method.getName()) == null)
            .map(
                method ->
                    "%2$s get%1$s(); void set%1$s(%2$s value);"
                        .formatted(
                            Character.toUpperCase(method.getName().charAt(0))
                                + method.getName().substring(1),
                            method.getParameterTypes()[0].getCanonicalName()))
            .collect(joining("\n"));

    assertThat(
            Sources.compile(
                    "@Batch @UsesOptions(Job.Options.class) public class Job { public interface"
                        + " Options extends PipelineOptions {"
                        + properties
                        + "}}")
                .errors())
        .isEmpty();
  }
}
