package io.github.dataflowintent.dsl;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.engine.catalog.Feature;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;

class LaunchPropertiesTest {
  private static final List<String> FLAGS =
      """
      --streaming --streaming=false --enableStreamingEngine --enableStreamingEngine=false
      --experiments=use_runner_v2 --experiments=disable_runner_v2 --experiments=beam_fn_api
      --experiments=enable_streaming_engine --experiments=enable_windmill_service
      --experiments=upload_graph --experiments=enable_prime --experiments=worker_region=us-central1
      --experiments=enable_streaming_rightfitting --experiments=min_cpu_platform=Milan
      --experiments=disable_streaming_engine
      --dataflowServiceOptions=enable_prime --dataflowServiceOptions=use_gbek
      --dataflowServiceOptions=streaming_mode_at_least_once --dataflowServiceOptions=min_num_workers=3
      --numWorkers=0 --numWorkers=2 --numWorkers=50 --maxNumWorkers=0 --maxNumWorkers=1 --maxNumWorkers=120
      --autoscalingAlgorithm=NONE --autoscalingAlgorithm=THROUGHPUT_BASED --autoscalingAlgorithm=BASIC
      --flexRSGoal=COST_OPTIMIZED --flexRSGoal=SPEED_OPTIMIZED --flexRSGoal=UNSPECIFIED
      --zone=us-central1-a --workerZone=us-central1-b --workerRegion=us-central1
      --workerMachineType=n2-standard-4 --workerMachineType=t2a-standard-2 --minCpuPlatform=Rome
      --resourceHints=min_ram=1.5GiB --resourceHints=minRam=.5GB --resourceHints=cpuCount=2
      --resourceHints=max_active_bundle_per_worker=2 --resourceHints=beam:resources:custom:v1=x
      --resourceHints=accelerator=type:nvidia-l4;count:1;install-nvidia-driver
      --diskSizeGb=0 --diskSizeGb=40 --workerDiskType=pd-ssd --numberOfWorkerHarnessThreads=0
      --numberOfWorkerHarnessThreads=8 --jobName=A1 --jobName=a- --labels={"a":"b"} --usePublicIps=false
      --sdkContainerImage=a:1 --workerHarnessContainerImage=a:1 --workerHarnessContainerImage=b:1
      --useStorageWriteApi --update=false --stableUniqueNames=ERROR
      """
          .lines()
          .flatMap(line -> Stream.of(line.split(" ")))
          .toList();

  private static final List<String> SLIPS =
      """
      --max_num_workers=5 --maxNumWorkers=1,000 --maxNumWorkers=9000 --maxNumWorkers=3000 --numWorkers=-1
      --diskSizeGb=10 --diskSizeGb=99999 --region=us-east1-b --region=us-centrall --workerZone=us-east1
      --workerMachineType=n2-standrad-4 --workerMachineType=n2-custom-3-1000 --workerMachineType=e2-micro
      --workerMachineType=custom-1-512 --jobName=1_Load! --resourceHints=min_ram=16G
      --resourceHints=cpu_count=5 --resourceHints=accelerator=type:nvidia-l4;count:1
      --dataflowServiceOptions=worker_utilization_hint=80 --dataflowServiceOptions=pause_on_failure=pause_duration:9d
      --flexRSGoal=cost-optimized --streaming=yes --labels=a=b
      """
          .lines()
          .flatMap(line -> Stream.of(line.split(" ")))
          .toList();

