package io.github.dataflowintent.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.Plans;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SmallSamplesTest {
  private static String run(Consumer<String[]> main, String... args) {
    return Console.of(() -> main.accept(args));
  }

  private static Plan plan(Consumer<String[]> main, String... args) {
    return DryRun.of(() -> main.accept(args));
  }

  @Test
  void largeStep() {
    assertThat(run(LargeStep::main)).contains("25 primes up to 100", "78498 primes up to 1000000");
    assertThat(Plans.graph(plan(LargeStep::main), "stages"))
        .filteredOn(stage -> stage.get("hints").toString().contains("min_ram=64GB"))
        .singleElement()
        .asString()
        .contains("Count primes");
  }

  @Test
  void skewedViews() {
    assertThat(run(SkewedViews::main)).contains("KV{/about, 5}", "KV{/, 495}");
    assertThat(Plans.wiredSteps(plan(SkewedViews::main), "inserted"))
        .hasSize(2)
        .contains("Visits")
        .anyMatch(step -> step.startsWith("Total"));
  }

  @Test
  void limitedCalls() {
    assertThat(
            Console.of(
                () ->
                    assertThatNoException()
                        .isThrownBy(
                            () -> LimitedCalls.main(new String[] {"--targetParallelism=16"}))))
        .contains("800 rows, with a peak of 4 connections");
  }

  @Test
  void fluent() {
    assertThat(run(Fluent::main)).contains("KV{be, 2}");
    assertThat(Plans.rules(plan(Fluent::main))).contains("group-then-combine");
    assertThat(Plans.wiredSteps(plan(Fluent::main), "inserted")).containsExactly("Words");
  }

  @Test
  void exportLaunch() {
    assertThat(run(ExportLaunch::main))
        .contains("--launcher-machine-type=e2-standard-2", "\"word_count\"", "\"launchParameter\"");
  }
}
