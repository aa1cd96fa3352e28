package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.InvalidJobException;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** A wired stream emits exactly the panes of the unwired one, or is refused. */
class PanesPropertiesTest {
  private static final Duration TEN_SECONDS = Duration.standardSeconds(10);
  private static final Queue<String> PANES = new ConcurrentLinkedQueue<>();

  enum Windows {
    FIXED,
    SLIDING,
    SESSIONS,
    GLOBAL
  }

  enum Firing {
    DEFAULT,
    ON_TIME,
    EARLY,
    LATE,
    COUNT,
    PROCESSING_TIME
  }

  enum Wiring {
    HOT_KEYS,
    FAN_OUT,
    LIMIT;

    DataflowJob of(DataflowJob job) {
      return switch (this) {
        case HOT_KEYS -> job.hotKeys(4, "Total");
        case FAN_OUT -> job.highFanOut("Before", "After");
        case LIMIT -> job.maxConcurrency(2, "Before", "After");
      };
    }
  }

  record Strategy(
      Windows windows,
      Firing firing,
      boolean accumulating,
      int lateness,
      TimestampCombiner stamps) {
    Window<KV<Long, Long>> window() {
      WindowFn<Object, ?> fn =
          switch (windows) {
            case FIXED -> FixedWindows.of(TEN_SECONDS);
            case SLIDING -> SlidingWindows.of(TEN_SECONDS).every(Duration.standardSeconds(5));
            case SESSIONS -> Sessions.withGapDuration(Duration.standardSeconds(4));
            case GLOBAL -> new GlobalWindows();
          };
      Trigger trigger =
          switch (firing) {
            case DEFAULT -> DefaultTrigger.of();
            case ON_TIME -> AfterWatermark.pastEndOfWindow();
            case EARLY ->
                AfterWatermark.pastEndOfWindow()
                    .withEarlyFirings(AfterPane.elementCountAtLeast(2))
                    .withLateFirings(AfterPane.elementCountAtLeast(1));
            case LATE ->
                AfterWatermark.pastEndOfWindow().withLateFirings(AfterPane.elementCountAtLeast(2));
            case COUNT -> Repeatedly.forever(AfterPane.elementCountAtLeast(3));
            case PROCESSING_TIME ->
                Repeatedly.forever(
                    AfterProcessingTime.pastFirstElementInPane()
                        .plusDelayOf(Duration.standardSeconds(5)));
          };
      Window<KV<Long, Long>> window =
          Window.<KV<Long, Long>>into(fn)
              .triggering(trigger)
              .withAllowedLateness(Duration.standardSeconds(lateness))
              .withTimestampCombiner(stamps);
      return accumulating ? window.accumulatingFiredPanes() : window.discardingFiredPanes();
    }

    /**
     * Beam refuses to group an endless window that never fires, or with a trigger that drops data.
     */
    boolean isAllowed() {
      return !(windows == Windows.GLOBAL && firing == Firing.DEFAULT)
          && !(firing == Firing.ON_TIME && lateness > 0);
    }

    boolean firesOnce() {
      return windows != Windows.SESSIONS
          && (firing == Firing.DEFAULT || firing == Firing.ON_TIME)
          && lateness == 0
          && stamps == TimestampCombiner.END_OF_WINDOW;
    }
  }

  @Provide
  Arbitrary<Strategy> strategies() {
    return Combinators.combine(
            Arbitraries.of(Windows.class),
            Arbitraries.oneOf(
                Arbitraries.of(Firing.DEFAULT, Firing.ON_TIME), Arbitraries.of(Firing.class)),
            Arbitraries.of(true, false),
            Arbitraries.of(0, 0, 20),
            Arbitraries.oneOf(
                Arbitraries.just(TimestampCombiner.END_OF_WINDOW),
                Arbitraries.of(TimestampCombiner.class)))
        .as(Strategy::new)
        .filter(Strategy::isAllowed);
  }

  /** Elements one at a time, some of them behind the watermark, and some behind their window. */
  private static TestStream<Long> events(long seed) {
    Random random = new Random(seed);
    TestStream.Builder<Long> events = TestStream.create(VarLongCoder.of());
    int watermark = 20;
    for (int i = 0; i < 12; i++) {
      events =
          events.addElements(
              TimestampedValue.of(
                  1L << i, Instant.ofEpochSecond(watermark + random.nextInt(20) - 12)));
      if (random.nextInt(3) == 0) {
        watermark += 1 + random.nextInt(8);
        events =
            events
                .advanceWatermarkTo(Instant.ofEpochSecond(watermark))
                .advanceProcessingTime(Duration.standardSeconds(3));
      }
    }
    return events.advanceWatermarkToInfinity();
  }

  static class RecordPanes extends DoFn<KV<Long, Long>, Void> {
    @ProcessElement
    public void process(ProcessContext context, BoundedWindow window) {
      PANES.add(
          context.element()
              + " at "
              + context.timestamp()
              + " in "
              + window
              + " "
              + context.pane());
    }
  }

  private static List<String> panes(Pipeline pipeline, Strategy strategy, long seed) {
    PANES.clear();
    pipeline
        .apply(events(seed))
        .apply(WithKeys.of((Long n) -> n % 3).withKeyType(TypeDescriptors.longs()))
        .apply(strategy.window())
        .apply("Before", Filter.by(pair -> true))
        .apply("Between", Filter.by(pair -> true))
        .apply("Total", Sum.longsPerKey())
        .apply("After", Filter.by(pair -> true))
        .apply(ParDo.of(new RecordPanes()));
    pipeline.run().waitUntilFinish();
    return PANES.stream().sorted().toList();
  }

  @Property(seed = "8", tries = 90)
  void wiredStreamEmitsTheSamePanesOrIsRefused(
      @ForAll("strategies") Strategy strategy, @ForAll Wiring wiring, @ForAll long seed) {
    DataflowJob job = DataflowJob.create().args("--targetParallelism=2");
    Pipeline wired = IntentPipeline.create(wiring.of(job).build());

    if (wiring == Wiring.HOT_KEYS && !strategy.firesOnce()) {
      assertThatThrownBy(() -> panes(wired, strategy, seed))
          .isInstanceOf(InvalidJobException.class)
          .hasMessageContaining("cannot be applied");
    } else {
      assertThat(panes(wired, strategy, seed))
          .isNotEmpty()
          .isEqualTo(panes(Pipeline.create(job.build()), strategy, seed));
    }
  }
}
