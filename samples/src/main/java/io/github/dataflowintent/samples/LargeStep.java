package io.github.dataflowintent.samples;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.IntentPipeline;
import java.util.BitSet;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;

/** Step hints: one step gets large workers, and the rest of the job does not pay for them. */
@Batch
@Workers(max = 5)
public final class LargeStep {
  private LargeStep() {}

  /** Holds a bit for every number up to its input. */
  @MinResources(ramGb = 64)
  static final class CountPrimes extends DoFn<Integer, String> {
    @ProcessElement
    public void process(@Element Integer limit, OutputReceiver<String> out) {
      BitSet prime = new BitSet();
      prime.set(2, limit + 1);
      for (int i = 2; i > 0 && (long) i * i <= limit; i = prime.nextSetBit(i + 1)) {
        for (int multiple = i * i; multiple <= limit; multiple += i) {
          prime.clear(multiple);
        }
      }
      out.output(prime.cardinality() + " primes up to " + limit);
    }
  }

  /** Runs the job. */
  public static void main(String[] args) {
    Pipeline pipeline = IntentPipeline.create(LargeStepOptionsBuilder.fromArgs(args).build());
    pipeline
        .apply("Limits", Create.of(100, 1_000_000))
        .apply("Before", Redistribute.arbitrarily())
        .apply("Count primes", ParDo.of(new CountPrimes()))
        .apply("After", Redistribute.arbitrarily())
        .apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }
}
