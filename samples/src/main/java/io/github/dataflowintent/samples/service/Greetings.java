package io.github.dataflowintent.samples.service;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.IntentPipeline;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.transforms.Create;

/** The pipeline that the service launches. */
@Batch
@Workers(max = 3)
@UsesOptions(Greetings.Options.class)
public final class Greetings {
  private Greetings() {}

  /** The job's own flags. */
  public interface Options extends PipelineOptions {
    @Description("The word to greet with. Configuration supplies it.")
    @Validation.Required
    String getSalutation();

    void setSalutation(String word);

    @Description("The file to write. Each launch supplies it.")
    @Validation.Required
    String getOutput();

    void setOutput(String path);
  }

  static PipelineResult run(Options options) {
    Pipeline pipeline = IntentPipeline.create(options);
    pipeline
        .apply("Greeting", Create.of(options.getSalutation() + ", world"))
        .apply("Write", TextIO.write().to(options.getOutput()).withoutSharding());
    return pipeline.run();
  }
}
