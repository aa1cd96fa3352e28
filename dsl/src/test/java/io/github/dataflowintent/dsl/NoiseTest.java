package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sound launch draws nothing, and one cause draws one finding. */
class NoiseTest {
  private static final DataflowJob JOB =
      DataflowJob.create().onDataflow().project("my-project").region("us-east1");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--streaming --enableStreamingEngine --maxNumWorkers=10 --workerMachineType=n2-standard-4",
        "--workerMachineType=n2-standard-4 --maxNumWorkers=20",
        "--workerMachineType=n2-standard-4 --autoscalingAlgorithm=NONE --numWorkers=3",
      })
  void soundLaunchDrawsNothing(String flags) {
    assertThat(JOB.args(flags.split(" ")).check().findings()).isEmpty();
  }

  @Test
  void privateAddressesDrawNoWarning() {
    assertThat(JOB.privateIps().check().findings())
        .extracting(Finding::severity)
        .containsExactly(Severity.NOTE);
  }

  @Test
  void deprecatedZoneGetsOnePieceOfAdviceAtATime() {
    DataflowJob job = JOB.args("--zone=us-east1-b");

    assertThat(DataflowJobTest.rules(job)).containsExactly("zone-pinned");
    assertThat(DataflowJobTest.rules(job.allow("zone-pinned"))).containsExactly("zone-deprecated");
  }

  @Test
  void sentenceThatStartsWithAHintStartsInUpperCase() {
    IntentPipeline pipeline = IntentPipeline.create(DataflowJob.batch().prime().build());
    pipeline.apply("Ids", Create.of(1).setResourceHints(ResourceHints.create().withMinRam("8GB")));

    assertThat(pipeline.plan().report().toString()).contains("off. The hint min_ram=8GB");
  }
}
