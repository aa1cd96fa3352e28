package io.github.dataflowintent.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.JobBuilder;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Submission;
import io.github.dataflowintent.engine.testing.Golden;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles builders, and runs them against real Beam. */
class BuilderTest {
  private static final String EVERY_TYPE =
      """
      @Streaming @UsesOptions(Job.Options.class)
      public class Job {
        public enum Format { CSV, AVRO }
        public interface Base extends PipelineOptions {
          @Validation.Required String getInput(); void setInput(String value);
        }
        public interface Options extends Base, org.apache.beam.runners.dataflow.options.DataflowPipelineOptions {
          int getBatchSize(); void setBatchSize(int value);
          Boolean isDryRun(); void setDryRun(Boolean value);
          List<String> getTables(); void setTables(List<String> value);
          long[] getIds(); void setIds(long[] value);
          Format getFormat(); void setFormat(Format value);
          Map<String, Integer> getWeights(); void setWeights(Map<String, Integer> value);
          ValueProvider<String> getTopic(); void setTopic(ValueProvider<String> value);
          String getBuild(); void setBuild(String value);
          String getDefault(); void setDefault(String value);
          String getURL(); void setURL(String value);
          @Override String getNetwork();
        }
        static JobOptionsBuilder filled() {
          return JobOptionsBuilder.create().input("in").batchSize(5).dryRun(true)
              .tables(List.of("a", "b")).ids(new long[] {1, 2}).format(Format.AVRO)
              .weights(Map.of("w", 1)).topic("t").setBuild("b").setDefault("d").URL("u")
              .setNetwork("scratch").maxWorkers(3);
        }
        static String show(Options o) {
          return List.of(o.getInput(), o.getBatchSize(), o.isDryRun(), o.getTables(),
              Arrays.toString(o.getIds()), o.getFormat(), o.getWeights(), o.getTopic().get(), o.getBuild(),
              o.getDefault(), o.getURL(), o.getNetwork(), o.getMaxNumWorkers()).toString();
        }
        static String fromSetters() { return show(filled().build()); }
        static String fromExportedFlags() { return show(JobOptionsBuilder.fromArgs(filled().toArgs()).build()); }
        static String overridden() { return JobOptionsBuilder.fromArgs("--input=flag").input("setter").build().getInput(); }
        static String unset() { return String.valueOf(filled().setNetwork(null).build().getNetwork()); }
        static Object withComma() { return filled().tables(List.of("a,b")).toArgs(); }
      }
      """;
  private static final String SHOWN =
      "[in, 5, true, [a, b], [1, 2], AVRO, {w=1}, t, b, d, u, scratch, 3]";

