package io.github.dataflowintent.samples;

import io.github.dataflowintent.annotations.CostOptimized;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.Streaming;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.dsl.IntentPipeline;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.PeriodicImpulse;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** A streaming job: orders become items, which are counted by product for each minute. */
@Streaming
@CostOptimized
@MinResources(cpu = 4, ramGb = 16)
@HighFanOut
@UsesOptions(Orders.Options.class)
public final class Orders {
  private static final List<String> PRODUCTS = List.of("tea", "coffee", "cocoa");

  private Orders() {}

  /** The job's own flags. */
  public interface Options extends PipelineOptions {
    @Description("The start of each output file's path.")
    @Validation.Required
    String getOutput();

    void setOutput(String prefix);

    @Description("How many minutes of orders to replay, at one order a second.")
    @Default.Integer(2)
    int getMinutes();

    void setMinutes(int minutes);
  }

  /** Makes up the items of the order that was placed at a moment. */
  @HighFanOut
  static final class SplitOrder extends DoFn<Instant, String> {
    @ProcessElement
    public void process(@Element Instant placed, OutputReceiver<String> out) {
      long items = placed.getMillis() / 1000 % PRODUCTS.size() + 1;
      PRODUCTS.stream().limit(items).forEach(out::output);
    }
  }

  /** Runs the job until its source ends. */
  public static void main(String[] args) {
    Options options = OrdersOptionsBuilder.fromArgs(args).maxWorkers(30).build();
    // An unbounded source, like Pub/Sub, but one that ends by itself.
    Instant start = Instant.parse("2026-01-01T00:00:00Z");
    PeriodicImpulse orders =
        PeriodicImpulse.create()
            .startAt(start)
            .stopAt(
                start
                    .plus(Duration.standardMinutes(options.getMinutes()))
                    .minus(Duration.millis(1)))
            .withInterval(Duration.standardSeconds(1));

    Pipeline pipeline = IntentPipeline.create(options);
    pipeline
        .apply("Orders", orders)
        .apply("Split", ParDo.of(new SplitOrder()))
        .apply("By minute", Window.into(FixedWindows.of(Duration.standardMinutes(1))))
        .apply("Count", Count.perElement())
        .apply(
            "Format",
            MapElements.into(TypeDescriptors.strings())
                .via((KV<String, Long> count) -> count.getKey() + "," + count.getValue()))
        .apply(
            "Write", TextIO.write().to(options.getOutput()).withWindowedWrites().withNumShards(1));
    pipeline.run().waitUntilFinish();
  }
}
