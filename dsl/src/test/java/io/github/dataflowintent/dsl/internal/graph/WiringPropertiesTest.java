package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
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
  /** One step of a random graph: its shape, and which earlier collection it reads. */
  record Choice(Shape shape, int input) {}

  @Provide
  Arbitrary<List<Choice>> graphs() {
    return Combinators.combine(Arbitraries.of(Shape.class), Arbitraries.integers().between(0, 99))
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
    assertThat(Trial.output(IntentPipeline::create, graph))
        .isEqualTo(Trial.output(Pipeline::create, graph));

    Submission wired =
        Trial.submission(
            IntentPipeline::create,
            streaming
                ? DataflowJob.streaming()
                : DataflowJob.batch().args("--experiments=use_runner_v2"),
            graph);
    for (int i = 1; i <= choices.size(); i++) {
      String step = "Step" + i;
      assertThat(wired.hintsOf(step)).containsExactly(Map.of("min_ram_bytes", "32000000000"));
      assertThat(wired.redistributes()).anyMatch(name -> name.startsWith(step + "/"));
    }
  }
}
