package io.github.dataflowintent.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.processor.testing.Sources;
import org.junit.jupiter.api.Test;

/** What a class takes from its superclasses, which javac and the builder must agree on. */
class InheritanceTest {
  @Test
  void stepNestedDeepInASuperclassIsCheckedAtCompileTime() {
    Compilation compilation =
        Sources.compile(
            """
            class Base { static class Steps { @Gpu static class Score extends DoFn<String, String> {} } }
            @CostOptimized public class Job extends Base {}
            """);

    assertThat(Sources.messages(compilation.errors()))
        .singleElement()
        .asString()
        .startsWith("2: [dataflow:flexrs-gpu]");
  }

  @Test
  void nearestModeWinsAndAnAbsentStepIsANote() {
    ClassLoader loader =
        Sources.load(
            Sources.file(
                "test.Job",
                """
                @Batch @HotKeys(steps = "Total") @HighFanOut class Base {}
                @Streaming public class Job extends Base {
                  static Object run() {
                    Pipeline pipeline = IntentPipeline.create(JobOptionsBuilder.fromArgs("--explain").build());
                    pipeline.apply("Ticks", GenerateSequence.from(0));
                    return pipeline.run();
                  }
                }
                """));

    assertThat(Console.of(() -> Sources.call(loader, "test.Job", "run")))
        .contains(
            "Job (streaming)",
            "NOTE [dataflow:inherited-step-absent] @HotKeys(steps = \"Total\") (inherited from"
                + " Base)")
        .doesNotContain("ERROR");
  }

  @Test
  void findingSaysWhereItsIntentWasInheritedFrom() {
    Compilation compilation =
        Sources.compile(
            "@TimeCritical class Base {} class Middle extends Base {} @CostOptimized class Job"
                + " extends Middle {}");

    assertThat(Sources.messages(compilation.errors()))
        .singleElement()
        .asString()
        .contains("@TimeCritical (inherited from Base) conflicts");
  }
}
