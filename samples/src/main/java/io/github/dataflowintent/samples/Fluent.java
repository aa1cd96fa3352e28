package io.github.dataflowintent.samples;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The DSL in place of annotations, on a graph that draws advice. Try it with {@code --explain}. */
public final class Fluent {
  private Fluent() {}

  /** Runs the job. */
  public static void main(String[] args) {
    DataflowJob job = DataflowJob.batch().timeCritical().minResources(2, 8).highFanOut().args(args);
    Pipeline pipeline = IntentPipeline.create(job.build());
    pipeline
        .apply("Lines", Create.of("to be or not to be"))
        .apply(
            "Words",
            FlatMapElements.into(TypeDescriptors.strings())
                .via((String line) -> List.of(line.split(" "))))
        .apply(
            "Pair",
            MapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.integers()))
                .via((String word) -> KV.of(word, 1)))
        .apply("Group", GroupByKey.create())
        .apply("Sum", Combine.groupedValues(Sum.ofIntegers()))
        .apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }
}
