package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code @MaxConcurrency} wires, leaves alone and refuses. */
class LimiterTest {
  private static final int CAP = 3;
  private static final String RUNNER_V2 = "--experiments=use_runner_v2";
  private static final Map<String, Gauge> GAUGES = new ConcurrentHashMap<>();

  /** Counts calls at once. The first ones wait for company, so that a peak is no matter of luck. */
  private static final class Gauge {
    final AtomicInteger peak = new AtomicInteger();
    private final AtomicInteger now = new AtomicInteger();
    private final CountDownLatch company;

    Gauge(int expected) {
      this.company = new CountDownLatch(expected);
    }

    void call() throws InterruptedException {
      peak.accumulateAndGet(now.incrementAndGet(), Math::max);
      company.countDown();
      assertThat(company.await(1, TimeUnit.MINUTES)).isTrue();
      Thread.sleep(2);
      now.decrementAndGet();
    }
  }

  static class Measured extends DoFn<Long, Long> {
    private final String gauge;

    Measured(String gauge) {
      this.gauge = gauge;
    }

    @ProcessElement
    public void process(@Element Long n, OutputReceiver<Long> out) throws InterruptedException {
      GAUGES.get(gauge).call();
      out.output(n);
    }
  }

  @MaxConcurrency(CAP)
  static class Capped extends Measured {
    Capped() {
      super("capped");
    }
  }

