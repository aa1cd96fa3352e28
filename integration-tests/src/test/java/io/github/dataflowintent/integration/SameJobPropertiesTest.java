package io.github.dataflowintent.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.JobBuilder;
import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.processor.testing.Sources;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** One job, said as annotations, as DSL calls and as flags. */
class SameJobPropertiesTest {
  record Saying(String annotation, UnaryOperator<DataflowJob> call, List<String> flags) {
    Saying(String annotation, UnaryOperator<DataflowJob> call, String... flags) {
      this(annotation, call, List.of(flags));
    }
  }

  @Provide
  Arbitrary<List<Saying>> intents() {
    Arbitrary<Integer> small = Arbitraries.integers().between(1, 40);
    Arbitrary<Saying> any =
        Arbitraries.oneOf(
            List.of(
                small.map(
                    n ->
                        new Saying(
                            "@Workers(typical = " + n + ")",
                            job -> job.typicalWorkers(n),
                            "--maxNumWorkers=" + (n + 10))),
                small.map(
                    n ->
                        new Saying(
                            "@Workers(fixed = " + n + ")",
                            job -> job.fixedWorkers(n),
                            "--numWorkers=" + n,
                            "--autoscalingAlgorithm=NONE")),
                small.map(
                    n ->
                        new Saying(
                            "@Threads(" + n + ")",
                            job -> job.threads(n),
                            "--numberOfWorkerHarnessThreads=" + n)),
                small.map(
                    n ->
                        new Saying(
                            "@Disk(sizeGb = " + n + ")", job -> job.disk(n), "--diskSizeGb=" + n)),
                small.map(
                    n ->
                        new Saying(
                            "@MinResources(ramGb = " + n + ")",
                            job -> job.minRamGb(n),
                            "--resourceHints=min_ram=" + n + "GB")),
                Arbitraries.of(Names.REGIONS)
                    .map(
                        region ->
                            new Saying(
                                "@Placement(region = \"" + region + "\")",
                                job -> job.placement(region),
                                "--region=" + region)),
                Arbitraries.of(
                    new Saying(
                        "@Prime", DataflowJob::prime, "--dataflowServiceOptions=enable_prime"),
                    new Saying("@PrivateIps", DataflowJob::privateIps, "--usePublicIps=false"),
                    new Saying("@TimeCritical", DataflowJob::timeCritical),
                    new Saying(
                        "@Flags(\"--experiments=upload_graph\")",
                        job -> job.flags("--experiments=upload_graph"),
                        "--experiments=upload_graph"),
                    new Saying(
                        "@StorageWriteApi(atLeastOnce = true)",
                        DataflowJob::storageWriteApiAtLeastOnce,
                        "--useStorageWriteApi",
                        "--useStorageWriteApiAtLeastOnce"))));
    return any.list()
        .ofMaxSize(5)
        .uniqueElements(saying -> saying.annotation().replaceFirst("\\(.*", ""));
  }

  @Property(seed = "5", tries = 40)
  void givesTheSameSettings(@ForAll("intents") List<Saying> intents, @ForAll boolean streaming) {
    StringBuilder source = new StringBuilder(streaming ? "@Streaming " : "@Batch ");
    DataflowJob calls = streaming ? DataflowJob.streaming() : DataflowJob.batch();
    DataflowJob flags =
        DataflowJob.create()
            .args("--streaming=" + streaming, streaming ? "--enableStreamingEngine" : "");
    for (Saying intent : intents) {
      source.append(intent.annotation()).append(' ');
      calls = intent.call().apply(calls);
      flags = flags.args(intent.flags().toArray(String[]::new));
      if (streaming && intent.annotation().startsWith("@MinResources")) {
        flags = flags.args("--experiments=enable_streaming_rightfitting");
      }
    }
    Compilation compilation = Sources.compile(source + "public class Job {}");
    assertThat(List.of(calls.check().errors(), flags.check().errors()))
        .allMatch(errors -> errors.size() == compilation.errors().size());
    if (compilation.errors().isEmpty()) {
      JobBuilder<?> annotations =
          (JobBuilder<?>)
              Sources.call(Sources.load(compilation), "test.JobOptionsBuilder", "create");
      assertThat(annotations.toArgs())
          .containsExactlyInAnyOrder(calls.toArgs())
          .containsExactlyInAnyOrder(flags.toArgs());
    }
  }
}
