package io.github.dataflowintent.samples;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.HotKeys;
import io.github.dataflowintent.dsl.IntentPipeline;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Hot keys and a named fan-out, on steps that are Beam's own and so cannot be annotated. */
@Batch
@HighFanOut(after = "Visits")
@HotKeys(steps = "Total", fanout = 8)
public final class SkewedViews {
  private SkewedViews() {}

  /** Runs the job. */
  public static void main(String[] args) {
    Pipeline pipeline = IntentPipeline.create(SkewedViewsOptionsBuilder.fromArgs(args).build());
    pipeline
        .apply("Visits per day", Create.of(200, 300))
        .apply(
            "Visits",
            FlatMapElements.into(TypeDescriptors.integers())
                .via((Integer count) -> IntStream.range(0, count).boxed().toList()))
        .apply(
            "Page",
            WithKeys.of((Integer visit) -> visit % 100 == 0 ? "/about" : "/")
                .withKeyType(TypeDescriptors.strings()))
        .apply("Total", Count.perKey())
        .apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }
}
