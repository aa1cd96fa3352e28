package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.wiring.Rewrite;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.ValueInSingleWindow;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.joda.time.Duration;

/**
 * Hands its input on unchanged, from behind a grouping with so many keys. A runner gives each key
 * to one thread, and so also the steps that it fuses to the grouping.
 *
 * <p>All elements share one window, so that a key is one unit of work. Nothing here has state,
 * which would drop late elements and refuse sessions.
 */
final class Lanes<T> extends PTransform<PCollection<T>, PCollection<T>> {
  private final int keys;
  private final transient ResourceHints stepsHints;

  /** Takes the hints of the step that follows, which is fused only to parts with the same. */
  Lanes(int keys, ResourceHints stepsHints) {
    this.keys = keys;
    this.stepsHints = stepsHints;
  }

  @Override
  public PCollection<T> expand(PCollection<T> input) {
    WindowingStrategy<?, ?> windows = groupingWindows(input);
    PCollection<T> output =
        input
            .apply("Pack", ParDo.of(new Pack<T>(keys)))
            .setCoder(groupingCoder(input))
            .apply(
                "One window",
                Window.<KV<Integer, ValueInSingleWindow<T>>>into(new GlobalWindows())
                    .triggering(windows.getTrigger())
                    .discardingFiredPanes()
                    .withAllowedLateness(Duration.ZERO, Window.ClosingBehavior.FIRE_IF_NON_EMPTY)
                    .withOnTimeBehavior(Window.OnTimeBehavior.FIRE_IF_NON_EMPTY)
                    .withTimestampCombiner(windows.getTimestampCombiner()))
            .apply(Rewrite.Limit.GROUPING, GroupByKey.create())
            .apply("Unpack", ParDo.of(new Unpack<T>()).setResourceHints(stepsHints))
            .setCoder(input.getCoder())
            .setWindowingStrategyInternal(input.getWindowingStrategy());
    TypeDescriptor<T> type = input.getTypeDescriptor();
    return type == null ? output : output.setTypeDescriptor(type);
  }

  static <T> Coder<KV<Integer, ValueInSingleWindow<T>>> groupingCoder(PCollection<T> input) {
    return KvCoder.of(
        VarIntCoder.of(),
        ValueInSingleWindow.Coder.of(
            input.getCoder(), input.getWindowingStrategy().getWindowFn().windowCoder()));
  }

  /** A stream's elements go on at once, and hold the watermark until they have. */
  static WindowingStrategy<?, ?> groupingWindows(PCollection<?> input) {
    return WindowingStrategy.globalDefault()
        .withTrigger(
            input.isBounded() == PCollection.IsBounded.BOUNDED
                ? DefaultTrigger.of()
                : Repeatedly.forever(AfterPane.elementCountAtLeast(1)))
        .withTimestampCombiner(TimestampCombiner.EARLIEST);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("keys", keys).withLabel("Most calls at once"));
  }

  static final class Pack<T> extends DoFn<T, KV<Integer, ValueInSingleWindow<T>>> {
    private static final long serialVersionUID = 1L;

    private final int keys;
    private transient int next;

    Pack(int keys) {
      this.keys = keys;
    }

    /** Threads that each see only a few elements must not all start at the same key. */
    @Setup
    public void setUp() {
      next = ThreadLocalRandom.current().nextInt(keys);
    }

    @ProcessElement
    public void process(ProcessContext context, BoundedWindow window) {
      next = (next + 1) % keys;
      context.output(
          KV.of(
              next,
              ValueInSingleWindow.of(
                  context.element(), context.timestamp(), window, context.pane())));
    }
  }

  static final class Unpack<T> extends DoFn<KV<Integer, Iterable<ValueInSingleWindow<T>>>, T> {
    private static final long serialVersionUID = 1L;

    /** A late element cannot hold the watermark, so its group is stamped later than it is. */
    @Override
    @SuppressWarnings("deprecation") // Beam's own Redistribute has no other way either.
    public Duration getAllowedTimestampSkew() {
      return Duration.millis(Long.MAX_VALUE);
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<ValueInSingleWindow<T>>> lane, OutputReceiver<T> out) {
      for (ValueInSingleWindow<T> packed : lane.getValue()) {
        out.outputWindowedValue(
            packed.getValue(),
            packed.getTimestamp(),
            List.of(packed.getWindow()),
            packed.getPaneInfo());
      }
    }
  }
}
