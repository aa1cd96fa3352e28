package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.dataflowintent.annotations.Gpu;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.HotKeys;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Sample;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each shape of step, on the DirectRunner and in the job that Dataflow would get. */
class WiringTest {
  private static final Set<Map<String, String>> LARGE =
      Set.of(Map.of("min_ram_bytes", "32000000000"));
  private static final Set<Map<String, String>> UNHINTED = Set.of(Map.of());

  @ParameterizedTest
  @EnumSource(Shape.class)
  void wiringChangesNoResult(Shape shape) {
    assertThat(Trial.output(IntentPipeline::create, in -> shape.apply("Step", in)))
        .isNotEmpty()
        .isEqualTo(Trial.output(Pipeline::create, in -> shape.apply("Step", in)));
  }

  @ParameterizedTest
  @EnumSource(Shape.class)
  void hintsAndRedistributeReachDataflow(Shape shape) {
    // With state, a batch job moves to Runner v2 only on the user's own word.
    DataflowJob batch =
        DataflowJob.batch().args(shape == Shape.STATEFUL ? "--experiments=use_runner_v2" : "");
    for (DataflowJob job : List.of(batch, DataflowJob.streaming())) {
      Submission wired =
          Trial.submission(IntentPipeline::create, job, in -> shape.apply("Step", in));
      assertThat(wired.experiments()).contains("use_runner_v2");
      assertThat(wired.hintsOf("Step")).isEqualTo(LARGE);
      assertThat(wired.hintsOf("Window")).isEqualTo(UNHINTED);
      assertThat(wired.hintsOf("Record")).isEqualTo(UNHINTED);
      assertThat(wired.redistributes())
          .hasSize(shape == Shape.OUTPUT_TAGS ? 2 : 1)
          .allMatch(name -> name.startsWith("Step/"));
      assertThat(wired.hintsOf(wired.redistributes().get(0))).isEqualTo(UNHINTED);

      Submission plain =
          Trial.submission(
              Pipeline::create,
              job.args("--experiments=use_runner_v2").allow("plain-pipeline"),
              in -> shape.apply("Step", in));
      assertThat(wired.names()).containsAll(plain.names());
      assertThat(wired.names())
          .isEqualTo(
              Trial.submission(IntentPipeline::create, job, in -> shape.apply("Step", in)).names());
    }
  }

  /** Hints turn Runner v2 on, so Runner v1 is tried with only the fan-out, asked for by name. */
  @ParameterizedTest
  @EnumSource(Unmarked.class)
  void redistributeReachesRunnerV1(Unmarked shape) {
    for (DataflowJob job : List.of(DataflowJob.batch(), DataflowJob.streaming())) {
      Submission wired =
          Trial.submission(IntentPipeline::create, job.highFanOut("Step"), shape::apply);
      Submission plain = Trial.submission(Pipeline::create, job, shape::apply);
      assertThat(wired.v1Steps()).anyMatch(name -> name.matches("Step/.*Redistribute.*GroupByKey"));
      assertThat(wired.v1Steps())
          .containsAll(
              plain.v1Steps().stream().filter(name -> !name.matches("Step(/.*)?")).toList());
    }
    DataflowJob unwired = DataflowJob.batch();
    assertThat(Trial.submission(IntentPipeline::create, unwired, shape::apply).redistributes())
        .isEmpty();
  }

  enum Unmarked {
    PAR_DO,
    SIDE_INPUT,
    OUTPUT_TAGS,
    STATEFUL,
    SPLITTABLE,
    MAP,
    FLAT_MAP,
    FILTER,
    COMPOSITE,
    SOURCE;

    PCollection<Long> apply(PCollection<Long> in) {
      TupleTag<Long> main = new TupleTag<>("main") {};
      return switch (this) {
        case PAR_DO -> in.apply("Step", ParDo.of(new Same()));
        case SIDE_INPUT ->
            in.apply("Step", ParDo.of(new Same()).withSideInputs(in.apply("View", View.asList())));
        case OUTPUT_TAGS ->
            in.apply(
                    "Step",
                    ParDo.of(new Same())
                        .withOutputTags(main, TupleTagList.of(new TupleTag<Long>("other") {})))
                .get(main);
        case STATEFUL -> Shape.keyed("Keys", in).apply("Step", ParDo.of(new Remember()));
        case SPLITTABLE -> in.apply("Step", ParDo.of(new Claim()));
        case MAP -> in.apply("Step", MapElements.into(TypeDescriptors.longs()).via((Long n) -> n));
        case FLAT_MAP ->
            in.apply(
                "Step", FlatMapElements.into(TypeDescriptors.longs()).via((Long n) -> List.of(n)));
        case FILTER -> in.apply("Step", Filter.greaterThan(0L));
        case COMPOSITE ->
            in.apply(
                "Step",
                PTransform.compose(
                    (PCollection<Long> all) -> all.apply("Inner", ParDo.of(new Same()))));
        case SOURCE -> in.getPipeline().apply("Step", GenerateSequence.from(0).to(5));
      };
    }
  }

