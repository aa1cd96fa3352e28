package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What each intent becomes. */
class IntentToSettingsTest {
  private static final String L4 = "type:nvidia-l4;count:1;install-nvidia-driver";
  private static final String STREAMS = "--streaming=true --enableStreamingEngine=true ";
  private static final String FLEXRS = "--streaming=false --flexRSGoal=COST_OPTIMIZED ";

  static Stream<Arguments> jobs() {
    DataflowJob job = DataflowJob.create();
    return Stream.of(
        Arguments.of(DataflowJob.batch(), "--streaming=false"),
        Arguments.of(DataflowJob.streaming(), STREAMS),
        Arguments.of(
            DataflowJob.streaming(StreamingMode.AT_LEAST_ONCE),
            STREAMS + "--dataflowServiceOptions=streaming_mode_at_least_once"),
        Arguments.of(
            DataflowJob.streaming(StreamingMode.EXACTLY_ONCE, false),
            "--streaming=true --enableStreamingEngine=false"),
        Arguments.of(job.costOptimized(), FLEXRS),
        Arguments.of(job.costOptimized(FlexRs.OFF).timeCritical(), "--streaming=false"),
        Arguments.of(
            DataflowJob.streaming().costOptimized(),
            STREAMS
                + "--diskSizeGb=30"
                + " --dataflowServiceOptions=enable_streaming_engine_resource_based_billing"),
        Arguments.of(
            job.minResources(4, 16), "--resourceHints=cpu_count=4 --resourceHints=min_ram=16GB"),
        Arguments.of(
            job.minRamGb(16).args("--streaming"),
            STREAMS + "--resourceHints=min_ram=16GB --experiments=enable_streaming_rightfitting"),
        Arguments.of(
            job.costOptimized().minResources(4, 16), FLEXRS + "--workerMachineType=n2-standard-4"),
        Arguments.of(
            job.minCpu(4).args("--flexRSGoal=COST_OPTIMIZED"),
            "--flexRSGoal=COST_OPTIMIZED --workerMachineType=n2-standard-4"),
        Arguments.of(
            job.costOptimized().minCpu(4).args("--flexRSGoal=SPEED_OPTIMIZED"),
            "--streaming=false --flexRSGoal=SPEED_OPTIMIZED --resourceHints=cpu_count=4"),
        Arguments.of(
            job.minResources(4, 16).args("--workerMachineType=n2-highmem-8"),
            "--workerMachineType=n2-highmem-8"),
        Arguments.of(
            job.minResources(4, 16).args("--resourceHints=minRam=32GB"),
            "--resourceHints=cpu_count=4 --resourceHints=min_ram=32GB"),
        Arguments.of(
            job.minWorkers(2).initialWorkers(3).typicalWorkers(20),
            "--dataflowServiceOptions=min_num_workers=2 --numWorkers=3 --maxNumWorkers=30"),
        Arguments.of(job.fixedWorkers(5), "--numWorkers=5 --autoscalingAlgorithm=NONE"),
        Arguments.of(
            job.workerUtilization(0.7), "--dataflowServiceOptions=worker_utilization_hint=0.7"),
        Arguments.of(
            job.dynamicThreads(),
            "--dataflowServiceOptions=enable_dynamic_thread_scaling --experiments=use_runner_v2"),
        Arguments.of(
            job.machineType("n2-standard-4").memoryIntensive(4000),
            "--workerMachineType=n2-standard-4 --numberOfWorkerHarnessThreads=2"),
        Arguments.of(
            job.machineType("n2-standard-4").memoryIntensive(100),
            "--workerMachineType=n2-standard-4"),
        Arguments.of(
            DataflowJob.streaming().machineType("n2-standard-4").memoryIntensive(100),
            STREAMS + "--workerMachineType=n2-standard-4 --numberOfWorkerHarnessThreads=112"),
        Arguments.of(
            job.machineType("t2a-standard-4"),
            "--workerMachineType=t2a-standard-4 --experiments=use_runner_v2"),
        Arguments.of(
            job.disk(80, DiskType.PD_SSD),
            "--diskSizeGb=80"
                + " --workerDiskType=compute.googleapis.com/projects//zones//diskTypes/pd-ssd"),
        Arguments.of(
            job.gpu("nvidia-l4", 1),
            "--resourceHints=accelerator=" + L4 + " --experiments=use_runner_v2 --diskSizeGb=50"),
        Arguments.of(
            job.gpu("nvidia-l4", 1).machineType("g2-standard-4").disk(90),
            "--dataflowServiceOptions=worker_accelerator="
                + L4
                + " --workerMachineType=g2-standard-4 --experiments=use_runner_v2 --diskSizeGb=90"),
        Arguments.of(
            job.prime().privateIps(), "--dataflowServiceOptions=enable_prime --usePublicIps=false"),
        Arguments.of(
            job.confidentialVm(),
            "--dataflowServiceOptions=enable_confidential_compute"
                + " --experiments=enable_confidential_compute"),
        Arguments.of(
            job.placement("us-east1", "us-east1-b"), "--region=us-east1 --workerZone=us-east1-b"),
        Arguments.of(
            DataflowJob.batch().storageWriteApi(), "--streaming=false --useStorageWriteApi=true"),
        Arguments.of(
            DataflowJob.streaming().storageWriteApi(),
            STREAMS + "--useStorageWriteApi=true --storageWriteApiTriggeringFrequencySec=5"),
        Arguments.of(
            job.storageWriteApiAtLeastOnce(),
            "--useStorageWriteApi=true --useStorageWriteApiAtLeastOnce=true"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("jobs")
  void becomesExactlyTheseFlags(DataflowJob job, String flags) {
    assertThat(job.toArgs()).containsExactlyInAnyOrder(flags.split(" "));
    assertThat(DataflowJob.create().args(job.toArgs()).toArgs())
        .containsExactlyInAnyOrder(job.toArgs());
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("jobs")
  void acceptsItsOwnFlagsAsATemplateLauncherPassesThem(DataflowJob job, String flags) {
    assertThat(job.args(flags.split(" ")).check().errors()).isEmpty();
  }

  @Test
  void theSpecificDiskBeatsTheImplied() {
    DataflowJob job = DataflowJob.streaming().costOptimized();
    assertThat(job.gpu("nvidia-l4", 1).toArgs()).contains("--diskSizeGb=50");
    assertThat(job.disk(70).gpu("nvidia-l4", 1).toArgs()).contains("--diskSizeGb=70");
  }
}
