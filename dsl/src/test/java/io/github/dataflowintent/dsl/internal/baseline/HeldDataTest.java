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
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes to data that take more than one edit, or more than one step, to show. */
class HeldDataTest {
  @TempDir Path folder;

  private Plan update(Consumer<Pipeline> before, Consumer<Pipeline> after) {
    Path file = folder.resolve("a.json");
    IntentPipeline running =
        IntentPipeline.create(
            DataflowJob.streaming().args("--explain", "--saveBaseline=" + file).build());
    before.accept(running);
    Plans.explain(running);
    IntentPipeline next =
        IntentPipeline.create(DataflowJob.streaming().args("--checkBaseline=" + file).build());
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
