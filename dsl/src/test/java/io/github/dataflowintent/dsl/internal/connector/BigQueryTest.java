package io.github.dataflowintent.dsl.internal.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.services.bigquery.model.TableRow;
import com.google.api.services.bigquery.model.TableSchema;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.Method;
import org.apache.beam.sdk.io.gcp.bigquery.InsertRetryPolicy;
import org.apache.beam.sdk.io.gcp.bigquery.WriteResult;
import org.apache.beam.sdk.options.ValueProvider.StaticValueProvider;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.ToString;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BigQueryTest {
  private static final BigQueryIO.Write<Long> SINK =
      BigQueryIO.<Long>write()
          .to("my-project:shop.ids")
          .withSchema(new TableSchema())
          .withFormatFunction(id -> new TableRow())
          .withoutValidation();
  private static final BigQueryIO.TypedRead<TableRow> READ =
      BigQueryIO.readTableRows().from("my-project:shop.ids").withoutValidation();

  private static Plan stream(BigQueryIO.Write<Long> sink, Consumer<WriteResult> after) {
    return Plans.of(
        DataflowJob.streaming(),
        pipeline ->
            after.accept(pipeline.apply("Ticks", GenerateSequence.from(0)).apply("Write", sink)));
  }

  @Test
  void frequentLoadsAreAWarningAndFrequentCommitsAreNot() {
    BigQueryIO.Write<Long> loads = SINK.withMethod(Method.FILE_LOADS);
    Duration often = Duration.standardSeconds(10);

    assertThat(Plans.grades(stream(loads.withTriggeringFrequency(often), result -> {})))
        .containsExactly("WARNING bigquery-load-quota Write");
    assertThat(
            Plans.grades(
                stream(loads.withTriggeringFrequency(Duration.standardMinutes(1)), result -> {})))
        .isEmpty();
    assertThat(
            Plans.grades(
                stream(
                    SINK.withMethod(Method.STORAGE_WRITE_API).withTriggeringFrequency(often),
                    result ->
                        result
                            .getFailedStorageApiInserts()
                            .apply("Rejected", ToString.elements()))))
        .isEmpty();
  }

  @Test
  void warningOnStreamingInsertsSaysWhatBecomesOfABadRow() {
    BigQueryIO.Write<Long> givesUp =
        SINK.withFailedInsertRetryPolicy(InsertRetryPolicy.retryTransientErrors());

    assertThat(stream(SINK, result -> {}).report().findings())
        .singleElement()
        .asString()
        .contains("retried for ever");
    assertThat(
            stream(SINK.withFailedInsertRetryPolicy(InsertRetryPolicy.alwaysRetry()), result -> {})
                .report()
                .toString())
        .contains("retried for ever");
    assertThat(stream(givesUp, result -> {}).report().toString())
        .contains("they vanish")
        .doesNotContain("for ever");
    assertThat(
            stream(
                    givesUp,
                    result -> result.getFailedInserts().apply("Rejected", ToString.elements()))
                .report()
                .toString())
        .doesNotContain("vanish", "for ever");
  }

  static Stream<Consumer<Pipeline>> needingFiles() {
    return Stream.of(
        pipeline -> pipeline.apply("Step", READ),
        pipeline -> pipeline.apply(Create.of(1L)).apply("Step", SINK));
  }

  private static IntentPipeline withoutTempLocation(Consumer<Pipeline> graph, String... flags) {
    String[] all =
        Stream.of(OfflineDataflow.flags(flags))
            .filter(flag -> !flag.startsWith("--tempLocation"))
            .toArray(String[]::new);
    IntentPipeline pipeline =
        IntentPipeline.create(
            DataflowJob.batch().maxWorkers(9).allow("beam-deprecated").args(all).build());
    graph.accept(pipeline);
    return pipeline;
  }

  @ParameterizedTest
  @MethodSource("needingFiles")
  void missingTempLocationIsReportedBeforeBeamRefusesIt(Consumer<Pipeline> graph) {
    assertThat(Plans.grades(withoutTempLocation(graph).plan()))
        .containsExactly("ERROR bigquery-temp-location Step");
    assertThat(withoutTempLocation(graph.andThen(graph)).plan().report().errors())
        .singleElement()
        .asString()
        .contains("\"Step\", \"Step2\"");
    assertThatThrownBy(withoutTempLocation(graph, "--allowRules=bigquery-temp-location")::run)
        .hasMessageContaining("needs a GCS temp location");
  }

  @Test
  void directReadAndALocationOfItsOwnNeedNoTempLocation() {
    assertThat(
            Plans.grades(
                withoutTempLocation(
                        pipeline -> {
                          pipeline.apply(READ.withMethod(BigQueryIO.TypedRead.Method.DIRECT_READ));
                          pipeline
                              .apply(Create.of(1L))
                              .apply(
                                  SINK.withCustomGcsTempLocation(
                                      StaticValueProvider.of("gs://my-bucket/loads")));
                        })
                    .plan()))
        .isEmpty();
  }
}
