package io.github.dataflowintent.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosticsTest {
  @Test
  void allFindingsComeInOnePassOnTheirAttributesWithNothingElse() {
    Compilation compilation =
        Sources.javac()
            .compile(
                Sources.file(
                    "test.Job",
                    """
                    @CostOptimized
                    @Workers(
                        initial = 2,
                        max = -1)
                    @Flags({
                        "--jobName=fine",
                        "--max_num_workers=3"})
                    public class Job {
                      @Gpu
                      static class Score extends DoFn<String, String> {}
                      JobOptionsBuilder builder = JobOptionsBuilder.create();
                    }
                    """),
                Sources.file(
                    "other.User",
                    "import test.JobOptionsBuilder; class User { JobOptionsBuilder builder; }"));
    assertThat(Sources.messages(compilation.errors()))
        .map(message -> message.substring(0, message.indexOf(']') + 1))
        .containsExactlyInAnyOrder(
            "4: [dataflow:number-out-of-range]",
            "7: [dataflow:flag-spelling]",
            "9: [dataflow:flexrs-gpu]");
  }

  @Test
  void notesNeverFailAStrictBuild() {
    Compilation compilation =
        Sources.javac("-Werror")
            .compile(Sources.file("test.Job", "@CostOptimized public class Job {}"));
    assertThat(compilation.status()).isEqualTo(Compilation.Status.SUCCESS);
    assertThat(Sources.messages(compilation.notes()))
        .singleElement()
        .asString()
        .contains("flexrs-delay");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@MinResources(ramGb = 16 * 1024 * 1024) | ramGb = 16777216",
        "@MinResources(cpu = -1) | cpu = -1",
        "@Workers(utilization = Double.NaN) | NaN",
        "@Workers(utilization = 1e-9) | utilization",
        "@Workers(typical = Integer.MAX_VALUE) | 2147483647",
        "@MachineType(\"\") | empty",
        "@MachineType(\"<error>\") | <error>",
        "@Gpu(type = \"%s $L\") | %s $L",
        "@Flags(\"--region=a\\nb\") | a\\u000a",
        "@UsesOptions(int.class) | int",
        "@UsesOptions(String[].class) | String[]",
        "@UsesOptions(Runnable.class) | Runnable"
      })
  void badValueIsAFindingThatNamesIt(String annotation, String named) {
    assertThat(Sources.messages(Sources.compile(annotation + " public class Job {}").errors()))
        .isNotEmpty()
        .allSatisfy(message -> assertThat(message).contains("[dataflow:", named, "Fix: "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@MachineType",
        "@UsesOptions",
        "@Workers(max = \"3\")",
        "@Workers(most = 3)",
        "@Streaming(mode = FlexRs.ON)",
        "@Flags({1})",
        "@Batch @Batch"
      })
  void whatJavacRefusesDoesNotCrashTheProcessor(String annotation) {
    assertThat(Sources.compile(annotation + " public class Job {}").errors()).isNotEmpty();
  }

  @Test
  void unknownComponentModelIsRefused() {
    Compilation compilation =
        Sources.javac("-Adataflow.componentModel=spring")
            .compile(Sources.file("test.Job", "@Batch class Job {}"));
    assertThat(Sources.messages(compilation.errors()))
        .singleElement()
        .asString()
        .contains("processor-option", "spring");
  }

  @Test
  void missingDependencyIsNamed() {
    List<File> withoutRunner =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.contains("beam-runners-google"))
            .map(File::new)
            .toList();
    Compilation compilation =
        Sources.javac()
            .withClasspath(withoutRunner)
            .compile(Sources.file("test.Job", "@Batch class Job {}"));
    assertThat(Sources.messages(compilation.errors()))
        .singleElement()
        .asString()
        .contains("dependency-missing", "beam-runners-google-cloud-dataflow-java");
  }

  @Test
  void plainFunctionWithStepAnnotationsIsNoPipeline() {
    String function =
        " class Job implements java.util.function.UnaryOperator<String> { public String"
            + " apply(String s) { return s; } }";

    assertThat(
            Sources.messages(
                Sources.compile("@HighFanOut @MinResources(cpu = 8)" + function).errors()))
        .hasSize(2)
        .allMatch(
            error ->
                error.contains("[dataflow:annotation-target]") && error.contains("SimpleFunction"));
    assertThat(Sources.compile("@Batch @MinResources(cpu = 8)" + function).errors()).isEmpty();
  }

  @Test
  void unresolvedValueIsReportedOnEachClassThatHasIt() {
    assertThat(
            Sources.messages(
                Sources.compile(
                        "@Workers(max = Missing.N) class Base {}\npublic class Job extends Base {}")
                    .errors()))
        .filteredOn(message -> message.contains("value-unresolved"))
        .map(message -> message.charAt(0))
        .containsExactlyInAnyOrder('1', '2');
  }
}
