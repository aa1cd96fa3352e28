package io.github.dataflowintent.integration.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the named benchmarks. Each prints ratios of times that it measured side by side. */
public final class Benchmarks {
  private Benchmarks() {}

  public static void main(String[] names) throws IOException {
    Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "benchmark");
    System.out.printf(
        "Java %s, %d cores%n", Runtime.version(), Runtime.getRuntime().availableProcessors());
    for (String name : names) {
      switch (name) {
        case "compile" -> CompileBenchmark.run(folder);
        case "launch" -> LaunchBenchmark.run(folder);
        case "wiring" -> WiringBenchmark.run();
        case "baseline" -> BaselineBenchmark.run(folder);
        case "growth" -> GrowthBenchmark.run();
        default -> throw new IllegalArgumentException("No benchmark is named " + name);
      }
    }
  }
}
