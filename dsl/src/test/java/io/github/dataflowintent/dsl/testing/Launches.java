package io.github.dataflowintent.dsl.testing;

import io.github.dataflowintent.dsl.DataflowJob;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Launches made of flags that go together more often than not. */
public final class Launches {
  private Launches() {}

  public static Arbitrary<List<String>> any() {
    Arbitrary<Integer> count = Arbitraries.integers().between(1, 30);
    Arbitrary<String> text =
        Arbitraries.strings().withChars("ab ,~^=$'\"\\{}%u<1>é").ofMinLength(1).ofMaxLength(12);
    List<Arbitrary<String>> choices =
        List.of(
            Arbitraries.of(
                "--streaming",
                "--streaming=false",
                "--streaming|--enableStreamingEngine",
                "--streaming|--enableStreamingEngine|--dataflowServiceOptions=streaming_mode_at_least_once",
                "--flexRSGoal=COST_OPTIMIZED",
                "--streaming|--update|--transformNameMapping={\"a, b\":\"c\"}"),
            count.map(n -> "--numWorkers=" + n),
            count.map(n -> "--maxNumWorkers=" + (n + 25)),
            count.map(n -> "--diskSizeGb=" + 10 * n),
            count.map(n -> "--numberOfWorkerHarnessThreads=" + n),
            Arbitraries.of(
                "--autoscalingAlgorithm=NONE", "--autoscalingAlgorithm=THROUGHPUT_BASED"),
            Arbitraries.of(
                "--workerMachineType=n2-standard-4",
                "--workerMachineType=t2a-standard-2",
                "--workerMachineType=n2-standard-4|--minCpuPlatform=Intel Ice Lake",
                "--resourceHints=cpu_count=4,min_ram=16GB",
                "--resourceHints=min_ram=8GiB",
                "--workerMachineType=g2-standard-4|--dataflowServiceOptions=worker_accelerator=type:nvidia-l4;count:1;install-nvidia-driver",
                "--dataflowServiceOptions=enable_prime"),
            Arbitraries.of(
                "--experiments=use_runner_v2",
                "--experiments=enable_streaming_rightfitting,upload_graph",
                "--dataflowServiceOptions=min_num_workers=2,worker_utilization_hint=0.5",
                "--dataflowServiceOptions=max_workflow_runtime_walltime_seconds=600"),
            Arbitraries.of("--usePublicIps=false", "--usePublicIps=true"),
            Arbitraries.of("--workerZone=us-east1-b", "--workerRegion=us-east1"),
            Arbitraries.of(
                "--workerDiskType=compute.googleapis.com/projects//zones//diskTypes/pd-ssd",
                "--sdkContainerImage=ours:1"),
            Arbitraries.of(
                "--useStorageWriteApi",
                "--useStorageWriteApi|--useStorageWriteApiAtLeastOnce",
                "--useStorageWriteApi|--storageWriteApiTriggeringFrequencySec=9"),
            Arbitraries.of(
                "--network=shop|--subnetwork=regions/us-east1/subnetworks/s",
                "--serviceAccount=runner@example.com",
                "--dataflowKmsKey=projects/p/locations/us-east1/keyRings/r/cryptoKeys/k"),
            Arbitraries.of(
                "--labels={\"team\":\"data\",\"empty\":\"\"}",
                "--stagingLocation=gs://scratch/C:\\users",
                "--defaultSdkHarnessLogLevel=WARN"),
            text.map(value -> "--query=" + value));
    return Combinators.combine(choices.stream().map(choice -> choice.injectNull(0.6)).toList())
        .as(
            chosen ->
                Stream.concat(
                        Stream.of(
                            "--project=my-project|--region=us-east1|--jobName=orders|--tempLocation=gs://scratch/temp"),
                        chosen.stream().filter(Objects::nonNull))
                    .flatMap(flags -> Stream.of(flags.split("\\|")))
                    .toList());
  }

  /** Returns those that have no error on Dataflow. */
  public static Arbitrary<List<String>> valid() {
    return any()
        .filter(
            flags ->
                !DataflowJob.create()
                    .onDataflow()
                    .args(flags.toArray(String[]::new))
                    .check()
                    .hasErrors());
  }
}
