package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Mean;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A baseline is worked out from the rewrites. These hold it to the graphs that wiring really makes.
 */
class WiredBaselineTest {
  private static final String RUNNER_V2 = "--experiments=use_runner_v2";

  private static Path newFile() throws IOException {
    return Files.createTempFile(Files.createDirectories(Path.of("target")), "baseline", ".json");
  }

  private static Path saved(DataflowJob job, UnaryOperator<PCollection<Long>> graph)
      throws IOException {
    Path file = newFile();
    Trial.submission(IntentPipeline::create, job.args("--saveBaseline=" + file), graph);
    return file;
  }

  @ParameterizedTest
  @EnumSource
  void everyNameIsOneThatTheRunnerSendsAndEveryShuffleIsListed(Shape shape) throws IOException {
    for (String runner : List.of(RUNNER_V2, "--experiments=disable_runner_v2")) {
      Path file = newFile();
      DataflowJob job =
          DataflowJob.streaming()
              .allow("wiring-needs-runner-v2")
              .args(runner, "--saveBaseline=" + file);
      Submission sent =
          Trial.submission(IntentPipeline::create, job, numbers -> shape.apply("Step", numbers));
      assertThat(Baselines.names(file)).allMatch(sent::sends).containsAll(sent.redistributes());
      assertThat(sent.redistributes()).isNotEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"STATEFUL", "SPLITTABLE"})
  void lanesAreListedUnderTheNamesThatTheRunnerSends(Shape shape) throws IOException {
    for (String runner : List.of(RUNNER_V2, "--experiments=disable_runner_v2")) {
      Path file = newFile();
      DataflowJob job =
          DataflowJob.streaming()
              .allow("wiring-needs-runner-v2")
              .maxConcurrency(5, "Step")
              .args(runner, "--saveBaseline=" + file);
      Submission sent =
          Trial.submission(IntentPipeline::create, job, numbers -> shape.apply("Step", numbers));

      assertThat(Baselines.names(file))
          .allMatch(sent::sends)
          .anyMatch(name -> name.endsWith("/Lanes/Group"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {RUNNER_V2, ""})
  void capCanBeAddedAndRetunedButRemovingItLeavesDataBehind(String runner) throws IOException {
    DataflowJob job = DataflowJob.streaming().args(runner);
    UnaryOperator<PCollection<Long>> call =
        numbers -> numbers.apply("Call", ParDo.of(new WiringTest.Same()));
    String capped = "--checkBaseline=" + saved(job.maxConcurrency(5, "Call"), call);

    DataflowJob added = job.maxConcurrency(5, "Call").args("--checkBaseline=" + saved(job, call));
    List<String> mapping = Baselines.mappingFlags(Trial.plan(added, call));

    assertThat(mapping).hasSize(runner.isEmpty() ? 1 : 0);
    assertThat(Baselines.findings(Trial.plan(added.args(mapping.toArray(String[]::new)), call)))
        .isEmpty();
    assertThat(Baselines.findings(Trial.plan(job.maxConcurrency(9, "Call").args(capped), call)))
        .isEmpty();
    assertThat(Trial.plan(job.args(capped), call).report().errors())
        .asString()
        .contains("Call/Lanes");
  }

  @ParameterizedTest
  @ValueSource(strings = {RUNNER_V2, ""})
  void wiringByHandHasTheBaselineOfTheIntent(String runner) throws IOException {
    DataflowJob job = DataflowJob.streaming().args(runner);
    Function<
            PTransform<PCollection<KV<Long, Long>>, PCollection<KV<Long, Double>>>,
            UnaryOperator<PCollection<Long>>>
        means =
            mean ->
                numbers ->
                    Shape.keyed("Mean", numbers).apply("Mean", mean).apply("Keys", Keys.create());
    Path declared = saved(job.hotKeys(8, "Mean"), means.apply(Mean.perKey()));
    assertThat(declared).content().contains("PostCombine/GroupByKey");
    Plan byHand =
        Trial.plan(
            job.args("--checkBaseline=" + declared),
            means.apply(Mean.<Long, Long>perKey().withHotKeyFanout(8)));
    assertThat(Baselines.findings(byHand)).isEmpty();

    UnaryOperator<PCollection<Long>> doubled =
        numbers ->
            numbers.apply(
                "Double", MapElements.into(TypeDescriptors.longs()).via((Long n) -> 2 * n));
    assertThat(saved(job.highFanOut("Double"), doubled))
        .hasSameTextualContentAs(
            saved(
                job,
                numbers ->
                    doubled
                        .apply(numbers)
                        .apply("Double/Redistribute", Redistribute.arbitrarily())));
  }

  @Test
  void splittableParDoKeepsItsNamesOnRunnerV1() {
    DataflowJob job = DataflowJob.streaming().args("--experiments=disable_runner_v2");
    assertThat(
            Plans.graph(
                Trial.plan(job, numbers -> Shape.SPLITTABLE.apply("Step", numbers)), "renamed"))
        .isEmpty();
    assertThat(
            Trial.submission(
                    Pipeline::create,
                    DataflowJob.streaming().allow("plain-pipeline"),
                    numbers -> Shape.SPLITTABLE.apply("Step", numbers))
                .sends("Step/ParMultiDo(Splittable)"))
        .isTrue();
  }

  /**
   * One step of a random graph: its shape, which earlier collection it reads, and whether it is
   * renamed.
   */
  record Choice(Shape shape, int input, boolean renamed) {}

  @Provide
  Arbitrary<List<Choice>> graphs() {
    return Combinators.combine(
            Arbitraries.of(Shape.class),
            Arbitraries.integers().between(0, 99),
            Arbitraries.of(true, false))
        .as(Choice::new)
        .list()
        .ofMinSize(2)
        .ofMaxSize(7);
  }

  private static UnaryOperator<PCollection<Long>> graph(List<Choice> choices, String newPrefix) {
    return source -> {
      List<PCollection<Long>> made = new ArrayList<>(List.of(source));
      for (Choice choice : choices) {
        made.add(
            choice
                .shape()
                .apply(
                    (choice.renamed() ? newPrefix : "Step") + made.size(),
                    made.get(choice.input() % made.size())));
      }
      return PCollectionList.of(made).apply("All", Flatten.pCollections());
    };
  }

  @Property(seed = "11", tries = 25)
  void renamedStepsAreMappedToThemselvesAndTheMappingClearsTheFinding(
      @ForAll("graphs") List<Choice> choices) throws IOException {
    DataflowJob job = DataflowJob.streaming();
    DataflowJob checked = job.args("--checkBaseline=" + saved(job, graph(choices, "Step")));
    List<String> offered = Baselines.mappingFlags(Trial.plan(checked, graph(choices, "Part")));

    assertThat(offered).hasSize(choices.stream().anyMatch(Choice::renamed) ? 1 : 0);
    offered.forEach(
        flag ->
            assertThat(Baselines.entries(flag))
                .allSatisfy(
                    (from, to) -> assertThat(to).isEqualTo(from.replaceFirst("^Step", "Part"))));
    assertThat(
            Baselines.findings(
                Trial.plan(checked.args(offered.toArray(String[]::new)), graph(choices, "Part"))))
        .isEmpty();
  }
}
