package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MinResources;
import java.util.List;
import org.apache.beam.sdk.coders.BigEndianLongCoder;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.InferableFunction;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SimpleFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Every shape of step that can be wired. Each takes numbers and gives numbers, is named "Step", and
 * is built from a class that asks for a Redistribute and 32 GB.
 */
enum Shape {
  PAR_DO((name, in) -> in.apply(name, ParDo.of(new Twice()))),
  INHERITED((name, in) -> in.apply(name, ParDo.of(new Inheriting()))),
  CUSTOM_CODER(
      (name, in) -> in.apply(name, ParDo.of(new Twice())).setCoder(BigEndianLongCoder.of())),
  SIDE_INPUT(Shape::withSideInput),
  OUTPUT_TAGS(Shape::withTags),
  SCHEMA(Shape::withSchema),
  STATEFUL((name, in) -> keyed(name, in).apply(name, ParDo.of(new Stateful()))),
  SPLITTABLE((name, in) -> in.apply(name, ParDo.of(new Splittable()))),
  MAP((name, in) -> in.apply(name, MapElements.via(new Increment()))),
  FLAT_MAP((name, in) -> in.apply(name, FlatMapElements.via(new Neighbours()))),
  COMPOSITE((name, in) -> in.apply(name, new Composite())),
  LIST_INPUT(
      (name, in) ->
          PCollectionList.of(in)
              .and(in.apply(name + " copy", Filter.greaterThan(0L)))
              .apply(name, new Merge()));

  private interface Builder {
    PCollection<Long> apply(String name, PCollection<Long> input);
  }

  @SuppressWarnings("ImmutableEnumChecker") // A lambda without state.
  private final Builder builder;

  Shape(Builder builder) {
    this.builder = builder;
  }

  PCollection<Long> apply(String name, PCollection<Long> input) {
    return builder.apply(name, input);
  }

  boolean takesLanes() {
    return this != STATEFUL && this != SPLITTABLE;
  }

  static PCollection<KV<Long, Long>> keyed(String name, PCollection<Long> in) {
    return in.apply(
        name + " key", WithKeys.of((Long n) -> n % 2).withKeyType(TypeDescriptors.longs()));
  }

  private static PCollection<Long> withSideInput(String name, PCollection<Long> in) {
    PCollectionView<List<Long>> all = in.apply(name + " view", View.asList());
    return in.apply(name, ParDo.of(new AddSize(all)).withSideInputs(all));
  }

  private static PCollection<Long> withTags(String name, PCollection<Long> in) {
    PCollectionTuple both =
        in.apply(
            name,
            ParDo.of(new EvenAndOdd())
                .withOutputTags(EvenAndOdd.EVEN, TupleTagList.of(EvenAndOdd.ODD)));
    return PCollectionList.of(both.get(EvenAndOdd.EVEN))
        .and(both.get(EvenAndOdd.ODD))
        .apply(name + " join", Flatten.pCollections());
  }

  private static PCollection<Long> withSchema(String name, PCollection<Long> in) {
    return in.apply(name, ParDo.of(new ToRow()))
        .setRowSchema(ToRow.SCHEMA)
        .apply(
            name + " field",
            MapElements.into(TypeDescriptors.longs()).via((Row row) -> row.getInt64("n")));
  }

  @HighFanOut
  @MinResources(ramGb = 32)
  abstract static class Marked<I, O> extends DoFn<I, O> {}

  @HighFanOut
  @MinResources(ramGb = 32)
  static class Twice extends DoFn<Long, Long> {
    @ProcessElement
    public void process(@Element Long n, OutputReceiver<Long> out) {
      out.output(n);
      out.output(n + 1);
    }
  }

  static class Inheriting extends Twice {}

  static class AddSize extends Marked<Long, Long> {
    private final PCollectionView<List<Long>> all;

    AddSize(PCollectionView<List<Long>> all) {
      this.all = all;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      context.output(context.element() + context.sideInput(all).size());
    }
  }

  static class EvenAndOdd extends Marked<Long, Long> {
    static final TupleTag<Long> EVEN = new TupleTag<>("even") {};
    static final TupleTag<Long> ODD = new TupleTag<>("odd") {};

    @ProcessElement
    public void process(@Element Long n, MultiOutputReceiver out) {
      out.get(n % 2 == 0 ? EVEN : ODD).output(n);
    }
  }

  static class ToRow extends Marked<Long, Row> {
    static final Schema SCHEMA = Schema.builder().addInt64Field("n").build();

    @ProcessElement
    public void process(@Element Long n, OutputReceiver<Row> out) {
      out.output(Row.withSchema(SCHEMA).addValue(n).build());
    }
  }

  static class Stateful extends Marked<KV<Long, Long>, Long> {
    @StateId("last")
    final StateSpec<ValueState<Long>> lastSpec = StateSpecs.value();

    @ProcessElement
    public void process(
        @Element KV<Long, Long> pair,
        @StateId("last") ValueState<Long> last,
        OutputReceiver<Long> out) {
      last.write(pair.getValue());
      out.output(last.read());
    }
  }

  static class Splittable extends Marked<Long, Long> {
    @GetInitialRestriction
    public OffsetRange range() {
      return new OffsetRange(0, 2);
    }

    @ProcessElement
    public void process(
        @Element Long n, RestrictionTracker<OffsetRange, Long> tracker, OutputReceiver<Long> out) {
      for (long i = tracker.currentRestriction().getFrom(); tracker.tryClaim(i); i++) {
        out.output(n + i);
      }
    }
  }

  @HighFanOut
  @MinResources(ramGb = 32)
  static class Increment extends SimpleFunction<Long, Long> {
    @Override
    public Long apply(Long n) {
      return n + 1;
    }
  }

  @HighFanOut
  @MinResources(ramGb = 32)
  static class Neighbours extends InferableFunction<Long, List<Long>> {
    @Override
    public List<Long> apply(Long n) {
      return List.of(n, n + 2);
    }
  }

  @HighFanOut
  @MinResources(ramGb = 32)
  static class Composite extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply("First", Filter.greaterThan(0L))
          .apply("Second", MapElements.into(TypeDescriptors.longs()).via((Long n) -> n * 2));
    }
  }

  @HighFanOut
  @MinResources(ramGb = 32)
  static class Merge extends PTransform<PCollectionList<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollectionList<Long> in) {
      return in.apply("Flatten", Flatten.pCollections()).apply("Keep", Filter.lessThan(99L));
    }
  }
}
