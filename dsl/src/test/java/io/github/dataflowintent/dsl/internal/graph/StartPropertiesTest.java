package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import java.util.EnumSet;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Deduplicate;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.joda.time.Duration;

/** A plan has an error exactly when the real {@code DataflowRunner} would refuse the job. */
class StartPropertiesTest {
  private static final Duration MINUTE = Duration.standardMinutes(1);

  /**
   * Steps that take numbers and give numbers. Some are refused always, and some by one runner or
   * mode.
   */
  enum Piece {
    PLAIN,
    FAN_OUT,
    SESSIONS,
    FIXED_WINDOWS,
    SUM,
    STATE,
    TIMERS,
    SORTED,
    FINALIZER,
    STATE_AND_FINALIZER,
    SPLITTABLE,
    BATCHES,
    SHARDED_BATCHES,
    DEDUPLICATE,
    FILES,
    PUBSUB,
    ORDERED_PUBSUB,
    HOLDS_A_CLIENT,
    CAPTURING_FORMAT,
    INNER_MAIN_TAG,
    INNER_OTHER_TAG,
    BAD_DISPLAY,
    EMPTY_SINK,
    OPEN_HANDLER
  }

  static class Timed extends DoFn<KV<Long, Long>, Long> {
    @TimerId("later")
    final TimerSpec later = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    @ProcessElement
    public void process() {}

    @OnTimer("later")
    public void onTimer() {}
  }

  static class Sorted extends DoFn<KV<Long, Long>, Long> {
    @RequiresTimeSortedInput
    @ProcessElement
    public void process() {}
  }

  static class Finalizing extends DoFn<KV<Long, Long>, Long> {
    @ProcessElement
    public void process(BundleFinalizer finalizer) {}
  }

  static class FinalizingWithState extends Finalizing {
    @StateId("last")
    final StateSpec<ValueState<Long>> last = StateSpecs.value();
  }

  static class Remembering extends DoFn<KV<Long, Long>, Long> {
    @StateId("last")
    final StateSpec<ValueState<Long>> last = StateSpecs.value();

    @ProcessElement
    public void process() {}
  }

  static class HoldsAClient extends WiringTest.Same {
    final Object client = new Object();
  }

  static class BadDisplay extends WiringTest.Same {
    @Override
    public void populateDisplayData(DisplayData.Builder shown) {
      shown.add(DisplayData.item("twice", 1)).add(DisplayData.item("twice", 2));
    }
  }

  static class EmptySink extends PTransform<PCollection<Long>, PDone> {
    @Override
    public PDone expand(PCollection<Long> in) {
      return PDone.in(in.getPipeline());
    }
  }

  private TupleTag<Long> innerTag() {
    return new TupleTag<>("inner") {
      @Override
      public String toString() {
        return "a tag of " + StartPropertiesTest.this;
      }
    };
  }

  private PCollection<Long> apply(Piece piece, String name, PCollection<Long> in) {
    return switch (piece) {
      case PLAIN -> in.apply(name, ParDo.of(new WiringTest.Same()));
      case FAN_OUT -> in.apply(name, ParDo.of(new Shape.Twice()));
      case SESSIONS -> in.apply(name, Window.into(Sessions.withGapDuration(MINUTE)));
      case FIXED_WINDOWS -> in.apply(name, Window.into(FixedWindows.of(MINUTE)));
      case SUM ->
          Shape.keyed(name, in)
              .apply(name, Sum.longsPerKey())
              .apply(name + " sums", Values.create());
      case STATE -> Shape.keyed(name, in).apply(name, ParDo.of(new Remembering()));
      case TIMERS -> Shape.keyed(name, in).apply(name, ParDo.of(new Timed()));
      case SORTED -> Shape.keyed(name, in).apply(name, ParDo.of(new Sorted()));
      case FINALIZER -> Shape.keyed(name, in).apply(name, ParDo.of(new Finalizing()));
      case STATE_AND_FINALIZER ->
          Shape.keyed(name, in).apply(name, ParDo.of(new FinalizingWithState()));
      case SPLITTABLE -> Shape.SPLITTABLE.apply(name, in);
      case DEDUPLICATE -> in.apply(name, Deduplicate.values());
      case HOLDS_A_CLIENT -> in.apply(name, ParDo.of(new HoldsAClient()));
      case BAD_DISPLAY -> in.apply(name, ParDo.of(new BadDisplay()));
      default -> {
        branchOff(piece, name, in);
        yield in;
      }
    };
  }

