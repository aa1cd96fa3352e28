package io.github.dataflowintent.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.processor.testing.Sources;
import java.util.List;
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
                    IntentPipeline pipeline = IntentPipeline.create(JobOptionsBuilder.create().build());
                    pipeline.apply("Ticks", GenerateSequence.from(0));
                    return pipeline.plan();
                  }
                }
                """));

    Plan plan = (Plan) Sources.call(loader, "test.Job", "run");
    assertThat(plan.toString()).startsWith("Job (streaming)");
    assertThat(plan.report().toString())
        .contains(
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

  @Test
  void javacAndBuildSeeTheSameNestedSteps() {
    String job =
        """
        interface Parts { @Gpu class Score extends DoFn<Long, Long> {} }
        class Base { static class Group { @Gpu static class Rank extends DoFn<Long, Long> {} } }
        @Allow("gpu-container") public class Job extends Base implements Parts {
          static class Helpers { @Gpu abstract static class Model extends DoFn<Long, Long> {} static class Small extends Model {} }
          @Batch static class Other { @Gpu static class Label extends DoFn<Long, Long> {} }
        }
        """;
    Class<?> loaded = Sources.classIn(Sources.load(Sources.compile(job)), "test.Job");
    List<String> atBuild =
        DataflowJob.of(loaded).args("--flexRSGoal=COST_OPTIMIZED").check().errors().stream()
            .map(Finding::message)
            .toList();
    List<String> inJavac =
        Sources.messages(
            Sources.compile(job.replace("@Allow(\"gpu-container\")", "@CostOptimized")).errors());

    for (List<String> errors : List.of(atBuild, inJavac)) {
      assertThat(errors)
          .map(error -> error.replaceFirst(".*@Gpu on (\\w+).*", "$1"))
          .containsExactlyInAnyOrder("Rank", "Small");
    }
  }
}
