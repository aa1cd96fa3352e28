package io.github.dataflowintent.integration.benchmark;

import io.github.dataflowintent.dsl.testing.TerraformPlans;
import io.github.dataflowintent.integration.Jars;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private static final String GCLOUD =
      "gcloud dataflow flex-template run orders"
          + " --template-file-gcs-location=gs://my-bucket/orders.json --project=my-project"
          + " --region=us-central1 --temp-location=gs://my-bucket/temp --max-workers=30"
          + " --worker-machine-type=n2-standard-4 --enable-streaming-engine"
          + " --parameters=streaming=true,input=orders";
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
    String checker = Jars.of("dsl", "-checker").toString();
    Map<String, Runnable> runs = new LinkedHashMap<>();
    runs.put("by hand", java(FLAGS + FLAGS_OF_THE_INTENT, "-cp", withoutUs, "ByHand"));
    runs.put("build()", java(FLAGS, "-cp", ours, "Ours"));
    runs.put("checker, flags", java(FLAGS + FLAGS_OF_THE_INTENT, "-jar", checker));
    runs.put("check, gcloud", java(GCLOUD, "-jar", checker, "check", "--"));
    for (int jobs : List.of(1, 100, 1000)) {
      Path plan =
          Files.writeString(folder.resolve(jobs + ".json"), TerraformPlans.fleet(jobs).toString());
      runs.put(
          "check, a plan of " + jobs,
          Tools.command("java", "-jar", checker, "check", "--terraform", plan.toString()));
    }
    runs.put(
        "check, 1 with its class, as JSON",
        Tools.command(
            "java",
            "-jar",
            checker,
            "check",
            "--json",
            "--pipeline",
            "Ours",
            "--class-path",
            folder.toString(),
            "--terraform",
            folder.resolve("1.json").toString()));

    List<String> names = List.copyOf(runs.keySet());
    double[][] seconds = Timing.inTurn(21, List.copyOf(runs.values()));
    for (int i = 1; i < names.size(); i++) {
      Timing.report(
          "cold JVM: " + names.get(i) + " / PipelineOptionsFactory",
          Timing.median(seconds[i]),
          Timing.median(seconds[0]));
    }
  }

  private static Runnable java(String flags, String... start) {
    return Tools.command(
        "java",
        Stream.concat(Stream.of(start), Stream.of(flags.split(" "))).toArray(String[]::new));
  }
}
