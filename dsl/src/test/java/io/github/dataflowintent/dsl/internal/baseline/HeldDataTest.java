package io.github.dataflowintent.dsl.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.annotations.Allow;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.DoubleCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.Max;
import org.apache.beam.sdk.transforms.Mean;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes to data that take more than one edit, or more than one step, to show. */
class HeldDataTest {
  @TempDir Path folder;

  private Plan update(Consumer<Pipeline> before, Consumer<Pipeline> after, String... flags) {
    Path file = folder.resolve("a.json");
    IntentPipeline running =
        IntentPipeline.create(
            DataflowJob.streaming().args("--explain", "--saveBaseline=" + file).build());
    before.accept(running);
    Plans.explain(running);
    IntentPipeline next =
        IntentPipeline.create(
            DataflowJob.streaming().args("--checkBaseline=" + file).args(flags).build());
    after.accept(next);
    return next.plan();
  }

  static final class Nothing<T> extends DoFn<byte[], T> {
    @ProcessElement
    public void process() {}
  }

  private static <T> PCollection<T> of(Pipeline pipeline, String name, Coder<T> coder) {
    return pipeline
        .apply(name + " start", Impulse.create())
        .apply(name, ParDo.of(new Nothing<T>()))
        .setCoder(coder);
  }

  private static Consumer<Pipeline> shuffled(Coder<?> coder) {
    return pipeline -> of(pipeline, "Make", coder).apply("Hold", Redistribute.arbitrarily());
  }

  @Test
  void fieldAddedToAKeyIsARisk() {
    Schema key = Schema.builder().addStringField("shop").build();
    Schema wider =
        Schema.builder().addFields(key.getFields()).addNullableStringField("till").build();
    Function<Schema, Consumer<Pipeline>> groupedBy =
        schema ->
            pipeline ->
                of(pipeline, "Make", KvCoder.of(RowCoder.of(schema), VarLongCoder.of()))
                    .apply("Hold", GroupByKey.create());
    assertThat(Baselines.findings(update(groupedBy.apply(key), groupedBy.apply(wider))))
        .singleElement()
        .asString()
        .contains("update-schema-risk", "The key Row");
  }

  @Test
  void coderBetweenFusedStepsMayChange() {
    assertThat(
            Baselines.findings(
                update(
                    pipeline -> of(pipeline, "Make", VarLongCoder.of()),
                    pipeline -> of(pipeline, "Make", StringUtf8Coder.of()))))
        .isEmpty();
  }

  @Test
  void reshuffleDoesNotCarryOnAsARedistribute() {
    Consumer<Pipeline> reshuffled =
        pipeline -> of(pipeline, "Make", VarLongCoder.of()).apply("Hold", Reshuffle.viaRandomKey());
    assertThat(Baselines.grades(update(reshuffled, shuffled(VarLongCoder.of()))))
        .containsExactly("WARNING update-data-dropped");
  }

  /** Keeps its parts to itself, and one of them is the coder again. */
  static final class Tree extends CustomCoder<String> {
    private final Map<Class<?>, Coder<?>> parts = new HashMap<>();

    Tree(Coder<?> leaves) {
      parts.putAll(Map.of(Tree.class, this, Object.class, leaves, Long.class, VarLongCoder.of()));
    }

    @Override
    public void encode(String value, OutputStream out) {}

    @Override
    public String decode(InputStream in) {
      return parts.toString();
    }
  }

  @Test
  void partsThatACoderDoesNotDeclareAreCompared() {
    assertThat(
            Baselines.findings(
                update(
                    shuffled(new Tree(StringUtf8Coder.of())),
                    shuffled(new Tree(StringUtf8Coder.of())))))
        .isEmpty();
    assertThat(
            Baselines.findings(
                update(
                    shuffled(new Tree(StringUtf8Coder.of())),
                    shuffled(new Tree(DoubleCoder.of())))))
        .first()
        .asString()
        .contains("update-coder", "StringUtf8Coder and is DoubleCoder");
  }

  static final class Order implements Serializable {
    NeedsAWorker detail;
  }

  static final class NeedsAWorker implements Serializable {
    private static final long serialVersionUID = 1L;
    static final int NATIVE = Integer.parseInt(System.getProperty("no.such.property"));
  }

