package io.github.dataflowintent.dsl;

import com.google.api.services.dataflow.model.DataflowPackage;
import io.github.dataflowintent.dsl.internal.beam.ExplainOnly;
import java.util.List;
import org.apache.beam.runners.dataflow.util.PackageUtil;
import org.apache.beam.runners.dataflow.util.Stager;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * The stager class of options that were built with {@code --explain}. Unlike the other guards it is
 * plain JSON, so that even a copy of the options submits nothing to Dataflow.
 */
final class ExplainOnlyStager implements Stager {
  private ExplainOnlyStager() {}

  /** Called by Beam, before it uploads anything. */
  static ExplainOnlyStager fromOptions(PipelineOptions unused) {
    return new ExplainOnlyStager();
  }

  @Override
  public List<DataflowPackage> stageFiles(List<PackageUtil.StagedFile> files) {
    throw Api.exception(ExplainOnly.refusal());
  }

  @Override
  public DataflowPackage stageToFile(byte[] bytes, String name) {
    throw Api.exception(ExplainOnly.refusal());
  }
}
