package io.github.dataflowintent.samples;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.annotations.Threads;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.IntentPipeline;
import java.util.Currency;
import java.util.Locale;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;

/** A limit on calls at once. Launch it with {@code --maxNumWorkers=50} to see the limit refuse. */
@Batch
@Workers(max = 5)
@Threads(4)
public final class LimitedCalls {
  private LimitedCalls() {}

  /** Stands for a call to a service that takes twenty connections. */
  @MaxConcurrency(20)
  static final class LookUp extends DoFn<String, String> {
    @ProcessElement
    public void process(@Element String country, OutputReceiver<String> out) {
      out.output(
          country + " pays in " + Currency.getInstance(Locale.forLanguageTag("und-" + country)));
    }
  }

  /** Runs the job. */
  public static void main(String[] args) {
    Pipeline pipeline = IntentPipeline.create(LimitedCallsOptionsBuilder.fromArgs(args).build());
    pipeline
        .apply("Countries", Create.of("JP", "KE"))
        .apply("Look up", ParDo.of(new LookUp()))
        .apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }
}
