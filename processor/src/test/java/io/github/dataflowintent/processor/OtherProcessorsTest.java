package io.github.dataflowintent.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rounds: values that another processor supplies late, or never. */
class OtherProcessorsTest {
  private static final JavaFileObject JOB =
      Sources.file(
          "test.Job",
          """
          @MinResources(cpu = Late.CPU) @Flags({Late.FLAG}) @UsesOptions(Job.Options.class)
          public class Job {
            public interface Options extends PipelineOptions { List<Late> getLate(); void setLate(List<Late> v); }
            static Object use() { return JobOptionsBuilder.create().toArgs(); }
          }
          """);

  /** Sees every round, claims nothing, and writes one class in the first. */
  @SupportedAnnotationTypes("*")
  private static final class LateProcessor extends AbstractProcessor {
    private boolean written;

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!written) {
        written = true;
        try (Writer file = processingEnv.getFiler().createSourceFile("test.Late").openWriter()) {
          file.write(
              "package test; public class Late { static final int CPU = 8; static final String FLAG"
                  + " = \"--jobName=late\"; }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void valueFromALaterRoundIsReadThenWhicheverProcessorComesFirst(boolean oursFirst) {
    List<Processor> processors =
        oursFirst
            ? List.of(new IntentProcessor(), new LateProcessor())
            : List.of(new LateProcessor(), new IntentProcessor());
    Compilation compilation =
        Sources.javac("-Xlint:all,-processing,-classfile,-path", "-Werror")
            .withProcessors(processors)
            .compile(JOB);
    assertThat((String[]) Sources.call(Sources.load(compilation), "test.Job", "use"))
        .containsExactly("--jobName=late", "--resourceHints=cpu_count=8");
  }

  @Test
  void valueThatNeverComesIsALocatedError() {
    assertThat(Sources.messages(Sources.javac().compile(JOB).errors()))
        .anyMatch(error -> error.startsWith("1: [dataflow:value-unresolved] The value of cpu"));
  }

  @Test
  void supertypeThatNeverComesIsALocatedError() {
    assertThat(Sources.messages(Sources.compile("@Batch class Job extends Late {}").errors()))
        .anyMatch(error -> error.contains("[dataflow:value-unresolved] The supertype Late"));
  }
}
