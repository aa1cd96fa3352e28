package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Deduplicate;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;

/** What the graph must report, and what it must not. */
class FindingsTest {
  private static Plan plan(DataflowJob job, Consumer<Pipeline> graph) {
    IntentPipeline pipeline = IntentPipeline.create(job.build());
    graph.accept(pipeline);
    return pipeline.plan();
  }

  private static String findings(DataflowJob job, Consumer<Pipeline> graph) {
    return plan(job, graph).report().toString();
  }

  private static PCollection<Long> numbers(Pipeline pipeline) {
    return pipeline.apply("Numbers", Create.of(1L));
  }

  @Test
  void hotKeysAreRefusedInSessions() {
    assertThat(
            findings(
                DataflowJob.batch().hotKeys(4, "Total"),
                pipeline ->
                    pipeline
                        .apply(Create.of(KV.of("a", 1L)))
                        .apply(Window.into(Sessions.withGapDuration(Duration.standardSeconds(1))))
                        .apply("Total", Sum.longsPerKey())))
        .contains("ERROR [dataflow:step-unwirable]", "sessions");
  }

  @Test
  void wiredPipelineRunsASecondTime() {
    Pipeline pipeline = IntentPipeline.create(DataflowJob.batch().hotKeys(4, "Total").build());
    pipeline.apply(Create.of(KV.of("a", 1L))).apply("Total", Sum.longsPerKey());
    pipeline.run().waitUntilFinish();
    assertThat(pipeline.run().waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
  }

  /** A pipeline class as people write them, whose lambdas capture it with all of its fields. */
  static class Holder implements Serializable {
    final Shape.Increment marked = new Shape.Increment();

    PCollection<Long> callMarked(PCollection<Long> in) {
      return in.apply(
          "Lambda", MapElements.into(TypeDescriptors.longs()).via((Long n) -> marked.apply(n)));
    }
  }

  @Test
  void capturedInstanceMarksNothing() {
    Holder holder = new Holder();
    Submission sent =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch(),
            in -> holder.callMarked(in).apply("Direct", MapElements.via(holder.marked)));
    assertThat(sent.hintsOf("Lambda")).containsExactly(Map.of());
    assertThat(sent.redistributes()).containsExactly("Direct/Redistribute");
  }

  @Test
  void classThatIsOnlyCalledIsReported() {
    assertThat(
            findings(DataflowJob.batch(), pipeline -> new Holder().callMarked(numbers(pipeline))))
        .contains("step-not-applied", "on Increment");
  }

  @MinResources(ramGb = 64)
  static class Helper implements Serializable {
    void callFrom(PCollection<Long> in) {
      in.apply(Filter.by(n -> accepts(n)));
    }

    boolean accepts(long n) {
      return n > 0;
    }
  }

  @Test
  void helperWithAStepsIntentIsReportedUnlessItIsThePipelineClass() {
    Consumer<Pipeline> graph = pipeline -> new Helper().callFrom(numbers(pipeline));

    assertThat(findings(DataflowJob.batch(), graph))
        .contains("step-not-applied] @MinResources(ramGb = 64)");
    assertThat(findings(DataflowJob.of(Helper.class), graph)).doesNotContain("step-not-applied");
  }

  @Workers(max = 1)
  static class Nesting {
    static class Step extends Shape.Twice {}
  }

  @Test
  void subclassAppliesItsParent() {
    assertThat(
            findings(
                DataflowJob.of(Nesting.class),
                pipeline -> numbers(pipeline).apply(ParDo.of(new Nesting.Step() {}))))
        .doesNotContain("step-not-applied");
  }

  @Test
  void listingCompressedFilesIsNotReadingThem() {
    Function<Pipeline, PCollection<MatchResult.Metadata>> match =
        pipeline -> pipeline.apply(FileIO.match().filepattern("*.gz"));
    assertThat(
            findings(
                DataflowJob.batch(), pipeline -> match.apply(pipeline).apply(ToString.elements())))
        .doesNotContain("compressed-input");
    assertThat(
            findings(
                DataflowJob.batch(),
                pipeline ->
                    match
                        .apply(pipeline)
                        .apply(FileIO.readMatches())
                        .apply(TextIO.readFiles())
                        .apply(Filter.equal("a"))))
        .contains("compressed-input");
  }

