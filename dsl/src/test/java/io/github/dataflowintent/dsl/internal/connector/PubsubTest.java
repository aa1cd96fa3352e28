package io.github.dataflowintent.dsl.internal.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.testing.Plans;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.ValueProvider;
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
    assertThat(
            grades(
                pipeline ->
                    List.of("A", "B")
                        .forEach(
                            name ->
                                pipeline.apply(
                                    name, PubsubIO.readStrings().fromSubscription(later)))))
        .isEmpty();
  }

  @Test
  void twoReadsOfOneSubscriptionSplitItsMessages() {
    assertThat(
            grades(
                pipeline ->
                    List.of("A", "B")
                        .forEach(
                            name ->
                                pipeline.apply(
                                    name, PubsubIO.readStrings().fromSubscription(SUBSCRIPTION)))))
        .containsExactly("WARNING pubsub-subscription-shared B");
    assertThat(
            grades(
                pipeline ->
                    List.of("A", "B")
                        .forEach(
                            name ->
                                pipeline.apply(
                                    name,
                                    PubsubIO.readStrings().fromSubscription(SUBSCRIPTION + name)))))
        .isEmpty();
  }
}