  @SuppressWarnings("deprecation") // People still write withFormatFunction.
  private void branchOff(Piece piece, String name, PCollection<Long> in) {
    Object client = new Object();
    TextIO.TypedWrite<Long, ?> files =
        TextIO.<Long>writeCustomType()
            .to("gs://my-bucket/" + name)
            .withWindowedWrites()
            .withNumShards(2);
    PubsubIO.Write<String> publish =
        PubsubIO.writeStrings().to("projects/my-project/topics/numbers");
    switch (piece) {
      case BATCHES -> Shape.keyed(name, in).apply(name, GroupIntoBatches.ofSize(9));
      case SHARDED_BATCHES ->
          Shape.keyed(name, in)
              .apply(name, GroupIntoBatches.<Long, Long>ofSize(9).withShardedKey());
      case FILES -> in.apply(name, files.withFormatFunction(n -> "#" + n));
      case CAPTURING_FORMAT -> in.apply(name, files.withFormatFunction(n -> client + "#" + n));
      case PUBSUB -> in.apply(name + " text", ToString.elements()).apply(name, publish);
      case ORDERED_PUBSUB ->
          in.apply(name + " text", ToString.elements()).apply(name, publish.withOrderingKey());
      case INNER_MAIN_TAG ->
          in.apply(
              name,
              ParDo.of(new WiringTest.Same()).withOutputTags(innerTag(), TupleTagList.empty()));
      case INNER_OTHER_TAG ->
          in.apply(
              name,
              ParDo.of(new WiringTest.Same())
                  .withOutputTags(Shape.EvenAndOdd.EVEN, TupleTagList.of(innerTag())));
      case EMPTY_SINK -> in.apply(name, new EmptySink());
      default ->
          in.apply(
              name,
              files
                  .withFormatFunction(n -> "#" + n)
                  .withBadRecordErrorHandler(
                      in.getPipeline().registerBadRecordErrorHandler(Count.globally())));
    }
  }

  /** A job's mode and runner. */
  enum Launch {
    BATCH_V1,
    BATCH_V2,
    STREAM_V1,
    STREAM_V2;

    boolean streams() {
      return name().startsWith("STREAM");
    }

    String[] flags() {
      return OfflineDataflow.flags(
          "--streaming=" + streams(),
          "--enableStreamingEngine=" + streams(),
          "--experiments=" + (name().endsWith("V2") ? "use_runner_v2" : "disable_runner_v2"));
    }
  }

  private <P extends Pipeline> P build(P pipeline, Launch launch, List<Piece> pieces) {
    PCollection<Long> numbers =
        pipeline
            .apply(
                "Numbers",
                launch.streams() ? GenerateSequence.from(0) : GenerateSequence.from(0).to(9))
            .apply("Minutes", Window.into(FixedWindows.of(MINUTE)));
    for (int i = 0; i < pieces.size(); i++) {
      numbers = apply(pieces.get(i), "Step" + i, numbers);
    }
    return pipeline;
  }

  private void assertPlanAgreesWithTheRunner(Launch launch, List<Piece> pieces) {
    // Intent that cannot be wired is refused for reasons of our own.
    DataflowJob job =
        DataflowJob.create()
            .allow("wiring-needs-runner-v2")
            .allow("fan-out-before-state")
            .args(launch.flags());
    IntentPipeline pipeline = build(IntentPipeline.create(job.build()), launch, pieces);
    List<Finding> errors = pipeline.plan().report().errors();

    if (errors.isEmpty()) {
      assertThat(OfflineDataflow.capture(pipeline::run).sends("Numbers")).isTrue();
    } else {
      Pipeline plain =
          build(
              Pipeline.create(PipelineOptionsFactory.fromArgs(launch.flags()).create()),
              launch,
              pieces);
      assertThat(errors)
          .allMatch(
              error ->
                  error.step() != null
                      && error.step().matches("Step\\d")
                      && error.message().contains(error.step()));
      assertThatRuntimeException()
          .as("%s", errors)
          .isThrownBy(() -> OfflineDataflow.capture(plain::run));
    }
  }

  @Property(generation = GenerationMode.EXHAUSTIVE)
  void eachStepAfterSessions(@ForAll Launch launch, @ForAll Piece piece) {
    assertPlanAgreesWithTheRunner(launch, List.of(Piece.SESSIONS, piece));
  }

  @Provide
  Arbitrary<List<Piece>> graphs() {
    Piece[] soundSomewhere = EnumSet.range(Piece.PLAIN, Piece.ORDERED_PUBSUB).toArray(Piece[]::new);
    return Arbitraries.frequencyOf(
            Tuple.of(9, Arbitraries.of(soundSomewhere)), Tuple.of(1, Arbitraries.of(Piece.class)))
        .list()
        .ofMinSize(1)
        .ofMaxSize(5);
  }

  @Property(seed = "12", tries = 50)
  void randomGraph(@ForAll Launch launch, @ForAll("graphs") List<Piece> pieces) {
    assertPlanAgreesWithTheRunner(launch, pieces);
  }
}