  @MaxConcurrency(CAP)
  static class CappedComposite extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply("Keep", Filter.greaterThan(-1L))
          .apply("Call", ParDo.of(new Measured("capped")));
    }
  }

  static Stream<Arguments> ways() {
    DataflowJob job = DataflowJob.batch();
    return Stream.of(
        Arguments.of(job, ParDo.of(new Capped())),
        Arguments.of(job, new CappedComposite()),
        Arguments.of(job.maxConcurrency(CAP, "Step"), ParDo.of(new Measured("capped"))),
        Arguments.of(job.maxConcurrency(9, "Step"), ParDo.of(new Capped())));
  }

  @ParameterizedTest
  @MethodSource("ways")
  void peakIsTheCapAndTheRestStaysWide(
      DataflowJob job, PTransform<PCollection<Long>, PCollection<Long>> step) {
    GAUGES.putAll(Map.of("before", new Gauge(8), "capped", new Gauge(CAP), "after", new Gauge(8)));
    Pipeline pipeline =
        IntentPipeline.create(job.highFanOut("Step").args("--targetParallelism=16").build());
    pipeline
        .apply(GenerateSequence.from(0).to(160))
        .apply(Redistribute.arbitrarily())
        .apply("Before", ParDo.of(new Measured("before")))
        .apply("Step", step)
        .apply("After", ParDo.of(new Measured("after")));
    pipeline.run().waitUntilFinish();

    assertThat(GAUGES.get("capped").peak).hasValue(CAP);
    assertThat(GAUGES.get("before").peak).hasValueGreaterThanOrEqualTo(8);
    assertThat(GAUGES.get("after").peak).hasValueGreaterThanOrEqualTo(8);
  }

  private static PCollection<Long> same(String name, PCollection<Long> in) {
    return in.apply(name, ParDo.of(new WiringTest.Same()));
  }

  private static Plan planOfComposite(
      int calls, SerializableFunction<PCollection<Long>, PCollection<Long>> body) {
    return Trial.plan(
        DataflowJob.batch().maxConcurrency(calls, "Step"),
        in -> in.apply("Step", PTransform.compose(body)));
  }

  private static List<String> keys(Plan plan) {
    return Plans.graph(plan, "inserted").stream()
        .filter(entry -> entry.has("keys"))
        .map(entry -> entry.get("step").getAsString() + ": " + entry.get("keys"))
        .toList();
  }

  private static String refusal(Plan plan) {
    assertThat(keys(plan)).isEmpty();
    assertThat(plan.report().errors()).extracting(Finding::rule).containsExactly("max-concurrency");
    return plan.report().errors().get(0).message();
  }

  @Test
  void nothingIsWiredWhereTheMachinesOfTheStageFit() {
    DataflowJob job =
        DataflowJob.batch().maxWorkers(25).minResources(2, 8).maxConcurrency(50, "Step");
    Plan fits = Trial.plan(job, in -> same("Step", in));

    assertThat(keys(fits)).isEmpty();
    assertThat(Plans.graph(fits, "notNeeded").toString()).contains("at most 50 threads");
    assertThat(keys(Trial.plan(job.minRamGb(256), in -> same("Step", in))))
        .containsExactly("Step: 50");
    assertThat(
            keys(Trial.plan(job, in -> same("Step", in.apply(ParDo.of(new WiringTest.OnGpu()))))))
        .containsExactly("Step: 50");
  }

  static class Stable extends DoFn<Long, Long> {
    @RequiresStableInput
    @ProcessElement
    public void process() {}
  }

  @Test
  void stepsThatShuffleAgainAreRefusedUnlessTheJobFits() {
    DataflowJob job = DataflowJob.streaming().maxConcurrency(50, "Step");

    assertThat(refusal(Trial.plan(job, in -> Shape.STATEFUL.apply("Step", in))))
        .contains("has state", "100 workers with 500 threads");
    assertThat(refusal(Trial.plan(job, in -> Shape.SPLITTABLE.apply("Step", in))))
        .contains("splittable");
    assertThat(refusal(Trial.plan(job, in -> in.apply("Step", ParDo.of(new Stable())))))
        .contains("stable input");
    assertThat(refusal(Trial.plan(job, in -> in.apply("Step", Redistribute.arbitrarily()))))
        .contains("only reads, groups or combines");
    assertThat(
            Trial.plan(job.maxWorkers(5).threads(10), in -> Shape.STATEFUL.apply("Step", in))
                .report()
                .errors())
        .isEmpty();
  }

  @Test
  void compositeMayShuffleAfterItsWorkButNotBefore() {
    assertThat(keys(planOfComposite(5, in -> same("Call", in).apply(Redistribute.arbitrarily()))))
        .containsExactly("Step/Call: 5");
    assertThat(
            refusal(
                planOfComposite(
                    5, in -> same("Call", in.apply("Spread", Redistribute.arbitrarily())))))
        .contains("shuffles in \"Step/Spread\", before \"Step/Call\"");
    assertThat(
            refusal(
                planOfComposite(
                    5, in -> same("Call", in.apply("Twice", ParDo.of(new Shape.Twice()))))))
        .contains("redistributed after \"Step/Twice\"");
  }

  @Test
  void branchesOfACompositeShareItsCap() {
    SerializableFunction<PCollection<Long>, PCollection<Long>> two =
        in ->
            PCollectionList.of(same("Left", in))
                .and(same("Right", in))
                .apply(Flatten.pCollections());

    assertThat(keys(planOfComposite(9, two))).containsExactly("Step/Left: 4", "Step/Right: 4");
    assertThat(refusal(planOfComposite(1, two))).contains("2 of its parts");
    assertThat(
            keys(
                planOfComposite(
                    10, in -> same("First", in).apply("Inner", ParDo.of(new Capped())))))
        .containsExactlyInAnyOrder("Step/First: 5", "Step/Inner: 3");
  }

  @Test
  void streamIsRefusedWhereStateReliesOnItsOrder() {
    Function<UnaryOperator<PCollection<Long>>, Plan> planAfter =
        before ->
            Trial.plan(
                DataflowJob.streaming().maxConcurrency(5, "Step"),
                in ->
                    Shape.keyed(
                            "Remember",
                            same(
                                "Step",
                                before.apply(in.getPipeline().apply(GenerateSequence.from(0)))))
                        .apply("Remember", ParDo.of(new WiringTest.Remember()))
                        .getPipeline()
                        .apply(Create.of(1L)));

    assertThat(refusal(planAfter.apply(in -> in))).contains("order", "\"Remember\"");
    assertThat(keys(planAfter.apply(in -> in.apply(Redistribute.arbitrarily()))))
        .containsExactly("Step: 5");
  }

  @ParameterizedTest
  @EnumSource(names = {"PAR_DO", "OUTPUT_TAGS", "MAP", "COMPOSITE"})
  void unpackingHasTheStepsHintsAndPackingHasNone(Shape shape) {
    Submission sent =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch().maxConcurrency(5, "Step"),
            in -> shape.apply("Step", in));
    String lanes =
        sent.names().stream().filter(name -> name.endsWith("/Lanes")).findFirst().orElseThrow();

    assertThat(sent.hintsOf(lanes + "/Unpack"))
        .isEqualTo(sent.hintsOf("Step"))
        .containsExactly(Map.of("min_ram_bytes", "32000000000"));
    assertThat(sent.hintsOf(lanes + "/Pack")).containsExactly(Map.of());
  }

  @Test
  void unpackingHasTheHintsThatAreSetByHand() {
    ResourceHints hints = ResourceHints.create().withCPUCount(4);
    TupleTag<Long> main = Shape.EvenAndOdd.EVEN;
    Submission sent =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.batch().maxConcurrency(5, "One", "Many").args(RUNNER_V2),
            in ->
                in.apply("One", ParDo.of(new WiringTest.Same()).setResourceHints(hints))
                    .apply(
                        "Many",
                        ParDo.of(new WiringTest.Same())
                            .withOutputTags(main, TupleTagList.empty())
                            .setResourceHints(hints))
                    .get(main));

    assertThat(List.of("One/Lanes/Unpack", "Many/Lanes/Unpack"))
        .map(sent::hintsOf)
        .containsOnly(Set.of(Map.of("cpu_count", "4")));
  }

  @Test
  void planShowsTheCostAndWhatElseRunsNarrow() {
    DataflowJob job = DataflowJob.batch().maxConcurrency(5, "Step");
    Plan plan = Trial.plan(job, in -> same("Step", in));

    assertThat(plan.toString())
        .containsIgnoringWhitespaces(
            "Grouping into 5 keys before \"Step\"",
            "one more shuffle",
            "just as narrow: \"Record\"",
            "inserted grouping from 1");
    assertThat(Plans.graph(plan, "inserted").get(0).get("narrows")).hasToString("[\"Record\"]");
    assertThat(Trial.plan(job.highFanOut("Step"), in -> same("Step", in)).toString())
        .doesNotContain("narrow");
  }

  @Test
  void groupingIsNoAggregationAndIsWiredOnce() {
    DataflowJob job =
        DataflowJob.streaming(StreamingMode.AT_LEAST_ONCE)
            .allow("beam-deprecated")
            .maxWorkers(9)
            .maxConcurrency(5, "Step");
    IntentPipeline pipeline =
        IntentPipeline.create(job.args(OfflineDataflow.flags(RUNNER_V2)).build());
    same("Step", pipeline.apply("Ticks", GenerateSequence.from(0)));
    Set<String> first = OfflineDataflow.capture(pipeline::run).names();

    assertThat(pipeline.plan().report().findings()).isEmpty();
    assertThat(OfflineDataflow.capture(pipeline::run).names())
        .isEqualTo(first)
        .contains("Step/Lanes/Group");
  }

  @Test
  void limitOnThePipelineHasToNameAStep() {
    assertThat(DataflowJob.batch().maxConcurrency(5).check().errors())
        .extracting(Finding::rule)
        .containsExactly("intent-empty");
    assertThat(
            Plans.rules(
                Trial.plan(DataflowJob.batch().maxConcurrency(5, "Stpe"), in -> same("Step", in))))
        .contains("step-unknown");
  }

  @Test
  void stateOnAnotherBranchIsNoObstacle() {
    assertThat(
            keys(
                Plans.of(
                    DataflowJob.streaming().maxConcurrency(5, "Step"),
                    pipeline -> {
                      PCollection<KV<Long, Long>> pairs =
                          Shape.keyed("Pairs", pipeline.apply(GenerateSequence.from(0)));
                      pairs.apply("Step", Values.create());
                      pairs.apply(ParDo.of(new WiringTest.Remember()));
                    })))
        .hasSize(1);
  }

  @Test
  void messagesFromPubsubHaveNoOrderToLose() {
    assertThat(
            keys(
                Plans.of(
                    DataflowJob.streaming().maxConcurrency(5, "Step"),
                    pipeline ->
                        pipeline
                            .apply(
                                PubsubIO.readStrings()
                                    .fromSubscription("projects/my-project/subscriptions/orders"))
                            .apply("Step", WithKeys.of(1))
                            .apply(GroupIntoBatches.ofSize(9)))))
        .hasSize(1);
  }

  @Test
  void partWithOtherHintsGetsLanesOfItsOwn() {
    assertThat(
            keys(
                planOfComposite(
                    10, in -> same("First", in).apply("Large", ParDo.of(new WiringTest.OnGpu())))))
        .containsExactly("Step/First: 5", "Step/Large: 5");
  }

  @Test
  void hintIsOnlyTheLeastThatAWorkerHas() {
    DataflowJob job = DataflowJob.batch().maxWorkers(10).maxConcurrency(30, "Step");

    assertThat(List.of(job.minCpu(3), job.prime().minCpu(2)))
        .allSatisfy(
            larger ->
                assertThat(keys(Trial.plan(larger, in -> same("Step", in))))
                    .containsExactly("Step: 30"));
    assertThat(keys(Trial.plan(job.minCpu(3).threads(3), in -> same("Step", in)))).isEmpty();
  }

  @Test
  void sinkThatShufflesPointsToItsOwnSetting() {
    assertThat(
            Plans.of(
                    DataflowJob.batch().maxConcurrency(5, "Step"),
                    pipeline ->
                        pipeline
                            .apply(Create.of("a"))
                            .apply(
                                "Step", TextIO.write().to("gs://my-bucket/out").withNumShards(2)))
                .report()
                .errors())
        .singleElement()
        .asString()
        .contains("because it shuffles before it does its work", "the connector's own setting");
  }

  @Test
  void flattenHidesNeitherRevisedResultsNorNarrowSteps() {
    Plan plan =
        Plans.of(
            DataflowJob.streaming().maxConcurrency(5, "Step"),
            pipeline -> {
              PCollection<Long> ticks = pipeline.apply(GenerateSequence.from(0));
              PCollection<Long> revised =
                  Shape.keyed("Pairs", ticks)
                      .apply(ParDo.of(new StartPropertiesTest.Remembering()));
              PCollection<Long> called =
                  same(
                      "Step", PCollectionList.of(revised).and(ticks).apply(Flatten.pCollections()));
              same("Later", PCollectionList.of(called).and(ticks).apply(Flatten.pCollections()));
            });

    assertThat(Plans.rules(plan)).contains("max-concurrency-reorders");
    assertThat(Plans.graph(plan, "inserted").get(0).get("narrows")).hasToString("[\"Later\"]");
  }
}