  @Test
  void classThatCannotBeInitializedHereIsPassedOver() {
    Consumer<Pipeline> job = shuffled(SerializableCoder.of(Order.class));
    assertThat(Baselines.findings(update(job, job))).isEmpty();
  }

  @Allow("update-coder")
  static final class Migrated<T> extends PTransform<PCollection<T>, PCollection<T>> {
    @Override
    public PCollection<T> expand(PCollection<T> input) {
      return input.apply("Hold", Redistribute.arbitrarily());
    }
  }

  private static <T> Consumer<Pipeline> heldThrice(Coder<T> coder) {
    return pipeline -> {
      PCollection<T> made = of(pipeline, "Make", coder);
      made.apply("A", new Migrated<>());
      made.apply("B", Redistribute.arbitrarily());
      made.apply("C", Redistribute.arbitrarily());
    };
  }

  @Test
  void oneChangeIsOneFindingAndAStepsWaiverCoversThatStepAlone() {
    assertThat(
            Baselines.findings(
                update(heldThrice(VarLongCoder.of()), heldThrice(StringUtf8Coder.of()))))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.message()).contains("in \"B\", \"C\".");
              assertThat(finding.step()).isEqualTo("B");
            });
  }

  private static Consumer<Pipeline> unnamedGroupings(String... sources) {
    return pipeline ->
        Stream.of(sources)
            .forEach(
                source ->
                    of(pipeline, source, KvCoder.of(StringUtf8Coder.of(), VarLongCoder.of()))
                        .apply(GroupByKey.create()));
  }

  @Test
  void unnamedStepsThatChangePlacesAreMappedBack() {
    Plan swapped =
        update(unnamedGroupings("Sales", "Refunds"), unnamedGroupings("Refunds", "Sales"));
    assertThat(Baselines.grades(swapped)).containsExactly("WARNING update-name-taken");
    assertThat(Baselines.entries(Baselines.mappingFlags(swapped).get(0)))
        .isEqualTo(Map.of("GroupByKey", "GroupByKey2", "GroupByKey2", "GroupByKey"));
  }

  private static PCollection<KV<String, Long>> pairs(Pipeline pipeline, String name) {
    return of(pipeline, name, KvCoder.of(StringUtf8Coder.of(), VarLongCoder.of()));
  }

  @Test
  void stepsThatAreGivenOneNameAreNumberedToo() {
    Consumer<Pipeline> orders =
        pipeline -> pairs(pipeline, "Orders").apply("Sum", Sum.longsPerKey());
    Consumer<Pipeline> both =
        ((Consumer<Pipeline>) pipeline -> pairs(pipeline, "Clicks").apply("Sum", Sum.longsPerKey()))
            .andThen(orders);

    assertThat(Baselines.mappingFlags(update(orders, both)))
        .singleElement()
        .asString()
        .contains("\"Sum\":\"Sum2\"");
    assertThat(Baselines.mappingFlags(update(both, orders)))
        .singleElement()
        .asString()
        .contains("\"Sum\":\"\"", "\"Sum2\":\"Sum\"");
    assertThat(
            Baselines.findings(
                update(
                    orders,
                    orders.andThen(
                        pipeline -> pairs(pipeline, "Clicks").apply("Sum2", Sum.longsPerKey())))))
        .isEmpty();
  }

  @Test
  void onlyUnnamedStepOfItsKindMayMoveAlongItsBranchButNotToAnother() {
    Consumer<Pipeline> sumFirst =
        pipeline ->
            pairs(pipeline, "Orders")
                .apply(Sum.longsPerKey())
                .apply("Some", Filter.by(sum -> true))
                .apply("Shops", Keys.create());
    Consumer<Pipeline> sumLast =
        pipeline ->
            pairs(pipeline, "Orders")
                .apply("Some", Filter.by(sum -> true))
                .apply(Sum.longsPerKey())
                .apply("Shops", Keys.create());
    assertThat(Baselines.findings(update(sumFirst, sumLast))).isEmpty();
    assertThat(Baselines.findings(update(sumLast, sumFirst))).isEmpty();

    Function<Integer, Consumer<Pipeline>> summing =
        which ->
            pipeline ->
                List.of(pairs(pipeline, "Orders"), pairs(pipeline, "Clicks"))
                    .get(which)
                    .apply(Sum.longsPerKey());
    assertThat(Baselines.grades(update(summing.apply(0), summing.apply(1))))
        .containsExactly("WARNING update-name-taken");
  }

  static final class Pass extends DoFn<KV<String, Long>, KV<String, Long>> {
    @ProcessElement
    public void process() {}
  }

  @Test
  void unnamedStepWithASideInputIsFollowedToItsNewNumber() {
    Function<Boolean, Consumer<Pipeline>> job =
        inserted ->
            pipeline -> {
              PCollectionView<Iterable<Long>> rates =
                  of(pipeline, "Rate", VarLongCoder.of()).apply("Rates", View.asIterable());
              PCollection<KV<String, Long>> orders = pairs(pipeline, "Orders");
              (inserted ? orders.apply(ParDo.of(new Pass())) : orders)
                  .apply(ParDo.of(new Pass()).withSideInputs(rates))
                  .apply(ParDo.of(new Pass()));
            };
    Plan plan = update(job.apply(false), job.apply(true));
    assertThat(Baselines.grades(plan)).containsExactly("WARNING update-name-taken");
    String mapping = Baselines.mappingFlags(plan).get(0);
    assertThat(Baselines.entries(mapping)).containsEntry("ParDo(Pass)", "ParDo(Pass)2");
    assertThat(Baselines.findings(update(job.apply(false), job.apply(true), mapping))).isEmpty();
  }

  private static Consumer<Pipeline> twoCombines(
      String first, Combine.CombineFn<Long, ?, ?> fn, String second) {
    return pipeline -> {
      PCollection<KV<String, Long>> orders = pairs(pipeline, "Orders");
      orders.apply(first, Combine.perKey(fn));
      orders.apply(second, Sum.longsPerKey());
    };
  }

  @Test
  void renamedSiblingsAreToldApartByWhatTheyHoldOrElseCalledAGuess() {
    Plan distinct = update(twoCombines("A", Mean.of(), "B"), twoCombines("Z", Mean.of(), "Y"));
    assertThat(Baselines.entries(Baselines.mappingFlags(distinct).get(0)))
        .containsEntry("A", "Z")
        .containsEntry("B", "Y");
    assertThat(Baselines.findings(distinct))
        .singleElement()
        .asString()
        .doesNotContain("another pairing");

    Plan alike = update(twoCombines("A", Max.ofLongs(), "B"), twoCombines("Z", Max.ofLongs(), "Y"));
    assertThat(Baselines.findings(alike).get(0).message().split("another pairing fits as well", -1))
        .hasSize(3);
  }

  @Test
  void entryForAPartThatAParDoNeverHadIsReported() {
    Consumer<Pipeline> job = pipeline -> pairs(pipeline, "Orders");
    assertThat(
            Baselines.grades(
                update(job, job, "--transformNameMapping={\"Orders/Typo\":\"Orders\"}")))
        .containsExactly("WARNING update-mapping-unknown");
  }

  @Test
  void stepWithAnEmptyNameIsNotTakenForARemoval() {
    Consumer<Pipeline> job = pipeline -> pairs(pipeline, "Orders").apply("", Sum.longsPerKey());
    assertThat(Baselines.findings(update(job, job.andThen(pipeline -> pairs(pipeline, "Clicks")))))
        .isEmpty();
  }

  @Test
  void twoStepsThatAreMappedToOneLoseData() {
    Consumer<Pipeline> one = pipeline -> pairs(pipeline, "Orders").apply("C", Sum.longsPerKey());
    assertThat(
            Baselines.grades(
                update(
                    twoCombines("A", Max.ofLongs(), "B"),
                    one,
                    "--transformNameMapping={\"A\":\"C\",\"B\":\"C\"}")))
        .containsExactly("WARNING update-data-dropped");
  }

  @Test
  void unnamedStepThatMovesUpWhenAnEarlierOneGoesKeepsItsOwnData() {
    Plan plan = update(unnamedGroupings("Sales", "Refunds"), unnamedGroupings("Refunds"));
    assertThat(Baselines.mappingFlags(plan))
        .singleElement()
        .satisfies(
            flag ->
                assertThat(Baselines.entries(flag))
                    .containsEntry("GroupByKey", "")
                    .containsEntry("GroupByKey2", "GroupByKey"));
  }
}
