package io.github.dataflowintent.integration.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.io.jdbc.JdbcIO.DataSourceConfiguration;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.kafka.common.serialization.StringSerializer;
import org.joda.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connectors hold passwords, and their insides change between versions. */
public class ConnectorInsidesTest {
  private static final String PASSWORD = "hunter2";

  private static void graph(Pipeline pipeline) {
    DataSourceConfiguration database =
        DataSourceConfiguration.create("org.h2.Driver", "jdbc:h2:mem:shop;PASSWORD=" + PASSWORD)
            .withUsername(PASSWORD)
            .withPassword(PASSWORD)
            .withConnectionProperties("key=" + PASSWORD);
    Map<String, Object> login =
        Map.of("group.id", PASSWORD, "sasl.jaas.config", "password=" + PASSWORD);
    pipeline
        .apply(
            "Query",
            JdbcIO.<Long>read()
                .withDataSourceConfiguration(database)
                .withQuery("SELECT '" + PASSWORD + "'")
                .withRowMapper(new JdbcTest.Id()))
        .apply(
            "Save",
            JdbcIO.<Long>write()
                .withDataSourceConfiguration(database)
                .withStatement(PASSWORD)
                .withPreparedStatementSetter((id, row) -> {}));
    PCollection<String> lines =
        pipeline
            .apply(
                "Consume",
                KafkaIO.readBytes()
                    .withBootstrapServers("localhost:1")
                    .withTopic(PASSWORD)
                    .withConsumerConfigUpdates(login))
            .apply("Text", ToString.elements())
            .apply("Minutes", Window.into(FixedWindows.of(Duration.standardMinutes(1))));
    lines.apply(
        "Produce",
        KafkaIO.<Void, String>write()
            .withBootstrapServers("localhost:1")
            .withTopic(PASSWORD)
            .withProducerConfigUpdates(login)
            .withValueSerializer(StringSerializer.class)
            .values());
    for (String name : List.of("One", "Two")) {
      lines.apply(
          "Files " + name,
          TextIO.write().to("gs://my-bucket/" + PASSWORD).withWindowedWrites().withNumShards(1));
      pipeline.apply(
          "Messages " + name,
          PubsubIO.readStrings().fromSubscription("projects/my-project/subscriptions/" + PASSWORD));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plan.txt", "plan.json", "plan.html"})
  void passwordReachesNoOutput(String name, @TempDir Path folder) throws IOException {
    Path plan = folder.resolve(name);
    Path baseline = folder.resolve("baseline.json");
    String console =
        Console.of(
            () -> {
              Pipeline pipeline =
                  IntentPipeline.create(
                      DataflowJob.streaming()
                          .maxConcurrency(5, "Produce")
                          .args(
                              OfflineDataflow.flags(
                                  name.endsWith("txt") ? "--explain" : "--explain=" + plan,
                                  "--saveBaseline=" + baseline))
                          .build());
              graph(pipeline);
              pipeline.run();
            });

    assertThat(
            console
                + (Files.exists(plan) ? Files.readString(plan) : "")
                + Files.readString(baseline))
        .contains(
            "jdbc-one-query",
            "jdbc-connections",
            "kafka-offsets-uncommitted",
            "file-sinks-collide",
            "pubsub-subscription-shared",
            "Produce")
        .doesNotContain(PASSWORD);
  }

  /** Has the connector's name, and none of its insides. */
  private static PTransform<PBegin, ?> otherVersion(String name)
      throws ReflectiveOperationException {
    DynamicType.Builder<?> type =
        new ByteBuddy().subclass(Bare.class).name("org.apache.beam.sdk.io." + name);
    return (Bare)
        type.make()
            .load(Bare.class.getClassLoader(), ClassLoadingStrategy.Default.CHILD_FIRST)
            .getLoaded()
            .getConstructor()
            .newInstance();
  }

  public static class Bare extends PTransform<PBegin, PCollection<byte[]>> {
    @Override
    public PCollection<byte[]> expand(PBegin begin) {
      return begin.apply(Impulse.create());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kafka.KafkaIO$Read",
        "kafka.KafkaIO$WriteRecords",
        "jdbc.JdbcIO$ReadWithPartitions",
        "gcp.pubsub.PubsubUnboundedSource",
        "gcp.pubsub.PubsubIO$Write",
        "gcp.bigquery.BigQueryIO$TypedRead",
        "gcp.bigquery.BigQueryIO$Write"
      })
  void versionThatCannotBeReadGivesNoFinding(String name) throws ReflectiveOperationException {
    PTransform<PBegin, ?> connector = otherVersion(name);

    assertThat(
            Plans.grades(
                Plans.of(
                    DataflowJob.streaming().allow("beam-module-version"),
                    pipeline -> pipeline.apply("Step", connector))))
        .isEmpty();
  }
}