  /** Odd values, of which plain Beam takes some. */
  private static final List<String> ODD =
      """
      --subnetwork= --network= --experiments= --workerHarnessContainerImage= --zone= --serviceAccount= --region=
      --project=test_project --project=1 --jobName= --jobName --region=local --tempLocation=gs://UPPER --appName='a'
      --stagingLocation=gs://a --usePublicIps=null --flexRSGoal=1 --diskSizeGb=-1 --numberOfWorkerHarnessThreads=-1
      --experiments=a;b=c --experiments=["a"] --experiments=min_num_workers=x --experiments=use_network_tags=
      --resourceHints=min_ram=-4GB --resourceHints=cpu_count=0 --resourceHints=accelerator=banana --resourceHints=accelerator=
      --resourceHints=beam:resources:x= --labels={"A":null} --labels={"a":"b"}x --dataflowKmsKey=key --serviceAccount=me
      --dataflowServiceOptions=streaming_mode_exactly_once --dataflowServiceOptions=worker_accelerator=l4
      --workerZone=here --workerMachineType=BIG --storageWriteApiTriggeringFrequencySec=0 --network=--x=y
      """
          .lines()
          .flatMap(line -> Stream.of(line.split(" ")))
          .toList();

  private static final Pattern CONCRETE_FIX =
      Pattern.compile("(Write|Add) (--[^\\s<]+?)(\\.$|,? )");

  @Provide
  Arbitrary<List<String>> flags() {
    return Arbitraries.of(FLAGS).list().ofMaxSize(5);
  }

  @Property(seed = "1", tries = 400, maxDiscardRatio = 10)
  void whateverCheckAcceptsBeamTranslates(
      @ForAll("flags") List<String> flags, @ForAll boolean unbounded) {
    DataflowJob job =
        DataflowJob.create().args(OfflineDataflow.flags(flags.toArray(String[]::new)));
    Assume.that(!job.check().hasErrors());
    // An unbounded source makes the job a stream, which check() cannot know.
    Assume.that(!unbounded || !job.args("--streaming").check().hasErrors());
    Pipeline pipeline = Pipeline.create(job.build());
    pipeline.apply(unbounded ? GenerateSequence.from(0) : GenerateSequence.from(0).to(1));
    assertThat(OfflineDataflow.capture(pipeline::run).job().getName()).isNotBlank();
  }

  @Provide
  Arbitrary<List<String>> oddFlags() {
    return Arbitraries.oneOf(
            Arbitraries.of(FLAGS), Arbitraries.of(SLIPS), Arbitraries.of(ODD), Arbitraries.of(ODD))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(seed = "7", tries = 400)
  void whateverPlainBeamLaunchesGivesNoErrorThatCannotBeWaived(
      @ForAll("oddFlags") List<String> odd, @ForAll boolean onDataflow) {
    List<String> flags = new ArrayList<>(odd);
    if (!onDataflow) {
      flags.add("--runner=DirectRunner");
    }
    Set<String> given = flags.stream().map(LaunchPropertiesTest::subject).collect(toSet());
    Stream.of(OfflineDataflow.flags())
        .filter(flag -> !given.contains(subject(flag)))
        .forEach(flags::add);
    String[] args = flags.toArray(String[]::new);
    Assume.that(
        catchThrowable(
                () -> launch(Pipeline.create(PipelineOptionsFactory.fromArgs(args).create())))
            == null);

    DataflowJob waived = WaiversTest.waived(DataflowJob.create().args(args));

    assertThat(waived.check().errors()).isEmpty();
    // The graph tells the mode, which can bring further errors. Those can be waived too.
    InvalidJobException atRun =
        catchThrowableOfType(
            InvalidJobException.class, () -> launch(IntentPipeline.create(waived.build())));
    if (atRun != null) {
      String ids = atRun.report().errors().stream().map(Finding::rule).collect(joining(","));
      launch(IntentPipeline.create(waived.args("--allowRules=" + ids).build()));
    }
  }

  private static void launch(Pipeline pipeline) {
    pipeline.apply(Create.of(1));
    pipeline.run();
  }

  @Provide
  Arbitrary<List<String>> anyStrings() {
    Arbitrary<String> text =
        Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(12),
            Arbitraries.strings().withChars("-=,;:{}\"'%$.0159eGB /\\\n\0٣").ofMaxLength(14),
            Arbitraries.of(
                "99999999999",
                "-0",
                "1e400",
                "NaN",
                "gs://",
                "{\"a\":null}",
                "{\"\":\"\"}",
                "type:x;count:0"));
    List<String> names =
        new ArrayList<>(Keys.plainOptions().stream().map(key -> key.flag("")).toList());
    Key.MERGED_OPTIONS.forEach(option -> names.add("--" + option + "="));
    Feature.names()
        .forEach(
            name ->
                names.addAll(
                    List.of(
                        "--experiments=" + name,
                        "--experiments=" + name + "=",
                        "--dataflowServiceOptions=" + name + "=")));
    Stream.of("min_ram", "cpu_count", "accelerator")
        .forEach(name -> names.add("--resourceHints=" + name + "="));
    return Arbitraries.oneOf(
            text,
            Arbitraries.of(FLAGS),
            Arbitraries.of(names),
            Combinators.combine(Arbitraries.of(names), text).as(String::concat))
        .list()
        .ofMinSize(1)
        .ofMaxSize(8);
  }

