package io.github.dataflowintent.dsl.internal.beam;

import org.apache.beam.sdk.extensions.gcp.storage.PathValidator;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * The path validator class of options that were built in a dry run. {@code Pipeline.create} makes
 * the Dataflow runner, which asks for it before it needs credentials or creates a default bucket,
 * so a plain {@code Pipeline} ends there.
 */
public final class DryRunPaths implements PathValidator {
  private final PipelineOptions options;

  private DryRunPaths(PipelineOptions options) {
    this.options = options;
  }

  /** Called by Beam. */
  public static DryRunPaths fromOptions(PipelineOptions options) {
    DryRunPaths validator = new DryRunPaths(options);
    validator.stopTheRunner();
    return validator;
  }

  private void stopTheRunner() {
    if (PlainRun.isInDataflowRunner()) {
      Rehearsal.stopPlainPipeline(options);
      throw Rehearsal.leftOver();
    }
  }

  @Override
  public void validateOutputFilePrefixSupported(String prefix) {
    stopTheRunner();
  }

  @Override
  public void validateInputFilePatternSupported(String pattern) {}

  @Override
  public void validateOutputResourceSupported(ResourceId resource) {}

  @Override
  public String verifyPath(String path) {
    return path;
  }
}
