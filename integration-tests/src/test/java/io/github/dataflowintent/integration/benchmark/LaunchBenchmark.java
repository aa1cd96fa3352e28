package io.github.dataflowintent.integration.benchmark;

import io.github.dataflowintent.integration.Jars;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Cold JVMs: {@code build()} and the checker, each against Beam's own parsing of the same settings.
 */
final class LaunchBenchmark {
  private static final String FLAGS =
      "--runner=DataflowRunner --project=my-project --region=us-central1"
          + " --tempLocation=gs://my-bucket/temp --maxNumWorkers=30";
  private static final String FLAGS_OF_THE_INTENT =
      " --streaming --enableStreamingEngine --diskSizeGb=30"
          + " --resourceHints=cpu_count=4,min_ram=16GB --experiments=enable_streaming_rightfitting"
          + " --dataflowServiceOptions=enable_streaming_engine_resource_based_billing";
  private static final String SOURCE =
      """
      @Streaming @CostOptimized @MinResources(cpu = 4, ramGb = 16)
      public class Ours {
        public static void main(String[] args) { OursOptionsBuilder.fromArgs(args).build(); }
      }
      class ByHand {
        public static void main(String[] args) {
          PipelineOptionsFactory.fromArgs(args).as(org.apache.beam.runners.dataflow.options.DataflowPipelineOptions.class);
        }
      }
      """;

  private LaunchBenchmark() {}

  static void run(Path folder) throws IOException {
    Path source = Files.writeString(folder.resolve("Ours.java"), Sources.text("Ours", SOURCE));
    Tools.command(
            "javac",
            "-d",
            folder.toString(),
            "-cp",
            Tools.CLASS_PATH,
            "--processor-path=" + Tools.OUR_PROCESSOR,
            source.toString())
        .run();
    String ours = folder + File.pathSeparator + Tools.CLASS_PATH;
    String withoutUs = folder + File.pathSeparator + Tools.jarsMatching("(?!dataflow-intent).*");
    double[][] seconds =
        Timing.inTurn(
            21,
            List.of(
                java(FLAGS, "-cp", ours, "Ours"),
                java(FLAGS + FLAGS_OF_THE_INTENT, "-cp", withoutUs, "ByHand"),
                java(FLAGS + FLAGS_OF_THE_INTENT, "-jar", Jars.of("dsl", "-checker").toString())));
    Timing.report(
        "cold JVM: build() / PipelineOptionsFactory",
        Timing.median(seconds[0]),
        Timing.median(seconds[1]),
        1.1);
    Timing.report(
        "cold JVM: checker / PipelineOptionsFactory",
        Timing.median(seconds[2]),
        Timing.median(seconds[1]),
        0.2);
  }

  private static Runnable java(String flags, String... start) {
    return Tools.command(
        "java",
        Stream.concat(Stream.of(start), Stream.of(flags.split(" "))).toArray(String[]::new));
  }
}