  /** As if from a jar that was compiled without the processor. */
  @HighFanOut
  static class Twice implements Function<Long, List<Long>>, Serializable {
    @Override
    public List<Long> apply(Long n) {
      return List.of(n, n);
    }
  }

  @Test
  void plainFunctionWithStepAnnotationsIsRefused() {
    Twice twice = new Twice();

    assertThat(
            findings(
                DataflowJob.batch(),
                pipeline ->
                    numbers(pipeline)
                        .apply(FlatMapElements.into(TypeDescriptors.longs()).via(twice::apply))))
        .contains("ERROR [dataflow:annotation-target] @HighFanOut does nothing on Twice");
  }

  private static PCollection<KV<Long, Long>> pairs(Pipeline pipeline) {
    return Shape.keyed("Pairs", numbers(pipeline));
  }

  @Test
  void countTriggerThatAFanOutWouldStarveIsRefused() {
    Window<KV<Long, Long>> everyHundred =
        Window.<KV<Long, Long>>configure()
            .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(100)))
            .accumulatingFiredPanes();

    Plan plan =
        plan(
            DataflowJob.create().hotKeys(16, "Total"),
            pipeline -> pairs(pipeline).apply(everyHundred).apply("Total", Sum.longsPerKey()));

    assertThat(plan.report().toString())
        .contains(
            "ERROR [dataflow:hot-keys-change-panes]",
            "elementCountAtLeast(100)",
            "withHotKeyFanout");
    assertThat(Plans.wiredSteps(plan, "inserted")).isEmpty();
  }

  @Test
  void fanOutIsRefusedWhereStateAndOtherStepsShareItsOutput() {
    assertThat(
            findings(
                DataflowJob.batch().highFanOut("Pairs key"),
                pipeline -> {
                  PCollection<KV<Long, Long>> pairs = pairs(pipeline);
                  pairs.apply("Remember", ParDo.of(new WiringTest.Remember()));
                  pairs.apply(Values.create());
                }))
        .contains("ERROR [dataflow:fan-out-before-state]", "\"Remember\"");
  }

  @Test
  void fanOutIsRefusedBeforeBeamsOwnStepsThatKeepWhatComesFirst() {
    Function<PTransform<PCollection<KV<Long, Long>>, ?>, Plan> planWith =
        last ->
            plan(
                DataflowJob.streaming().highFanOut("Ticks"),
                pipeline ->
                    pipeline
                        .apply("Ticks", GenerateSequence.from(0))
                        .apply(WithKeys.of(1L))
                        .apply("Last", last));

    assertThat(
            List.of(
                planWith.apply(Deduplicate.keyedValues()),
                planWith.apply(GroupIntoBatches.ofSize(4))))
        .allMatch(plan -> Plans.rules(plan).contains("fan-out-before-state"));
    assertThat(Plans.wiredSteps(planWith.apply(Deduplicate.values()), "inserted"))
        .containsExactly("Ticks");
  }

  static class FirstOrNull extends Combine.CombineFn<Long, Long, Long> {
    @Override
    public Long createAccumulator() {
      return null;
    }

    @Override
    public Long addInput(Long first, Long next) {
      return first == null ? next : first;
    }

    @Override
    public Long mergeAccumulators(Iterable<Long> firsts) {
      return firsts.iterator().next();
    }

    @Override
    public Long extractOutput(Long first) {
      return first;
    }
  }

  @Test
  void hotKeysAreRefusedWhereAnAccumulatorCanBeNull() {
    assertThat(
            findings(
                DataflowJob.batch().hotKeys(8, "Step"),
                pipeline -> pairs(pipeline).apply("Step", Combine.perKey(new FirstOrNull()))))
        .contains("ERROR [dataflow:step-unwirable]", "createAccumulator()");
  }

  @Test
  void planSaysWhyAStepGetsNoRedistribute() {
    Plan plan =
        plan(
            DataflowJob.batch().highFanOut("Spread"),
            pipeline ->
                numbers(pipeline)
                    .apply("Spread", Redistribute.arbitrarily())
                    .apply(Filter.equal(1L)));

    assertThat(Plans.wiredSteps(plan, "notNeeded")).containsExactly("Spread");
    assertThat(plan.toJson()).contains("it already ends in a shuffle");
  }

  @Test
  void hotKeysDoNotPassOverAGroupingOrAJoinForAnotherStepsCombine() {
    DataflowJob job = DataflowJob.batch().hotKeys(8, "Step");
    SerializableFunction<PCollection<KV<Long, Long>>, PCollection<?>> groupAndCount =
        in ->
            in.apply("Group", GroupByKey.create())
                .apply(Keys.create())
                .apply("Count", Count.perElement());

    assertThat(
            findings(
                job, pipeline -> pairs(pipeline).apply("Step", PTransform.compose(groupAndCount))))
        .contains(
            "ERROR [dataflow:hot-keys-no-combiner]",
            "\"Step/Group\" works on",
            "combines: \"Step/Count\"");
    assertThat(
            findings(
                job,
                pipeline ->
                    KeyedPCollectionTuple.of("a", pairs(pipeline))
                        .apply("Step", CoGroupByKey.create())))
        .contains("ERROR [dataflow:hot-keys-no-combiner]", "side input")
        .doesNotContain("Combine.perKey");
  }

  @Test
  void fanOutByHandMustBeTheDeclaredOne() {
    IntFunction<Plan> planWith =
        fanout ->
            plan(
                DataflowJob.batch().hotKeys(64, "Total"),
                pipeline ->
                    pairs(pipeline)
                        .apply("Total", Sum.<Long>longsPerKey().withHotKeyFanout(fanout)));

    assertThat(planWith.apply(1).report().toString())
        .contains("ERROR [dataflow:hot-keys-by-hand]", "withHotKeyFanout(1)");
    assertThat(Plans.wiredSteps(planWith.apply(64), "notNeeded")).containsExactly("Total");
    assertThat(planWith.apply(64).report().errors()).isEmpty();
  }

  @Test
  void explainedPipelineRunsWithStrictNames() {
    DataflowJob job = DataflowJob.batch().args("--stableUniqueNames=ERROR");
    Pipeline pipeline = IntentPipeline.create(job.args("--explain").build());
    Shape.PAR_DO.apply("Step", numbers(pipeline)).apply("Keep", Filter.equal(1L));
    assertThat(Plans.explain(pipeline)).isEqualTo(PipelineResult.State.CANCELLED);

    assertThat(pipeline.run(job.build()).waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);

    Pipeline clashing = IntentPipeline.create(job.args("--explain").build());
    numbers(clashing);
    Shape.PAR_DO.apply("Step", numbers(clashing)).apply("Keep", Filter.equal(1L));
    assertThatThrownBy(() -> Plans.explain(clashing))
        .hasMessageContaining("Several steps are named \"Numbers\"")
        .hasMessageNotContaining("ParMultiDo");
  }

  @MinResources(ramGb = 32)
  static class LongComposite extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return chain(in, 9);
    }
  }

  private static PCollection<Long> chain(PCollection<Long> in, int length) {
    return length == 0 ? in : chain(in.apply(ParDo.of(new WiringTest.Same())), length - 1);
  }

  @Test
  void oneCauseIsOneShortFinding() {
    String findings =
        findings(
            DataflowJob.streaming().maxWorkers(3),
            pipeline ->
                chain(chain(numbers(pipeline), 150).apply("Large", new LongComposite()), 150));

    assertThat(findings).containsOnlyOnce("hinted-step-fused").containsOnlyOnce("step-unnamed");
    assertThat(findings.lines()).allMatch(line -> line.length() < 800);
  }

  @Test
  void wiringInsideAStepThatIsRewiredIsRefusedInThePlan() {
    DataflowJob job = DataflowJob.batch().highFanOut("Read", "Read/Read Matches");
    Consumer<Pipeline> graph =
        pipeline ->
            pipeline
                .apply("Read", TextIO.read().from("a.txt").withHintMatchesManyFiles())
                .apply(Filter.equal("a"));

    assertThat(plan(job, graph).report().errors())
        .extracting(Finding::rule)
        .containsExactly("step-unwirable");
    assertThat(Plans.wiredSteps(plan(job.allow("step-unwirable"), graph), "inserted"))
        .containsExactly("Read");
  }

  static class OnlyOnWorkers extends FirstOrNull {
    @Override
    public Long createAccumulator() {
      throw new AssertionError("Called on the launcher.");
    }

    @Override
    public void populateDisplayData(DisplayData.Builder shown) {
      shown.add(DisplayData.item("fanout", "wide"));
    }
  }

  @Test
  void combinerWithAFanOutByHandIsNeitherCalledNorMisread() {
    Plan plan =
        plan(
            DataflowJob.batch().hotKeys(16, "Total"),
            pipeline -> {
              PCollection<KV<Long, Long>> pairs = pairs(pipeline);
              pairs.apply(
                  "By key",
                  Combine.<Long, Long, Long>perKey(new OnlyOnWorkers()).withHotKeyFanout(key -> 4));
              pairs.apply(
                  "Total",
                  Combine.<Long, Long, Long>perKey(new OnlyOnWorkers()).withHotKeyFanout(16));
            });

    assertThat(plan.report().findings()).isEmpty();
  }

  @Test
  void shuffleAfterAChainOfFileStepsAnswersCompressedInput() {
    assertThat(
            findings(
                DataflowJob.batch(),
                pipeline ->
                    pipeline
                        .apply(FileIO.match().filepattern("*.gz"))
                        .apply(FileIO.readMatches())
                        .apply(TextIO.readFiles())
                        .apply(Redistribute.arbitrarily())
                        .apply(Filter.equal("a"))))
        .isEmpty();
  }

  @Test
  void onlyAStreamsShuffleWithoutBucketsIsANote() {
    BiFunction<GenerateSequence, PTransform<PCollection<Long>, ?>, List<String>> grades =
        (source, shuffle) ->
            Plans.grades(
                Plans.of(
                    DataflowJob.streaming(),
                    pipeline -> pipeline.apply("Ticks", source).apply("Spread", shuffle)));
    GenerateSequence stream = GenerateSequence.from(0);

    assertThat(
            List.of(
                grades.apply(stream, Redistribute.arbitrarily()),
                grades.apply(stream, Reshuffle.viaRandomKey())))
        .containsOnly(List.of("NOTE shuffle-key-per-element Spread"));
    assertThat(
            List.of(
                grades.apply(stream, Reshuffle.<Long>viaRandomKey().withNumBuckets(99)),
                grades.apply(stream.to(9), Redistribute.arbitrarily())))
        .containsOnly(List.of());
  }

  @Test
  void fanOutInAStreamHasBuckets() {
    IntentPipeline pipeline =
        IntentPipeline.create(
            DataflowJob.streaming()
                .maxWorkers(9)
                .highFanOut("Keep")
                .args(OfflineDataflow.flags("--experiments=use_runner_v2"))
                .build());
    pipeline
        .apply("Ticks", GenerateSequence.from(0))
        .apply("Keep", ParDo.of(new WiringTest.Same()))
        .apply("Next", Filter.equal(1L));

    assertThat(OfflineDataflow.capture(pipeline::run).redistributes())
        .containsExactly("Keep/Redistribute");
    // A second look sees the inserted shuffle as it would see the user's.
    assertThat(Plans.grades(pipeline.plan())).isEmpty();
  }

  @Test
  void stepThatIsNamedAfterALambdaIsAWarningInAnyStream() {
    SerializableFunction<Iterable<Long>, Long> zero = values -> 0L;
    BiFunction<DataflowJob, PTransform<PCollection<Long>, ?>, List<String>> grades =
        (job, total) ->
            Plans.grades(Plans.of(job, pipeline -> numbers(pipeline).apply("Total", total)));

    assertThat(grades.apply(DataflowJob.streaming(), Combine.globally(zero)))
        .containsExactly("WARNING update-name-unstable Total");
    assertThat(grades.apply(DataflowJob.streaming(), Sum.longsGlobally())).isEmpty();
    assertThat(grades.apply(DataflowJob.batch(), Combine.globally(zero))).isEmpty();
    assertThat(
            Plans.rules(
                Plans.of(
                    DataflowJob.streaming(),
                    pipeline -> pairs(pipeline).apply(Combine.perKey(zero)))))
        .containsExactly("update-name-unstable");
  }
}
