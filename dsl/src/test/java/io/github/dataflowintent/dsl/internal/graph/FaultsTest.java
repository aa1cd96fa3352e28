package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.InvalidJobException;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.junit.jupiter.api.Test;

/** A job that cannot start is refused with the step's name and the cause, and with no value. */
class FaultsTest {
  private static final String SECRET = "hunter2";

  static final class Client {
    @Override
    public String toString() {
      return SECRET;
    }
  }

  static class Settings implements Serializable {
    final List<Object> clients = new ArrayList<>(List.of(new Client()));
  }

  static class Holding extends WiringTest.Same {
    final Object held;

    Holding(Object held) {
      this.held = held;
    }

    @Override
    public String toString() {
      return SECRET;
    }
  }

  static class Refusing implements Serializable {
    private void writeObject(ObjectOutputStream unused) throws IOException {
      throw new NotSerializableException("a client for " + SECRET);
    }
  }

  static class HoldingCoder extends CustomCoder<Long> {
    final Object held;

    HoldingCoder(Object held) {
      this.held = held;
    }

    @Override
    public void encode(Long value, OutputStream out) throws IOException {
      VarLongCoder.of().encode(value, out);
    }

    @Override
    public Long decode(InputStream in) throws IOException {
      return VarLongCoder.of().decode(in);
    }
  }

  private static String error(Consumer<PCollection<Long>> graph) {
    Plan plan =
        Plans.of(DataflowJob.batch(), pipeline -> graph.accept(pipeline.apply(Create.of(1L))));
    assertThat(plan.toJson()).doesNotContain(SECRET);
    assertThat(plan.report().errors()).singleElement().extracting(Finding::step).isEqualTo("Step");
    return plan.report().errors().get(0).message();
  }

  @Test
  void causeNamesWhatHoldsTheObject() {
    Client client = new Client();
    Supplier<String> plain = () -> "";

    assertThat(error(in -> in.apply("Step", ParDo.of(new Holding(client)))))
        .contains(
            "the field held of", "FaultsTest$Holding holds an instance of", "FaultsTest$Client");
    assertThat(error(in -> in.apply("Step", ParDo.of(new Holding(new Settings())))))
        .contains("FaultsTest$Client");
    assertThat(error(in -> in.apply("Step", ParDo.of(new Holding(plain)))))
        .contains("a plain lambda");
    assertThat(error(in -> in.apply("Step", ParDo.of(new Holding(new Refusing())))))
        .contains("throws java.io.NotSerializableException");
    assertThat(error(in -> in.apply("Step", Filter.by(n -> n > client.hashCode()))))
        .contains("a lambda in", "FaultsTest captures");
  }

  @Test
  void coderThatCannotBeSentIsFoundByTheTrialTranslation() {
    assertThat(
            error(
                in ->
                    in.apply("Step", ParDo.of(new WiringTest.Same()))
                        .setCoder(new HoldingCoder(new Client()))))
        .contains("FaultsTest$Client cannot be serialized");
    assertThat(
            error(
                in ->
                    in.apply("Step", ParDo.of(new WiringTest.Same()))
                        .setCoder(new HoldingCoder(new Refusing()))))
        .contains("NotSerializableException is thrown");
  }

  static class MakesAClient extends DoFn<Long, Client> {
    @ProcessElement
    public void process() {}
  }

  @Test
  void outputWithoutACoderNamesItsStep() {
    assertThat(error(in -> in.apply("Step", ParDo.of(new MakesAClient()))))
        .contains("cannot infer a coder");
    assertThat(
            error(
                in ->
                    in.apply(
                            "Step",
                            MapElements.into(TypeDescriptor.of(Client.class))
                                .via((Long n) -> new Client()))
                        .setName("clients")))
        .contains("cannot infer a coder");
  }

  @Test
  void runIsRefusedBeforeTheRunnerIsMade() {
    Pipeline pipeline = IntentPipeline.create(DataflowJob.batch().build());
    pipeline.apply(Create.of(1L)).apply("Step", ParDo.of(new Holding(new Client())));

    assertThatThrownBy(pipeline::run)
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining("step-not-serializable] \"Step\"");
  }

  static class Hook extends PTransform<PCollection<Long>, PCollection<Long>> {
    @Override
    public PCollection<Long> expand(PCollection<Long> in) {
      return in.apply(Filter.equal(1L));
    }

    @Override
    public void validate(PipelineOptions options) {
      throw new AssertionError("This may ask a server, or change a table.");
    }
  }

  @Test
  void planDoesNotCallTheUsersValidation() {
    assertThat(
            Plans.grades(
                Plans.of(
                    DataflowJob.batch(),
                    pipeline -> pipeline.apply(Create.of(1L)).apply(new Hook()))))
        .isEmpty();
  }

  static class Base {
    Base(int unused) {}
  }

  static class Derived extends Base implements Serializable {
    Derived() {
      super(0);
    }
  }

  record Link(Object next) implements Serializable {}

  @Test
  void whatCannotBeReadBackOrIsTooDeepIsAFindingToo() {
    Object deep = Stream.<Object>iterate("", Link::new).skip(100_000).findFirst().orElseThrow();

    assertThat(error(in -> in.apply("Step", ParDo.of(new Holding(new Derived())))))
        .contains("FaultsTest$Derived has a superclass");
    assertThat(error(in -> in.apply("Step", ParDo.of(new Holding(deep)))))
        .contains("StackOverflowError");
  }
}
