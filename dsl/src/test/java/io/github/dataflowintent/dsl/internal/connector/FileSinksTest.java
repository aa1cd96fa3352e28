package io.github.dataflowintent.dsl.internal.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.avro.io.AvroIO;
import org.apache.beam.sdk.io.Compression;
import org.apache.beam.sdk.io.DefaultFilenamePolicy;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.ValueProvider.StaticValueProvider;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Partition;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.joda.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSinksTest {
  private static final String OUT = "gs://my-bucket/out";
  private static final String NO_WINDOW = "-SS-of-NN";
  private static final Window<String> MINUTES =
      Window.into(FixedWindows.of(Duration.standardMinutes(1)));

  @BeforeAll
  static void knowCloudStorage() {
    FileSystems.setDefaultPipelineOptions(
        PipelineOptionsFactory.fromArgs(OfflineDataflow.flags()).create());
  }

  private static PCollection<String> threeWindows(Pipeline pipeline) {
    return pipeline
        .apply(Create.timestamped(List.of("a", "b", "c"), List.of(0L, 60_000L, 120_000L)))
        .apply(MINUTES);
  }

  private static List<String> batch(PTransform<PCollection<String>, ?> sink) {
    return Plans.grades(
        Plans.of(DataflowJob.batch(), pipeline -> threeWindows(pipeline).apply("Write", sink)));
  }

  private static List<String> stream(Window<String> window, String template) {
    return Plans.grades(
        Plans.of(
            DataflowJob.streaming(),
            pipeline ->
                pipeline
                    .apply("Ticks", GenerateSequence.from(0))
                    .apply("Text", ToString.elements())
                    .apply("Window", window)
                    .apply(
                        "Write",
                        TextIO.write()
                            .to(OUT)
                            .withWindowedWrites()
                            .withNumShards(2)
                            .withShardNameTemplate(template))));
  }

  private static List<String> linesAfterRun(
      Function<PipelineOptions, Pipeline> create, Path folder, String template) throws IOException {
    Pipeline pipeline = create.apply(DataflowJob.batch().build());
    threeWindows(pipeline)
        .apply(
            "Write",
            TextIO.write()
                .to(folder + "/out")
                .withWindowedWrites()
                .withNumShards(1)
                .withShardNameTemplate(template));
    pipeline.run().waitUntilFinish();
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  @Test
  void windowsThatWouldOverwriteEachOtherAreRefused(@TempDir Path lossy, @TempDir Path sound)
      throws IOException {
    assertThat(linesAfterRun(Pipeline::create, lossy, NO_WINDOW)).hasSize(1);
    assertThatThrownBy(() -> linesAfterRun(IntentPipeline::create, sound, NO_WINDOW))
        .hasMessageContaining("file-sink-overwrites] \"Write\"");
    assertThat(linesAfterRun(IntentPipeline::create, sound, "-W" + NO_WINDOW))
        .containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  @SuppressWarnings("deprecation") // People still write withFormatFunction.
  void everySinkWithBeamsOwnNamesIsJudged() {
    DefaultFilenamePolicy policy =
        DefaultFilenamePolicy.fromStandardParameters(
            StaticValueProvider.of(FileSystems.matchNewResource(OUT, false)), NO_WINDOW, "", true);

    assertThat(
            List.of(
                batch(TextIO.write().to(OUT).withWindowedWrites().withoutSharding()),
                batch(
                    TextIO.<String>writeCustomType()
                        .to(OUT)
                        .withFormatFunction(String::strip)
                        .withWindowedWrites()
                        .withShardNameTemplate(NO_WINDOW)),
                batch(
                    TextIO.write()
                        .to(policy)
                        .withTempDirectory(
                            FileSystems.matchNewResource("gs://my-bucket/temp/", true))
                        .withWindowedWrites()),
                batch(
                    AvroIO.write(String.class)
                        .to(OUT)
                        .withWindowedWrites()
                        .withShardNameTemplate(NO_WINDOW))))
        .containsOnly(List.of("ERROR file-sink-overwrites Write"));
    assertThat(
            List.of(
                batch(TextIO.write().to(OUT).withWindowedWrites()),
                batch(TextIO.write().to(OUT).withShardNameTemplate(NO_WINDOW)),
                batch(AvroIO.write(String.class).to(OUT).withWindowedWrites()),
                batch(FileIO.<String>write().via(TextIO.sink()).to(OUT)),
                batch(
                    FileIO.<String>write()
                        .via(TextIO.sink())
                        .to(OUT)
                        .withNaming(
                            (window, pane, shards, shard, compression) -> "cannot be judged"))))
        .containsOnly(List.of());
  }

  @Test
  void panesOverwriteEachOtherUnlessTheyAreNamedOrAccumulate() {
    Window<String> late = MINUTES.withAllowedLateness(Duration.standardHours(1));
    Window<String> onTime = MINUTES.withAllowedLateness(Duration.ZERO).discardingFiredPanes();
    Window<String> endless =
        Window.<String>configure()
            .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(9)))
            .discardingFiredPanes();

    assertThat(List.of(stream(late.discardingFiredPanes(), "W-SS"), stream(endless, "W-SS")))
        .containsOnly(List.of("ERROR file-sink-overwrites Write"));
    assertThat(
            List.of(
                stream(MINUTES, "W-SS"),
                stream(
                    onTime.triggering(Repeatedly.forever(AfterWatermark.pastEndOfWindow())),
                    "W-SS"),
                stream(
                    onTime.triggering(
                        AfterWatermark.pastEndOfWindow()
                            .withLateFirings(AfterPane.elementCountAtLeast(1))),
                    "W-SS"),
                stream(late.accumulatingFiredPanes(), "W-SS"),
                stream(late.discardingFiredPanes(), "W-P-SS"),
                stream(endless, "P-SS")))
        .containsOnly(List.of());
  }

  @Test
  void oneShardIsANoteInEverySink() {
    assertThat(
            List.of(
                batch(TextIO.write().to(OUT).withoutSharding()),
                batch(AvroIO.write(String.class).to(OUT).withoutSharding()),
                batch(FileIO.<String>write().via(TextIO.sink()).to(OUT).withNumShards(1))))
        .containsOnly(List.of("NOTE file-sink-one-shard Write"));
    assertThat(batch(TextIO.write().to(OUT).withNumShards(2))).isEmpty();
  }

  @Test
  void shardsWithoutANumberFailAtTheEnd(@TempDir Path folder) {
    Pipeline plain = Pipeline.create(DataflowJob.batch().build());
    threeWindows(plain)
        .apply(TextIO.write().to(folder + "/out").withNumShards(2).withShardNameTemplate(""));

    assertThatThrownBy(plain::run).hasMessageContaining("must generate unique filenames");
    assertThat(batch(TextIO.write().to(OUT).withNumShards(2).withShardNameTemplate("")))
        .containsExactly("WARNING file-shards-collide Write");
  }

  private static List<String> sinks(
      DataflowJob job, int count, IntFunction<PTransform<PCollection<String>, ?>> sink) {
    return Plans.grades(
        Plans.of(
            job,
            pipeline -> {
              PCollectionList<String> parts =
                  pipeline
                      .apply(Create.of("a"))
                      .apply(Partition.of(count, (String line, int all) -> 0));
              IntStream.range(0, count)
                  .forEach(i -> parts.get(i).apply("Write " + i, sink.apply(i)));
            }));
  }

  @Test
  void buffersAreCountedOnlyForWritersThatShareAStage() {
    DataflowJob job = DataflowJob.batch();
    IntFunction<PTransform<PCollection<String>, ?>> text = i -> TextIO.write().to(OUT + i);

    assertThat(
            List.of(
                sinks(job, 60, text),
                sinks(job, 60, i -> FileIO.<String>write().via(TextIO.sink()).to(OUT + i)),
                sinks(job.threads(32), 5, text)))
        .containsOnly(List.of("WARNING file-sink-buffers Write 0"));
    assertThat(
            List.of(
                sinks(job, 20, text),
                sinks(job.minResources(4, 32), 60, text),
                sinks(job, 60, i -> TextIO.write().to(OUT + i).withNumShards(4))))
        .containsOnly(List.of());
  }

  @Test
  void sinksCollideOnlyWhereTheirNamesAreTheSame() {
    DataflowJob job = DataflowJob.batch();

    assertThat(
            List.of(
                sinks(job, 2, i -> TextIO.write().to(OUT)),
                sinks(
                    job,
                    2,
                    i -> TextIO.write().to(OUT).withShardNameTemplate("-SS").withNumShards(2 + i)),
                sinks(job, 2, i -> FileIO.<String>write().via(TextIO.sink()).to(OUT))))
        .containsOnly(List.of("WARNING file-sinks-collide Write 1"));
    assertThat(
            sinks(
                job,
                2,
                i -> FileIO.<String>write().via(TextIO.sink()).to(OUT).withPrefix("part" + i)))
        .isEmpty();
    assertThat(
            sinks(
                job,
                2,
                i ->
                    PTransform.compose(
                        (PCollection<String> lines) ->
                            lines
                                .apply(
                                    Window.into(FixedWindows.of(Duration.standardMinutes(1 + i))))
                                .apply(TextIO.write().to(OUT).withWindowedWrites()))))
        .isEmpty();
    assertThat(sinks(job, 2, i -> TextIO.write().to(OUT).withSuffix("." + i))).isEmpty();
    assertThat(
            sinks(
                job,
                2,
                i ->
                    TextIO.write()
                        .to(OUT)
                        .withCompression(i == 0 ? Compression.GZIP : Compression.UNCOMPRESSED)))
        .isEmpty();
  }

  @Test
  void localOutputAndLocalTemporaryFilesAreBothAWarning() {
    assertThat(
            List.of(
                batch(
                    TextIO.write()
                        .to(OUT)
                        .withTempDirectory(FileSystems.matchNewResource("temp", true))),
                batch(
                    FileIO.<String>write()
                        .via(TextIO.sink())
                        .to("/data/out")
                        .withTempDirectory("gs://my-bucket/temp")),
                batch(
                    TextIO.write()
                        .to("out")
                        .withTempDirectory(
                            FileSystems.matchNewResource("gs://my-bucket/temp/", true)))))
        .containsOnly(List.of("WARNING file-sink-local Write"));
  }
}
