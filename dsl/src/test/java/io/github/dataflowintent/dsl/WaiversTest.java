package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An error that plain Beam would let through can be waived. */
class WaiversTest {
  private static final DataflowJob JOB = DataflowJob.create();

  /** Returns the job with every error that it has waived. */
  static DataflowJob waived(DataflowJob job) {
    DataflowJob waived = job;
    for (Finding error : job.check().errors()) {
      waived = waived.allow(error.rule());
    }
    return waived;
  }

  static Stream<DataflowJob> acceptedByBeam() {
    DataflowJob dataflow = JOB.onDataflow();
    return Stream.of(
        dataflow.minResources(4, 16).args("--workerMachineType=e2-standard-2"),
        dataflow.args("--region=local", "--serviceAccount=default", "--dataflowKmsKey=key"),
        dataflow.args("--workerZone=a", "--workerMachineType=BIG"),
        dataflow.minWorkers(5).args("--maxNumWorkers=2"),
        dataflow.memoryIntensive(100),
        dataflow.usesOptions(UserOptionsTest.Options.class),
        JOB.args(
            "--numWorkers=5",
            "--maxNumWorkers=2",
            "--experiments=use_runner_v2,disable_runner_v2"));
  }

  @ParameterizedTest
  @MethodSource("acceptedByBeam")
  void whatBeamAcceptsCanBeWaived(DataflowJob job) {
    assertThat(job.check().errors()).isNotEmpty();
    assertThat(waived(job).check().errors()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--jobName=a_b", "--project=123", "--numWorkers=5 --maxNumWorkers=2"})
  void whatTheDataflowRunnerRefusesStaysAnError(String flags) {
    Report report = waived(JOB.onDataflow().args(flags.split(" "))).check();

    assertThat(report.errors()).hasSize(1);
    assertThat(report.findings()).extracting(Finding::rule).contains("waiver-refused");
  }

  @Test
  void smallerHintsTakeTheWaiverOfASmallerMachine() {
    DataflowJob job =
        JOB.minRamGb(16).args("--resourceHints=min_ram=8GB").allow("machine-too-small");

    assertThat(job.toArgs()).contains("--resourceHints=min_ram=8GB");
  }
}