  static class Same extends DoFn<Long, Long> {
    @ProcessElement
    public void process(@Element Long n, OutputReceiver<Long> out) {
      out.output(n);
    }
  }

  static class Remember extends DoFn<KV<Long, Long>, Long> {
    @StateId("last")
    final StateSpec<ValueState<Long>> lastSpec = StateSpecs.value();

    @ProcessElement
    public void process(@Element KV<Long, Long> pair, @StateId("last") ValueState<Long> last) {
      last.write(pair.getValue());
    }
  }

  static class Claim extends DoFn<Long, Long> {
    @GetInitialRestriction
    public OffsetRange range() {
      return new OffsetRange(0, 1);
    }

    @ProcessElement
    public void process(RestrictionTracker<OffsetRange, Long> tracker) {
      tracker.tryClaim(0L);
    }
  }

  @Test
  void codersAndWindowsStayAsTheyWere() {
    Submission wired =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch(),
            in -> Shape.CUSTOM_CODER.apply("Step", in));
    RunnerApi.Components components = wired.proto().getComponents();
    RunnerApi.PTransform redistribute =
        components.getTransformsMap().values().stream()
            .filter(step -> step.getUniqueName().equals("Step/Redistribute"))
            .findFirst()
            .orElseThrow();
    assertThat(
            Stream.concat(
                redistribute.getInputsMap().values().stream(),
                redistribute.getOutputsMap().values().stream()))
        .map(components::getPcollectionsOrThrow)
        .hasSize(2)
        .allMatch(collection -> collection.getCoderId().startsWith("BigEndianLongCoder"))
        .allMatch(
            collection ->
                components
                    .getWindowingStrategiesOrThrow(collection.getWindowingStrategyId())
                    .getWindowFn()
                    .getUrn()
                    .contains("fixed_windows"));
  }

  @Gpu
  @MinResources(cpu = 8)
  static class OnGpu extends Same {}

  @Test
  void stepHintsMergeWithThePipelines() {
    Submission wired =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch().minResources(4, 16),
            in -> in.apply("Step", ParDo.of(new OnGpu())));
    assertThat(wired.hintsOf("Step"))
        .containsExactly(
            Map.of(
                "cpu_count",
                "8",
                "min_ram_bytes",
                "16000000000",
                "accelerator",
                "type:nvidia-l4;count:1;install-nvidia-driver"));
    assertThat(wired.hintsOf("Record"))
        .containsExactly(Map.of("cpu_count", "4", "min_ram_bytes", "16000000000"));
    assertThat(wired.pool().getDiskSizeGb()).isEqualTo(50);
  }

  @HotKeys(fanout = 4)
  @MinResources(ramGb = 32)
  static class Largest extends Combine.BinaryCombineFn<Long> {
    @Override
    public Long apply(Long a, Long b) {
      return Math.max(a, b);
    }
  }

  private static PCollection<Long> combine(PCollection<Long> in) {
    return Shape.keyed("Keys", in)
        .apply("Step", Combine.perKey(new Largest()))
        .apply("Values", Values.create());
  }

  @Test
  void markedCombinerGetsTwoStagesAndHints() {
    assertThat(Trial.output(IntentPipeline::create, WiringTest::combine))
        .hasSize(3)
        .isEqualTo(Trial.output(Pipeline::create, WiringTest::combine));
    for (DataflowJob job : List.of(DataflowJob.batch(), DataflowJob.streaming())) {
      Submission wired = Trial.submission(IntentPipeline::create, job, WiringTest::combine);
      assertThat(wired.names()).contains("Step/PreCombineHot", "Step/PostCombine");
      assertThat(wired.hintsOf("Step")).isEqualTo(LARGE);
    }
  }

  @Test
  void namedCombinersGetTwoStagesOnRunnerV1() {
    for (DataflowJob job : List.of(DataflowJob.batch(), DataflowJob.streaming())) {
      Submission wired =
          Trial.submission(
              IntentPipeline::create,
              job.hotKeys(8, "Count", "Total"),
              in ->
                  in.apply("Count", Count.perElement())
                      .apply("Total", Sum.longsPerKey())
                      .apply("Values", Values.create()));
      assertThat(wired.v1Steps())
          .anyMatch(name -> name.matches("Count/.*PreCombineHot.*"))
          .anyMatch(name -> name.startsWith("Total/PreCombineHot"));
    }
  }

  @HighFanOut
  @HotKeys(fanout = 4)
  static class CountAndSpread extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply("Count", Count.perElement()).apply("Values", Values.create());
    }
  }

  @Test
  void hotKeysAndFanOutShareAStep() {
    Submission wired =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch(),
            in -> in.apply("Step", new CountAndSpread()));

    assertThat(wired.names()).anyMatch(name -> name.matches("Step/Count/.*PreCombineHot"));
    assertThat(wired.redistributes()).singleElement().asString().startsWith("Step/Values/");
  }

  @Test
  void stateEndsTheStageAndKeepsItsOrder() {
    for (boolean rewindowed : List.of(false, true)) {
      Submission wired =
          Trial.submission(
              IntentPipeline::create,
              DataflowJob.batch().highFanOut("Step key"),
              in -> {
                PCollection<KV<Long, Long>> keyed = Shape.keyed("Step", in);
                return (rewindowed ? keyed.apply(Window.into(new GlobalWindows())) : keyed)
                    .apply(ParDo.of(new Remember()));
              });

      assertThat(wired.redistributes()).isEmpty();
    }
  }

  @Test
  void bareFanOutFollowsOnlyTheUsersFlatMaps() {
    Submission wired =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch().highFanOut(),
            in ->
                in.apply(
                        "Lists",
                        MapElements.into(TypeDescriptors.lists(TypeDescriptors.longs()))
                            .via((Long n) -> List.of(n)))
                    .apply("Iterables", Flatten.iterables())
                    .apply("Keep", Filter.greaterThan(0L))
                    .apply("Sample", Sample.any(9))
                    .apply(
                        "Flat",
                        FlatMapElements.into(TypeDescriptors.longs()).via((Long n) -> List.of(n))));
    assertThat(wired.redistributes())
        .containsExactly("Flat/Redistribute", "Iterables/Redistribute");
  }

  @Test
  void existingShuffleNeedsNoOther() {
    Submission wired =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch(),
            in -> Shape.PAR_DO.apply("Step", in).apply("Mine", Redistribute.arbitrarily()));
    assertThat(wired.redistributes()).containsExactly("Mine");
  }

  private static final AtomicInteger BUNDLES = new AtomicInteger();

  static class CountBundles extends Same {
    @StartBundle
    public void start() {
      BUNDLES.incrementAndGet();
    }
  }

  private static int bundlesAfterFanOut(Function<PipelineOptions, Pipeline> create) {
    BUNDLES.set(0);
    Pipeline pipeline = create.apply(DataflowJob.batch().highFanOut().build());
    pipeline
        .apply(Create.of(100L))
        .apply(
            FlatMapElements.into(TypeDescriptors.longs())
                .via((Long n) -> LongStream.range(0, n).boxed().toList()))
        .apply(ParDo.of(new CountBundles()));
    pipeline.run().waitUntilFinish();
    return BUNDLES.get();
  }

  @Test
  void stepAfterAFanOutGoesFromOneBundleToMany() {
    assertThat(bundlesAfterFanOut(Pipeline::create)).isEqualTo(1);
    assertThat(bundlesAfterFanOut(IntentPipeline::create)).isGreaterThan(10);
  }

  /** A plan works renames out without wiring, so they are held against the real thing. */
  @ParameterizedTest
  @EnumSource(Unmarked.class)
  void plannedRenamesAreThoseOfTheJob(Unmarked shape) {
    DataflowJob job = DataflowJob.batch().highFanOut("Step").hotKeys(4, "Count");
    UnaryOperator<PCollection<Long>> graph =
        in -> {
          in.apply("Count", Count.perElement());
          return shape.apply(in);
        };
    List<JsonObject> renames = Plans.graph(Trial.plan(job, graph), "renamed");
    Submission wired = Trial.submission(IntentPipeline::create, job, graph);
    List<String> gone =
        new ArrayList<>(Trial.submission(Pipeline::create, DataflowJob.batch(), graph).v1Steps());
    gone.removeAll(wired.v1Steps());

    assertThat(gone)
        .isNotEmpty()
        .allMatch(
            name ->
                renames.stream()
                    .anyMatch(
                        rename -> (name + "/").startsWith(rename.get("from").getAsString() + "/")));
    assertThat(wired.names())
        .containsAll(
            renames.stream()
                .flatMap(rename -> rename.getAsJsonArray("to").asList().stream())
                .map(JsonElement::getAsString)
                .toList());
  }

  @Test
  void rewritesOfOneStepCompose() {
    UnaryOperator<PCollection<Long>> sum =
        in ->
            Shape.keyed("Keys", in)
                .apply("Step", Sum.longsPerKey())
                .apply("Values", Values.create());
    UnaryOperator<PCollection<Long>> rewritten =
        in -> {
          PCollection<Long> out = sum.apply(in);
          LiveGraph live =
              new LiveGraph(in.getPipeline(), ResourceHints.create(), Declarations.NONE);
          Step step = live.graph().named("Step");
          live.wire(
              List.of(
                  new Rewrite.SplitKeys(step, 4, step.origin()),
                  new Rewrite.Spread(step, Set.copyOf(step.outputs()), step.origin())));
          return out;
        };

    Submission sent = Trial.submission(Pipeline::create, DataflowJob.batch(), rewritten);

    assertThat(sent.names()).anyMatch(name -> name.matches("Step/.*PreCombineHot"));
    assertThat(sent.redistributes()).containsExactly("Step/Redistribute");
    assertThat(Trial.output(Pipeline::create, rewritten))
        .isNotEmpty()
        .isEqualTo(Trial.output(Pipeline::create, sum));
  }
}
