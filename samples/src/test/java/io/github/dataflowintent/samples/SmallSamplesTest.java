package io.github.dataflowintent.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.testing.Console;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SmallSamplesTest {
  private static String run(Consumer<String[]> main, String... args) {
    return Console.of(() -> main.accept(args));
  }

  @Test
  void largeStep() {
    assertThat(run(LargeStep::main)).contains("25 primes up to 100", "78498 primes up to 1000000");
    assertThat(run(LargeStep::main, "--explain"))
        .containsPattern("with min_ram=64GB\n +Before\n +Count primes");
  }

  @Test
  void skewedViews() {
    assertThat(run(SkewedViews::main)).contains("KV{/about, 5}", "KV{/, 495}");
    assertThat(run(SkewedViews::main, "--explain"))
        .contains("Redistribute after \"Visits\"", "withHotKeyFanout(8) on \"Total");
  }

  @Test
  void limitedCalls() {
    assertThat(run(LimitedCalls::main)).contains("JP pays in JPY");
    assertThatThrownBy(() -> run(LimitedCalls::main, "--maxNumWorkers=50"))
        .hasMessageContainingAll("max-concurrency", "200 calls at once");
  }

  @Test
  void fluent() {
    assertThat(run(Fluent::main)).contains("KV{be, 2}");
    assertThat(run(Fluent::main, "--explain"))
        .contains("group-then-combine", "Redistribute after \"Words\"");
  }

  @Test
  void exportLaunch() {
    assertThat(run(ExportLaunch::main))
        .contains("--launcher-machine-type=e2-standard-2", "\"word_count\"", "\"launchParameter\"");
  }
}
