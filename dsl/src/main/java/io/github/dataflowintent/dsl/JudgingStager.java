package io.github.dataflowintent.dsl;

import com.google.api.services.dataflow.model.DataflowPackage;
import io.github.dataflowintent.dsl.internal.beam.PlainRun;
import io.github.dataflowintent.dsl.internal.beam.Rehearsal;
import java.util.List;
import org.apache.beam.runners.dataflow.options.DataflowPipelineDebugOptions;
import org.apache.beam.runners.dataflow.util.PackageUtil;
import org.apache.beam.runners.dataflow.util.Stager;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Judges a plain {@code Pipeline} on its way to Dataflow. The runner stages the finished graph just
 * before it creates the job, and no other code outside the runner gets to see it.
 */
final class JudgingStager implements PlainRun.Judging {
  private final PipelineOptions options;

  JudgingStager(PipelineOptions options) {
    this.options = options;
  }

  /** Made late, because code may still change the stager class, and GcsStager needs credentials. */
  private Stager real() {
    return new DataflowPipelineDebugOptions.StagerFactory().create(options);
  }

  @Override
  public List<DataflowPackage> stageFiles(List<PackageUtil.StagedFile> files) {
    Rehearsal.stopPlainPipeline(options);
    return real().stageFiles(files);
  }

  @Override
  public DataflowPackage stageToFile(byte[] bytes, String name) {
    return Api.call(
        () -> {
          if (name.equals("pipeline.pb") && PlainRun.isUnderWay()) {
            PlainRun.judge(options, bytes);
          }
          return real().stageToFile(bytes, name);
        });
  }
}
