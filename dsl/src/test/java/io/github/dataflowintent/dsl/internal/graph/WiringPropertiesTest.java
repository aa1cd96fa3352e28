package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

class WiringPropertiesTest {
  /**
   * One step of a random graph: its shape, which earlier collection it reads, and whether its calls
   * are capped.
   */
  record Choice(Shape shape, int input, boolean capped) {
    boolean isLimited() {
      return capped && shape.takesLanes();
    }
  }

  @Provide
  Arbitrary<List<Choice>> graphs() {
    return Combinators.combine(
            Arbitraries.of(Shape.class),
            Arbitraries.integers().between(0, 99),
            Arbitraries.of(true, false))
        .as(Choice::new)
        .list()
        .ofMinSize(2)
        .ofMaxSize(5);
  }

  @Property(seed = "4", tries = 20)
  void randomGraphKeepsItsResultsAndGainsItsWiring(
      @ForAll("graphs") List<Choice> choices, @ForAll boolean streaming) {
    UnaryOperator<PCollection<Long>> graph =
        source -> {
          List<PCollection<Long>> made = new ArrayList<>(List.of(source));
          for (Choice choice : choices) {
            made.add(
                choice.shape().apply("Step" + made.size(), made.get(choice.input() % made.size())));
          }
          return PCollectionList.of(made).apply("All", Flatten.pCollections());
        };
    String[] limited =
        IntStream.range(0, choices.size())
            .filter(i -> choices.get(i).isLimited())
            .mapToObj(i -> "Step" + (i + 1))
            .toArray(String[]::new);
    UnaryOperator<DataflowJob> capping =
        job -> limited.length == 0 ? job : job.maxConcurrency(2, limited);

    assertThat(Trial.output(IntentPipeline::create, capping.apply(DataflowJob.create()), graph))
        .isEqualTo(Trial.output(Pipeline::create, graph));

    Submission wired =
        Trial.submission(
            IntentPipeline::create,
            capping.apply(
                streaming
                    ? DataflowJob.streaming()
                    : DataflowJob.batch().args("--experiments=use_runner_v2")),
            graph);
    for (int i = 1; i <= choices.size(); i++) {
      String step = "Step" + i;
      assertThat(wired.hintsOf(step)).containsExactly(Map.of("min_ram_bytes", "32000000000"));
      assertThat(wired.redistributes()).anyMatch(name -> name.startsWith(step + "/"));
      assertThat(
              wired.names().stream()
                  .anyMatch(name -> name.startsWith(step + "/") && name.endsWith("/Lanes")))
          .isEqualTo(choices.get(i - 1).isLimited());
    }
  }
}
