package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.LoopbackGoogle;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.StructuredCoder;
import org.apache.beam.sdk.extensions.gcp.storage.NoopPathValidator;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunTest {
  @TempDir Path folder;

  private static final AtomicInteger PROCESSED = new AtomicInteger();

  static class Count extends DoFn<Integer, Integer> {
    @ProcessElement
    public void process() {
      PROCESSED.incrementAndGet();
    }
  }

  @BeforeEach
  void reset() {
    PROCESSED.set(0);
  }

  private static <P extends Pipeline> P counting(P pipeline) {
    pipeline.apply("One", Create.of(1)).apply("Count", ParDo.of(new Count()));
    return pipeline;
  }

  private static Pipeline pipeline(String... flags) {
    return counting(IntentPipeline.create(DataflowJob.batch().args(flags).build()));
  }

  @Test
  void nothingIsSubmittedPrintedOrExecutedAfterRun() throws IOException {
    List<String> afterwards = new ArrayList<>();
    AtomicReference<Plan> plan = new AtomicReference<>();
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      String[] flags =
          google.flags("--workerZone=us-central1-b", "--explain=" + folder.resolve("plan.json"));
      String printed =
          Console.of(
              () ->
                  plan.set(
                      DryRun.of(
                          () -> {
                            try {
                              pipeline(flags).run();
                              afterwards.add("returned");
                            } catch (RuntimeException e) {
                              afterwards.add("caught");
                            }
                          })));

      assertThat(printed).isEmpty();
      assertThat(google.requests()).isEmpty();
    }
    assertThat(afterwards).isEmpty();
    assertThat(folder).isEmptyDirectory();
    assertThat(Plans.rules(plan.get()))
        .filteredOn(rule -> !rule.equals("beam-deprecated"))
        .containsExactly("zone-pinned");
    assertThat(Plans.graph(plan.get(), "steps"))
        .map(step -> step.get("name").getAsString())
        .containsExactly("One", "Count");
  }

  @Test
  void planIsThatOfTheRealLaunch() {
    String[] flags = OfflineDataflow.flags("--maxNumWorkers=3");

    assertThat(DryRun.of(() -> pipeline(flags).run()).toJson())
        .isEqualTo(((IntentPipeline) pipeline(flags)).plan().toJson());
    assertThat(DryRun.of(() -> pipeline("--runner=DataflowRunner").run()).toJson())
        .doesNotContain("pathValidatorClass");
  }

  @Test
  void mainThatSwallowsEverythingStillRunsNothing() {
    Plan plan =
        DryRun.of(
            () -> {
              for (String zone : List.of("us-east1-b", "us-west1-b")) {
                assertThat(catchThrowable(pipeline("--workerZone=" + zone)::run)).isNotNull();
              }
            });

    assertThat(plan.toJson()).contains("us-east1-b").doesNotContain("us-west1-b");
    assertThat(PROCESSED).hasValue(0);
  }

  @Test
  void mainThatThrowsAnotherErrorInsteadHasItsPlan() {
    assertThat(
            DryRun.of(() -> assertThatCode(pipeline()::run).doesNotThrowAnyException())
                .report()
                .findings())
        .isEmpty();
  }

  @Test
  void errorsAtBuildAreAPlanHoweverMainHandlesThem() {
    DataflowJob invalid = DataflowJob.batch().costOptimized().prime();
    List<DryRun.Launch> mains =
        List.of(
            () -> IntentPipeline.create(invalid.build()).run(),
            () ->
                assertThat(catchThrowable(invalid::build)).isInstanceOf(InvalidJobException.class),
            () -> {
              throw new IOException(catchThrowable(invalid::build));
            });

    for (DryRun.Launch main : mains) {
      Plan plan = DryRun.of(main);
      assertThat(plan.report().errors()).extracting(Finding::rule).containsExactly("flexrs-prime");
      assertThat(plan.toJson()).contains("--flexRSGoal=COST_OPTIMIZED");
    }
  }

  @Test
  void mainThatRecoversFromARefusalHasThePlanOfWhatItRuns() {
    Plan plan =
        DryRun.of(
            () -> {
              assertThatThrownBy(DataflowJob.batch().costOptimized().prime()::build)
                  .isInstanceOf(InvalidJobException.class);
              pipeline().run();
            });

    assertThat(plan.report().findings()).isEmpty();
  }

  @Test
  void errorsInTheGraphAreAPlan() {
    Plan plan =
        DryRun.of(
            () ->
                counting(IntentPipeline.create(DataflowJob.batch().highFanOut("Cuont").build()))
                    .run());

    assertThat(plan.report().errors()).extracting(Finding::rule).containsExactly("step-unknown");
  }

  @Test
  void mainThatReachesNoIntentPipelineIsAnError() {
    IOException missing = new IOException("No such file");

    assertThatIllegalStateException()
        .isThrownBy(() -> DryRun.of(DryRunTest::pipeline))
        .withMessageContaining("without calling run() on an IntentPipeline");
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                DryRun.of(
                    () -> {
                      throw missing;
                    }))
        .withMessageContaining("IOException")
        .withCause(missing);
  }

  @Test
  void plainPipelineWithABuildersOptionsRunsNowhere() throws IOException {
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      DataflowJob onDataflow = DataflowJob.batch().args(google.flags());
      PipelineOptions builtBefore =
          onDataflow.args("--pathValidatorClass=" + NoopPathValidator.class.getName()).build();
      List<Supplier<PipelineOptions>> sources =
          List.of(
              onDataflow::build,
              DataflowJob.batch()::build,
              () -> builtBefore,
              // With no location, the runner would ask for credentials to make a bucket.
              DataflowJob.batch()
                      .onDataflow()
                      .project("my-project")
                      .region("us-central1")
                      .args(
                          "--credentialFactoryClass="
                              + IntentPipelineTest.NoCredentials.class.getName())
                  ::build);

      for (Supplier<PipelineOptions> options : sources) {
        assertThatIllegalStateException()
            .isThrownBy(() -> DryRun.of(() -> counting(Pipeline.create(options.get())).run()))
            .withMessageContaining("met a plain Pipeline");
      }
      assertThat(google.requests()).isEmpty();
      assertThat(PROCESSED).hasValue(0);
    }
  }

  @Test
  void dryRunsOnSeveralThreadsDoNotMixWithEachOtherOrWithARealRun() throws Exception {
    int dryRuns = 4;
    CyclicBarrier allInside = new CyclicBarrier(dryRuns + 1);
    CountDownLatch realRunOver = new CountDownLatch(1);
    ExecutorService threads = Executors.newFixedThreadPool(dryRuns);
    List<Future<Plan>> plans = new ArrayList<>();
    for (int i = 0; i < dryRuns; i++) {
      String name = "--jobName=job-" + i;
      plans.add(
          threads.submit(
              () ->
                  DryRun.of(
                      () -> {
                        Pipeline pipeline = pipeline(name);
                        allInside.await();
                        realRunOver.await();
                        pipeline.run();
                      })));
    }
    try {
      allInside.await(1, TimeUnit.MINUTES);
      assertThat(pipeline().run().waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
    } finally {
      realRunOver.countDown();
      threads.shutdown();
    }

    for (int i = 0; i < dryRuns; i++) {
      assertThat(plans.get(i).get().toJson()).containsOnlyOnce("--jobName=").contains("job-" + i);
    }
    assertThat(PROCESSED).hasValue(1);
  }

  @Test
  void mainMayLaunchOnAnotherThread() throws Exception {
    ExecutorService older = Executors.newSingleThreadExecutor();
    older.submit(() -> {}).get();
    List<DryRun.Launch> mains =
        List.of(
            () -> {
              FutureTask<?> launch = new FutureTask<>(() -> pipeline().run());
              new Thread(launch).start();
              launch.get();
            },
            () -> {
              ExecutorService own = Executors.newWorkStealingPool(1);
              CountDownLatch started = new CountDownLatch(1);
              Future<?> launch =
                  own.submit(
                      () -> {
                        started.countDown();
                        return pipeline().run();
                      });
              own.shutdown();
              started.await();
              launch.get();
            },
            () -> older.submit((Callable<?>) pipeline()::run).get(),
            () -> {
              PipelineOptions options = DataflowJob.batch().build();
              older.submit(() -> counting(IntentPipeline.create(options)).run()).get();
            });

    try {
      for (DryRun.Launch main : mains) {
        assertThat(Plans.graph(DryRun.of(main), "steps")).hasSize(2);
      }
    } finally {
      older.shutdown();
    }
    assertThat(PROCESSED).hasValue(0);
  }

  @Test
  void threadThatOutlivesTheDryRunLaunchesNothing() {
    CountDownLatch over = new CountDownLatch(1);
    FutureTask<?> late =
        new FutureTask<>(
            () -> {
              over.await();
              return pipeline().run();
            });

    assertThatIllegalStateException().isThrownBy(() -> DryRun.of(() -> new Thread(late).start()));
    over.countDown();

    assertThatThrownBy(late::get).hasMessageContaining("a DryRun that has ended");
    assertThat(PROCESSED).hasValue(0);
  }

  @Test
  void threadRunsForRealAfterwards() {
    Pipeline madeBefore = pipeline();
    assertThat(DryRun.of(madeBefore::run).report().findings()).isEmpty();

    madeBefore.run().waitUntilFinish();

    assertThat(PROCESSED).hasValue(1);
  }

  @Test
  void launchesOfAParallelStreamRunNothing() {
    Throwable thrown =
        catchThrowable(
            () ->
                assertThat(
                        DryRun.of(
                                () ->
                                    IntStream.range(0, 12)
                                        .parallel()
                                        .forEach(i -> pipeline().run()))
                            .report()
                            .errors())
                    .isEmpty());
    ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES);

    // Which it is depends on whether the dry run's own thread gets to a launch.
    assertThat(thrown == null || thrown instanceof IllegalStateException).isTrue();
    assertThat(PROCESSED).hasValue(0);
  }

  @Test
  void commonPoolLaunchesNothingDuringADryRunAndAsUsualAfterIt() throws Exception {
    Callable<PipelineResult> onThePool =
        () -> {
          FutureTask<PipelineResult> launch = new FutureTask<>(() -> pipeline().run());
          ForkJoinPool.commonPool().execute(launch);
          return launch.get();
        };

    assertThatIllegalStateException()
        .isThrownBy(() -> DryRun.of(onThePool::call))
        .withStackTraceContaining("common fork-join pool");
    assertThat(PROCESSED).hasValue(0);
    assertThat(onThePool.call().waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
  }

  static class PartlessCoder extends StructuredCoder<Integer> {
    @Override
    public void encode(Integer value, OutputStream out) {}

    @Override
    public Integer decode(InputStream in) {
      return 0;
    }

    @Override
    public void verifyDeterministic() {}

    @Override
    public List<? extends Coder<?>> getCoderArguments() {
      throw new UnsupportedOperationException("no parts");
    }
  }

  @Test
  void graphThatCannotBeReadStopsMainToo() {
    List<String> afterwards = new ArrayList<>();
    DryRun.Launch main =
        () -> {
          Pipeline pipeline = IntentPipeline.create(DataflowJob.batch().build());
          pipeline.apply(Create.of(1)).apply(Filter.equal(1)).setCoder(new PartlessCoder());
          try {
            pipeline.run();
          } catch (RuntimeException e) {
            afterwards.add("caught");
          }
        };

    assertThatIllegalStateException()
        .isThrownBy(() -> DryRun.of(main))
        .withMessageContaining("reached run()")
        .withStackTraceContaining("no parts");
    assertThat(afterwards).isEmpty();
  }
}
