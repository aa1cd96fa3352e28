package io.github.dataflowintent.integration.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.io.kafka.KafkaSourceDescriptor;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

class KafkaTest {
  private static final KafkaIO.Read<byte[], byte[]> READ =
      KafkaIO.readBytes().withBootstrapServers("localhost:1").withTopic("orders");
  private static final KafkaIO.Read<byte[], byte[]> IN_GROUP =
      READ.withConsumerConfigUpdates(Map.of("group.id", "shop"));

  private static List<String> grades(PTransform<PBegin, ?> read, String... flags) {
    return Plans.grades(
        Plans.of(DataflowJob.streaming().args(flags), pipeline -> pipeline.apply("Read", read)));
  }

  @Test
  void groupThatGetsNoOffsetsIsOneWarningForEveryFormOfRead() {
    assertThat(
            List.of(
                grades(IN_GROUP),
                grades(IN_GROUP.withoutMetadata()),
                grades(IN_GROUP.withMaxNumRecords(9)),
                grades(IN_GROUP.withConsumerConfigUpdates(Map.of("enable.auto.commit", "false")))))
        .containsOnly(List.of("WARNING kafka-offsets-uncommitted Read"));
    assertThat(grades(READ)).containsExactly("NOTE kafka-no-group Read");
  }

  @Test
  void readThatKnowsWhereToResumeDrawsNothing() {
    assertThat(
            List.of(
                grades(IN_GROUP.commitOffsetsInFinalize()),
                grades(IN_GROUP.withConsumerConfigUpdates(Map.of("enable.auto.commit", true))),
                grades(IN_GROUP.withConsumerConfigUpdates(Map.of("enable.auto.commit", "TRUE"))),
                grades(READ.withStartReadTime(Instant.EPOCH))))
        .containsOnly(List.of());
  }

  @Test
  void sourceDescriptorsAreJudgedToo() {
    KafkaIO.ReadSourceDescriptors<String, String> read =
        KafkaIO.<String, String>readSourceDescriptors()
            .withBootstrapServers("localhost:1")
            .withKeyDeserializer(StringDeserializer.class)
            .withValueDeserializer(StringDeserializer.class)
            .withConsumerConfigUpdates(Map.of("group.id", "shop"));
    Function<KafkaIO.ReadSourceDescriptors<String, String>, List<String>> grades =
        chosen ->
            Plans.grades(
                Plans.of(
                    DataflowJob.streaming().args("--experiments=use_runner_v2"),
                    pipeline ->
                        pipeline
                            .apply(
                                "Partitions",
                                Create.of(
                                    KafkaSourceDescriptor.of(
                                        new TopicPartition("orders", 0),
                                        null,
                                        null,
                                        null,
                                        null,
                                        null)))
                            .apply("Read", chosen)));

    assertThat(grades.apply(read)).containsExactly("WARNING kafka-offsets-uncommitted Read");
    assertThat(grades.apply(read.commitOffsets())).isEmpty();
  }

  @Test
  void settingOfTheSplittableReadIsRefusedAsTheRunnerWouldRefuseIt() {
    KafkaIO.Read<byte[], byte[]> read =
        IN_GROUP.commitOffsetsInFinalize().withStopReadTime(Instant.EPOCH);
    Pipeline plain =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(OfflineDataflow.flags("--streaming")).create());
    plain.apply(read);

    assertThatThrownBy(() -> OfflineDataflow.capture(plain::run)).hasMessageContaining("Runner v2");
    assertThat(grades(read)).containsExactly("ERROR kafka-needs-runner-v2 Read");
    assertThat(grades(read, "--experiments=use_runner_v2")).isEmpty();
  }
}
