package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.HotKeys;
import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.dsl.testing.LoopbackGoogle;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SimpleFunction;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A builder's options in a plain {@code Pipeline}: judged, and refused only if something is lost.
 */
class PlainPipelineTest {
  private static final DataflowJob JOB = DataflowJob.create();

  public static class Same extends DoFn<Long, Long> {
    @ProcessElement
    public void process(@Element Long n, OutputReceiver<Long> out) {
      out.output(n);
    }
  }

  @HighFanOut
  static class Split extends Same {}

  @MinResources(ramGb = 32)
  static class Large extends Same {}

  @MaxConcurrency(8)
  static class Call extends Same {}

  static class SplitWith extends Split {
    final PCollectionView<?> view;

    SplitWith(PCollectionView<?> view) {
      this.view = view;
    }
  }

  static class Wrapper extends Same {
    final Split inner = new Split();
  }

  @HighFanOut
  static class Doubling extends SimpleFunction<Long, Long> {
    @Override
    public Long apply(Long n) {
      return 2 * n;
    }
  }

  @HotKeys
  static class Largest extends Combine.BinaryCombineFn<Long> {
    @Override
    public Long apply(Long a, Long b) {
      return Math.max(a, b);
    }
  }

  @MinResources(cpu = 8)
  static class Composite extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply(MapElements.into(TypeDescriptors.longs()).via((Long n) -> n));
    }
  }

  @MinResources(cpu = 8)
  static class WithPublicPart extends PTransform<PCollection<Long>, PCollection<Long>> {
    public static class Part extends Same {}

    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply(ParDo.of(new Part()));
    }
  }

  @HighFanOut
  static class Spread extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply(Filter.by(n -> n > 0)).apply(Redistribute.arbitrarily());
    }
  }

  private static Arguments splitInto(PTransform<? super PCollection<Long>, ?> next) {
    return run(
        "fan-out into " + next.getName(), JOB, in -> in.apply(ParDo.of(new Split())).apply(next));
  }

  @Batch
  static class WithUnusedStep {
    @HighFanOut
    static class Unused extends Same {}
  }

  private static Arguments run(
      String name, DataflowJob job, Consumer<PCollection<Long>> graph, String... errors) {
    return Arguments.of(name, job, graph, List.of(errors));
  }

  private static void addEndlessSource(PCollection<Long> in) {
    in.getPipeline().apply("Ticks", GenerateSequence.from(0));
  }

  private static Consumer<PCollection<Long>> setting(Consumer<DataflowPipelineOptions> change) {
    return in -> change.accept(in.getPipeline().getOptions().as(DataflowPipelineOptions.class));
  }

  static Stream<Arguments> runs() {
    String lost = "plain-pipeline";
    Consumer<PCollection<Long>> nothing = in -> {};
    return Stream.of(
        run(
            "endless batch job",
            DataflowJob.batch(),
            PlainPipelineTest::addEndlessSource,
            "batch-unbounded-source"),
        run(
            "endless FlexRS job",
            JOB.costOptimized(),
            PlainPipelineTest::addEndlessSource,
            "batch-unbounded-source"),
        run(
            "stream that needs other settings",
            JOB.minCpu(4),
            PlainPipelineTest::addEndlessSource,
            lost),
        run("stream that needs none", JOB.privateIps(), PlainPipelineTest::addEndlessSource),
        run("batch job with hints", JOB.minCpu(4), nothing),
        run(
            "public addresses",
            JOB.privateIps(),
            setting(options -> options.setUsePublicIps(true)),
            "intent-defeated"),
        run(
            "retuned cap",
            JOB.maxWorkers(5).args("--zone=us-central1-a"),
            setting(options -> options.setMaxNumWorkers(9))),
        run(
            "legacy image",
            DataflowJob.streaming().args("--workerHarnessContainerImage=a"),
            nothing),
        run("DoFn", JOB, in -> in.apply(ParDo.of(new Split())).apply(Filter.equal(1L)), lost),
        run(
            "wrapped DoFn",
            JOB,
            in -> in.apply(ParDo.of(new Wrapper())).apply(Filter.equal(1L)),
            lost),
        run(
            "function",
            JOB,
            in -> in.apply(MapElements.via(new Doubling())).apply(Filter.equal(1L)),
            lost),
        run(
            "DoFn that holds a view",
            JOB,
            in -> {
              PCollectionView<List<Long>> all = in.apply(View.asList());
              in.apply(ParDo.of(new SplitWith(all)).withSideInputs(all)).apply(Filter.equal(1L));
            },
            lost),
        run(
            "hints by hand on a composite inside another",
            JOB.args("--experiments=use_runner_v2"),
            in ->
                in.apply(
                    "Outer",
                    PTransform.compose(
                        (PCollection<Long> all) ->
                            all.apply(ParDo.of(new Same()))
                                .apply(
                                    "Step",
                                    new WithPublicPart()
                                        .setResourceHints(
                                            ResourceHints.create().withCPUCount(8)))))),
        splitInto(Window.<Long>into(FixedWindows.of(Duration.standardMinutes(1)))),
        run("combiner", JOB, in -> in.apply(Combine.globally(new Largest())), lost),
        run("composite", JOB, in -> in.apply("Step", new Composite()), lost),
        run("hints", JOB, in -> in.apply(ParDo.of(new Large())), lost),
        run("named step", JOB.highFanOut("Ids"), in -> in.apply(Filter.equal(1L)), lost),
        run(
            "limit that is exceeded",
            JOB.maxWorkers(5).threads(2),
            in -> in.apply(ParDo.of(new Call())),
            "max-concurrency"),
        run("limit that holds", JOB.maxWorkers(4).threads(2), in -> in.apply(ParDo.of(new Call()))),
        run(
            "shuffle by hand",
            JOB,
            in -> in.apply(ParDo.of(new Split())).apply(Redistribute.arbitrarily())),
        run("fan-out by hand", JOB, in -> in.apply(Combine.globally(new Largest()).withFanout(16))),
        run(
            "hints by hand",
            JOB.args("--experiments=use_runner_v2"),
            in ->
                in.apply(
                    ParDo.of(new Large())
                        .setResourceHints(ResourceHints.create().withMinRam("32GB")))),
        run(
            "composite with a public part",
            JOB,
            in -> in.apply("Step", new WithPublicPart()),
            lost),
        run(
            "part without its composite",
            JOB,
            in -> in.apply("Step", ParDo.of(new WithPublicPart.Part()))),
        run(
            "composite with a shuffle by hand",
            JOB,
            in -> in.apply("Step", new Spread()).apply(Filter.equal(1L))),
        splitInto(Reshuffle.viaRandomKey()),
        splitInto(Count.perElement()),
        splitInto(Distinct.create()),
        splitInto(View.asList()),
        splitInto(View.asIterable()),
        run(
            "fan-out into windows and a shuffle",
            JOB,
            in ->
                in.apply(ParDo.of(new Split()))
                    .apply(Window.into(new GlobalWindows()))
                    .apply(Count.perElement())),
        run(
            "named fan-out by hand",
            JOB.hotKeys(64, "Total"),
            in -> in.apply("Total", Sum.longsGlobally().withFanout(64))),
        run(
            "smaller fan-out by hand",
            JOB.hotKeys(64, "Total"),
            in -> in.apply("Total", Sum.longsGlobally().withFanout(2)),
            lost),
        run("step that is not applied", DataflowJob.of(WithUnusedStep.class), nothing),
        run("waiver", JOB.allow(lost), in -> in.apply(ParDo.of(new Large()))),
        run("plan", JOB.allow(lost).args("--explain"), nothing, lost));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("runs")
  void isJudgedBeforeAJobIsCreated(
      String name, DataflowJob job, Consumer<PCollection<Long>> graph, List<String> errors)
      throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      Pipeline pipeline = Pipeline.create(job.args(google.flags()).build());
      graph.accept(pipeline.apply("Ids", Create.of(1L)));

      InvalidJobException refusal = catchThrowableOfType(InvalidJobException.class, pipeline::run);

      assertThat(
              refusal == null
                  ? List.of()
                  : refusal.report().errors().stream().map(Finding::rule).distinct().toList())
          .isEqualTo(errors);
      assertThat(google.jobs()).hasSize(errors.isEmpty() ? 1 : 0);
    }
  }

  @Test
  void isJudgedWithAStagerOfTheUsersOwn() {
    DataflowPipelineOptions options = DataflowJob.batch().args(OfflineDataflow.flags()).build();
    options.setStager(new OfflineDataflow.InMemoryStager());
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply(GenerateSequence.from(0));

    assertThatThrownBy(pipeline::run).hasStackTraceContaining("[dataflow:intent-defeated]");
  }

  @Test
  void isJudgedAfterAnIntentPipelineHasUsedTheOptions() {
    PipelineOptions options = DataflowJob.batch().args(OfflineDataflow.flags()).build();
    IntentPipeline.create(options).apply(Create.of(1)).getPipeline().run();
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply(GenerateSequence.from(0));

    assertThatThrownBy(pipeline::run).hasMessageContaining("batch-unbounded-source");
  }

  @Test
  void runsLocallyUnwiredButNeverUnderExplain() {
    DataflowJob job = DataflowJob.batch().highFanOut().storageWriteApi();
    Pipeline test = TestPipeline.fromOptions(job.build()).enableAbandonedNodeEnforcement(false);
    Pipeline explained = Pipeline.create(job.args("--explain").build());

    assertThat(
            test.apply(Create.of(1L))
                .apply(ParDo.of(new Split()))
                .getPipeline()
                .run()
                .waitUntilFinish())
        .isEqualTo(PipelineResult.State.DONE);
    assertThatThrownBy(explained::run).hasStackTraceContaining("[dataflow:plain-pipeline]");
  }

  private static PipelineOptions copyOf(PipelineOptions options) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    PipelineOptions copy =
        mapper.readValue(mapper.writeValueAsString(options), PipelineOptions.class);
    // Older versions of Beam leave this endpoint out of the JSON.
    copy.as(GcsOptions.class).setGcsEndpoint(options.as(GcsOptions.class).getGcsEndpoint());
    return copy;
  }

  @Test
  void otherCodeCanCopyTheOptionsAndACopyStillOnlyExplains() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      PipelineOptions options = DataflowJob.batch().args(google.flags("--explain")).build();

      assertThat(Plans.explain(IntentPipeline.create(copyOf(options))))
          .isEqualTo(PipelineResult.State.CANCELLED);
      assertThatThrownBy(Pipeline.create(copyOf(options))::run)
          .isInstanceOf(InvalidJobException.class)
          .hasMessageContaining("[dataflow:plain-pipeline]");
      options
          .as(DataflowPipelineOptions.class)
          .setStagerClass(OfflineDataflow.InMemoryStager.class);
      assertThat(Plans.explain(IntentPipeline.create(copyOf(options))))
          .isEqualTo(PipelineResult.State.CANCELLED);
      assertThat(google.jobs()).isEmpty();
    }
  }

  @Test
  void copyOfABatchJobStaysOne() throws IOException {
    PipelineOptions options =
        DataflowJob.batch().costOptimized().args(OfflineDataflow.flags()).build();
    Pipeline bounded = IntentPipeline.create(copyOf(options));
    bounded.apply(Create.of(1L));
    Pipeline endless = IntentPipeline.create(copyOf(options));
    endless.apply(GenerateSequence.from(0));

    assertThat(OfflineDataflow.capture(bounded::run).job().getType()).isEqualTo("JOB_TYPE_BATCH");
    assertThatThrownBy(endless::run).hasMessageContaining("batch-unbounded-source");
  }

  @HighFanOut(after = "Ids")
  static class FanningOut {}

  @Test
  void copyThatLostWiringIsRefusedUntilItsClassIsNamed() throws IOException {
    PipelineOptions options =
        DataflowJob.of(FanningOut.class).args(OfflineDataflow.flags()).build();
    Pipeline named = IntentPipeline.create(copyOf(options), FanningOut.class);
    named.apply("Ids", Create.of(1L)).apply(Filter.equal(1L));

    assertThatThrownBy(IntentPipeline.create(copyOf(options))::run)
        .hasMessageContainingAll("intent-not-applied", "lacks @HighFanOut(after = \"Ids\")");
    Submission sent = OfflineDataflow.capture(named::run);
    assertThat(sent.redistributes()).containsExactly("Ids/Redistribute");
    assertThat(sent.job().toString()).doesNotContain("HighFanOut");
  }
}
