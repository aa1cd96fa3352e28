package io.github.dataflowintent.dsl.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

class PairingPropertiesTest {
  enum Work {
    STATELESS,
    STATEFUL,
    SUM,
    SHUFFLE,
    COMPOSITE
  }

  enum Naming {
    OWN,
    DEFAULT,
    SHARED
  }

  enum Fate {
    KEPT,
    RENAMED,
    REMOVED,
    ADDED,
    REPLACED
  }

  /**
   * One step of a random graph, with the earlier collection that it reads and what the edit does to
   * it.
   */
  record Choice(Work work, Naming naming, Fate fate, Work replacement, int input) {}

  static class Pass extends DoFn<KV<String, Long>, KV<String, Long>> {
    @ProcessElement
    public void process() {}
  }

  static final class Keep extends Pass {
    @StateId("last")
    final StateSpec<ValueState<Long>> last = StateSpecs.value();
  }

  static final class Totals
      extends PTransform<PCollection<KV<String, Long>>, PCollection<KV<String, Long>>> {
    @Override
    public PCollection<KV<String, Long>> expand(PCollection<KV<String, Long>> pairs) {
      return pairs.apply(ParDo.of(new Pass())).apply("Add", Sum.longsPerKey());
    }
  }

  @Provide
  Arbitrary<List<Choice>> edits() {
    return Combinators.combine(
            Arbitraries.of(Work.class),
            Arbitraries.of(Naming.class),
            Arbitraries.of(Fate.class),
            Arbitraries.of(Work.class),
            Arbitraries.integers().between(0, 99))
        .as(Choice::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(9);
  }

  private static PTransform<? super PCollection<KV<String, Long>>, PCollection<KV<String, Long>>>
      transform(Work work) {
    return switch (work) {
      case STATELESS -> ParDo.of(new Pass());
      case STATEFUL -> ParDo.of(new Keep());
      case SUM -> Sum.longsPerKey();
      case SHUFFLE -> Redistribute.arbitrarily();
      case COMPOSITE -> new Totals();
    };
  }

  private static IntentPipeline pipeline(DataflowJob job, List<Choice> choices, boolean edited) {
    IntentPipeline pipeline = IntentPipeline.create(job.build());
    List<PCollection<KV<String, Long>>> made =
        new ArrayList<>(List.of(pipeline.apply("Source", Create.of(KV.of("a", 1L)))));
    for (Choice choice : choices) {
      PCollection<KV<String, Long>> input = made.get(choice.input() % made.size());
      boolean replaced = edited && choice.fate() == Fate.REPLACED;
      var transform = transform(replaced ? choice.replacement() : choice.work());
      String name =
          edited && choice.fate() == Fate.RENAMED
              ? "Renamed " + made.size()
              : switch (choice.naming()) {
                case OWN -> "Step " + made.size();
                case DEFAULT -> transform.getName();
                case SHARED -> "Shared";
              };
      made.add(
          choice.fate() == (edited ? Fate.REMOVED : Fate.ADDED)
              ? input
              : input.apply(name, transform));
    }
    return pipeline;
  }

  @Property(seed = "5", tries = 100)
  void mappingThatIsOfferedSettlesEveryName(
      @ForAll("edits") List<Choice> choices, @ForAll boolean runnerV2) throws IOException {
    Path file = Files.createDirectories(Path.of("target")).resolve("pairing.json");
    DataflowJob job = DataflowJob.streaming().args(runnerV2 ? "--experiments=use_runner_v2" : "");
    Plans.explain(pipeline(job.args("--explain", "--saveBaseline=" + file), choices, false));
    DataflowJob checked = job.args("--checkBaseline=" + file);
    assertThat(Baselines.findings(pipeline(checked, choices, false).plan())).isEmpty();

    Plan plan = pipeline(checked, choices, true).plan();
    for (String mapping : Baselines.mappingFlags(plan)) {
      assertThat(Baselines.findings(pipeline(checked.args(mapping), choices, true).plan()))
          .as("%s, after %s", mapping, Baselines.findings(plan))
          .noneMatch(
              finding ->
                  finding.rule().matches("update-(step-gone|mapping-unknown)")
                      || finding.message().contains("another step now has the name"));
    }
  }
}
