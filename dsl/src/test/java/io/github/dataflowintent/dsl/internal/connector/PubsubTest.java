package io.github.dataflowintent.dsl.internal.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Plans;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubMessage;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubMessageSchemaCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PubsubTest {
  private static final String TOPIC = "projects/my-project/topics/orders";
  private static final String SUBSCRIPTION = "projects/my-project/subscriptions/orders";

  /** A classic template's parameters. */
  public interface Later extends PipelineOptions {
    ValueProvider<String> getInput();

    void setInput(ValueProvider<String> input);
  }

  private static List<String> grades(Consumer<Pipeline> graph) {
    return Plans.grades(Plans.of(DataflowJob.streaming(), graph));
  }

  private static List<String> gradesOfTwo(Function<String, PubsubIO.Read<String>> read) {
    return grades(
        pipeline -> List.of("A", "B").forEach(name -> pipeline.apply(name, read.apply(name))));
  }

  static Stream<PubsubIO.Read<?>> reads() {
    return Stream.of(
        PubsubIO.readStrings(),
        PubsubIO.readMessages(),
        PubsubIO.readMessagesWithAttributesAndMessageId(),
        PubsubIO.readAvros(String.class));
  }

  @ParameterizedTest
  @MethodSource("reads")
  void topicIsAWarningAndSubscriptionIsNot(PubsubIO.Read<?> read) {
    assertThat(grades(pipeline -> pipeline.apply("Read", read.fromTopic(TOPIC))))
        .containsExactly("WARNING pubsub-topic-read Read");
    assertThat(grades(pipeline -> pipeline.apply("Read", read.fromSubscription(SUBSCRIPTION))))
        .isEmpty();
  }

  @Test
  void namesThatATemplateFillsInAreNotAskedFor() {
    ValueProvider<String> later = PipelineOptionsFactory.as(Later.class).getInput();

    assertThat(grades(pipeline -> pipeline.apply("Read", PubsubIO.readStrings().fromTopic(later))))
        .containsExactly("WARNING pubsub-topic-read Read");
    assertThat(gradesOfTwo(name -> PubsubIO.readStrings().fromSubscription(later))).isEmpty();
  }

  @Test
  void twoReadsOfOneSubscriptionSplitItsMessages() {
    assertThat(gradesOfTwo(name -> PubsubIO.readStrings().fromSubscription(SUBSCRIPTION)))
        .containsExactly("WARNING pubsub-subscription-shared B");
    assertThat(gradesOfTwo(name -> PubsubIO.readStrings().fromSubscription(SUBSCRIPTION + name)))
        .isEmpty();
  }

  static class Address extends DoFn<Long, PubsubMessage> {
    @ProcessElement
    public void process() {}
  }

  private static Plan published(
      DataflowJob job,
      PubsubIO.Write<PubsubMessage> write,
      UnaryOperator<PCollection<PubsubMessage>> coded) {
    return Plans.of(
        job,
        pipeline ->
            coded
                .apply(pipeline.apply(Create.of(1L)).apply("Address", ParDo.of(new Address())))
                .apply("Publish", write));
  }

  @Test
  void noShuffleIsInsertedWhereTheCoderWouldDropTopicsOrOrderingKeys() throws CoderException {
    PubsubMessage message = new PubsubMessage(new byte[0], Map.of(), "id", "key").withTopic(TOPIC);
    PubsubMessage kept = CoderUtils.clone(PubsubMessageSchemaCoder.getSchemaCoder(), message);
    assertThat(List.of(kept.getTopic(), kept.getOrderingKey())).containsExactly(TOPIC, "key");

    for (DataflowJob job :
        List.of(
            DataflowJob.batch().maxConcurrency(5, "Publish"),
            DataflowJob.batch().highFanOut("Address"))) {
      for (PubsubIO.Write<PubsubMessage> write :
          List.of(
              PubsubIO.writeMessagesDynamic(),
              PubsubIO.writeMessages().to(TOPIC).withOrderingKey())) {
        assertThat(published(job, write, messages -> messages).report().errors())
            .singleElement()
            .asString()
            .contains("drops the topic and the ordering key");
        assertThat(
                Plans.grades(
                    published(
                        job,
                        write,
                        messages -> messages.setCoder(PubsubMessageSchemaCoder.getSchemaCoder()))))
            .isEmpty();
      }
      assertThat(
              Plans.grades(
                  published(job, PubsubIO.writeMessages().to(TOPIC), messages -> messages)))
          .isEmpty();
    }
  }
}