  @Property(seed = "2", tries = 4000)
  void checkNeverThrows(@ForAll("anyStrings") List<String> texts, @ForAll int number) {
    String text = texts.get(0);
    String[] args = texts.toArray(String[]::new);
    for (DataflowJob job :
        List.of(
            DataflowJob.create().args(args),
            DataflowJob.streaming()
                .minResources(number, number)
                .memoryIntensive(number)
                .flags(args),
            DataflowJob.batch()
                .gpu(text, number)
                .machineType(text)
                .zone(text)
                .label(text, text)
                .typicalWorkers(number)
                .workerUtilization(number / 1e9),
            DataflowJob.create()
                .costOptimized()
                .allow(text)
                .config(Map.of("dataflow." + text, text)))) {
      assertThat(job.check().findings())
          .allMatch(finding -> !finding.fix().isBlank() && finding.toString().lines().count() == 1);
      assertThat(job.explain()).contains("Findings");
    }
  }

  @Provide
  Arbitrary<List<String>> faultyFlags() {
    return Arbitraries.oneOf(Arbitraries.of(FLAGS), Arbitraries.of(SLIPS))
        .list()
        .ofMaxSize(4)
        .uniqueElements(LaunchPropertiesTest::subject);
  }

  @Property(seed = "3", tries = 2000)
  void applyingAConcreteFixClearsItsFinding(@ForAll("faultyFlags") List<String> flags) {
    List<Finding> before = check(flags);
    for (Finding finding : before) {
      Matcher fix = CONCRETE_FIX.matcher(finding.fix());
      if (fix.lookingAt()) {
        List<String> fixed = new ArrayList<>(flags);
        fixed.removeIf(
            flag ->
                subject(flag).equals(subject(fix.group(2)))
                    || (finding.rule().equals("flag-spelling")
                        && finding.message().contains(flag)));
        fixed.add(fix.group(2));
        // The same rule may still have something to say of another flag, but not of this one.
        assertThat(check(fixed))
            .as("%s after %s", fixed, finding)
            .filteredOn(later -> later.rule().equals(finding.rule()))
            .hasSizeLessThan(
                (int)
                    before.stream()
                        .filter(earlier -> earlier.rule().equals(finding.rule()))
                        .count());
        assertThat(check(List.of(fix.group(2))))
            .extracting(Finding::rule)
            .doesNotContain(
                "value-malformed",
                "flag-spelling",
                "number-out-of-range",
                "custom-machine-shape",
                "job-name");
      }
    }
  }

  /** Returns what a flag sets: its option, and for a list its entry too. */
  private static String subject(String flag) {
    String[] parts = flag.split("=", -1);
    return parts[0].matches("--(experiments|dataflowServiceOptions|resourceHints)")
        ? parts[0] + parts[1]
        : parts[0];
  }

  private static List<Finding> check(List<String> flags) {
    return DataflowJob.create().args(flags.toArray(String[]::new)).check().findings();
  }
}