  @Test
  void typedSettersReachTheOptions() {
    ClassLoader loader = Sources.load(Sources.file("test.Job", EVERY_TYPE));
    assertThat(Sources.call(loader, "test.Job", "fromSetters")).isEqualTo(SHOWN);
    assertThat(Sources.call(loader, "test.Job", "fromExportedFlags")).isEqualTo(SHOWN);
    assertThat(Sources.call(loader, "test.Job", "overridden")).isEqualTo("flag");
    assertThat(Sources.call(loader, "test.Job", "unset")).isEqualTo("null");
    assertThatThrownBy(() -> Sources.call(loader, "test.Job", "withComma"))
        .hasMessageContainingAll("not-exportable", "tables");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@Streaming | machineType maxWorkers update zone",
        "@Batch | machineType maxWorkers zone",
        "@CostOptimized | machineType maxWorkers",
        "@CostOptimized(flexRs = FlexRs.OFF) | machineType maxWorkers zone",
        "@MinResources(cpu = 2) | maxWorkers update zone",
        "@Prime | maxWorkers update zone",
        "@Workers(fixed = 2) | machineType update zone"
      })
  void setterThatContradictsTheIntentDoesNotExist(String annotation, String setters) {
    Class<?> builder =
        Sources.classIn(
            Sources.load(Sources.compile(annotation + " public class Job {}")),
            "test.JobOptionsBuilder");
    assertThat(
            Stream.of(builder.getDeclaredMethods())
                .map(Method::getName)
                .filter(name -> !name.matches("create|fromArgs|build|withState")))
        .containsExactlyInAnyOrder(setters.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"@Streaming", "@Batch"})
  void theFourHeadlineAnnotationsCompileTogetherAndRun(String mode) {
    String source =
        """
         @CostOptimized @MinResources(cpu = 4, ramGb = 16) @HighFanOut
        public class Job {
          @HighFanOut
          static class Split extends DoFn<String, String> {
            @ProcessElement public void run(@Element String order, OutputReceiver<String> out) {
              for (String item : order.split(",")) out.output(item);
            }
          }
          static Object run() {
            Pipeline pipeline = IntentPipeline.create(JobOptionsBuilder.fromArgs().maxWorkers(30).build());
            pipeline.apply(Create.of("a,b")).apply("Split", ParDo.of(new Split())).apply(Filter.equal("a"));
            return pipeline.run().waitUntilFinish();
          }
        }
        """;
    Compilation compilation = Sources.compile(mode + source);
    assertThat(compilation.warnings()).isEmpty();
    assertThat(Sources.call(Sources.load(compilation), "test.Job", "run"))
        .isEqualTo(PipelineResult.State.DONE);
  }

  @Test
  void stepFromALibraryThatNeverSawTheProcessorIsWired() {
    String library =
        """
        @HighFanOut @MinResources(cpu = 8) public class Job extends DoFn<Long, Long> {
          @ProcessElement public void run() {}
          static void graph(Pipeline pipeline) {
            pipeline.apply(Create.of(1L)).apply("Step", ParDo.of(new Job())).apply(Filter.equal(1L));
            pipeline.run();
          }
        }
        """;
    ClassLoader loader =
        Sources.load(Sources.javac("-proc:none").compile(Sources.file("test.Job", library)));
    Pipeline pipeline =
        IntentPipeline.create(DataflowJob.batch().args(OfflineDataflow.flags()).build());
    Submission sent =
        OfflineDataflow.capture(() -> Sources.call(loader, "test.Job", "graph", pipeline));
    assertThat(sent.redistributes()).containsExactly("Step/Redistribute");
    assertThat(sent.hintsOf("Step")).containsExactly(Map.of("cpu_count", "8"));
  }

  @Test
  void hintsClassGivesBeamsHints() {
    ClassLoader loader =
        Sources.load(
            Sources.compile(
                "@MinResources(cpu = 4, ramGb = 16) @Gpu(count = 2) public class Job extends"
                    + " DoFn<String, String> {}"));
    assertThat(Sources.call(loader, "test.JobHints", "create"))
        .isEqualTo(
            ResourceHints.create()
                .withCPUCount(4)
                .withMinRam(16_000_000_000L)
                .withAccelerator("type:nvidia-l4;count:2;install-nvidia-driver"));
  }

  @Test
  void waiverOnTheClassCarriesOverToLaunch() {
    Compilation compilation =
        Sources.compile(
            "@Allow(\"zone-pinned\") @Placement(zone = \"us-east1-b\") public class Job {}");
    assertThat(compilation.diagnostics()).isEmpty();
    JobBuilder<?> builder =
        (JobBuilder<?>) Sources.call(Sources.load(compilation), "test.JobOptionsBuilder", "create");
    assertThat(builder.args("--workerZone=us-east1-c").check().findings()).isEmpty();
  }

  @Test
  void generatedFilesMatchTheGoldenOnes() throws IOException {
    String source =
        """
        @Streaming @MinResources(cpu = 4) @UsesOptions(Job.Options.class)
        public class Job {
          public interface Options extends PipelineOptions {
            String getInput(); void setInput(String value);
            ValueProvider<List<Integer>> getPorts(); void setPorts(ValueProvider<List<Integer>> value);
          }
          @Gpu @MinResources(ramGb = 32) static class Score extends DoFn<String, String> {}
        }
        """;
    Compilation compilation =
        Sources.javac("-Adataflow.componentModel=cdi").compile(Sources.file("test.Job", source));
    for (String name : List.of("JobOptionsBuilder", "JobOptionsProducer", "Job_ScoreHints")) {
      Golden.assertMatches(
          Path.of("src/test/resources/golden", name + ".java.txt"),
          Sources.generatedSource(compilation, "test." + name));
    }
  }

  @Test
  void providerOfAProviderGetsOneSetter() {
    Compilation compilation =
        Sources.compile(
            """
            @UsesOptions(Job.Options.class) public class Job {
              public interface Options extends PipelineOptions {
                ValueProvider<ValueProvider<String>> getDeep(); void setDeep(ValueProvider<ValueProvider<String>> value);
              }
            }
            """);

    assertThat(compilation.errors()).isEmpty();
    assertThat(Sources.generatedSource(compilation, "test.JobOptionsBuilder"))
        .containsOnlyOnce(" deep(");
  }
}
