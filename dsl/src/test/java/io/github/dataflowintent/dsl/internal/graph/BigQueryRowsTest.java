package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableRow;
import com.google.api.services.bigquery.model.TableSchema;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.InvalidJobException;
import io.github.dataflowintent.dsl.testing.LoopbackGoogle;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.Method;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.WriteDisposition;
import org.apache.beam.sdk.io.gcp.bigquery.WriteResult;
import org.apache.beam.sdk.io.gcp.testing.FakeBigQueryServices;
import org.apache.beam.sdk.io.gcp.testing.FakeDatasetService;
import org.apache.beam.sdk.io.gcp.testing.FakeJobService;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ends up in a table that holds the row 111, on Beam's fake BigQuery. */
class BigQueryRowsTest {
  private static final DataflowJob INTENT = DataflowJob.batch().storageWriteApi();
  private static final TableSchema SCHEMA =
      new TableSchema().setFields(List.of(new TableFieldSchema().setName("id").setType("INTEGER")));
  private static final TableReference TABLE =
      new TableReference().setProjectId("my-project").setDatasetId("shop").setTableId("ids");
  private static final Queue<String> REJECTED = new ConcurrentLinkedQueue<>();

  @TempDir Path folder;

  private final FakeDatasetService datasets = new FakeDatasetService();
  private LoopbackGoogle google;

  @BeforeEach
  void fillTable() throws IOException, InterruptedException {
    google = new LoopbackGoogle();
    REJECTED.clear();
    FakeDatasetService.setUp();
    datasets.createDataset("my-project", "shop", "", "", null);
    datasets.createTable(new Table().setTableReference(TABLE).setSchema(SCHEMA));
    datasets.insertAll(TABLE, List.of(new TableRow().set("id", "111")), null);
  }

  @AfterEach
  void stop() {
    google.close();
  }

  private List<String> rows() throws IOException, InterruptedException {
    return datasets.getAllRows("my-project", "shop", "ids").stream()
        .map(row -> row.get("id").toString())
        .sorted()
        .toList();
  }

  private BigQueryIO.Write<String> sink(WriteDisposition disposition) {
    return BigQueryIO.<String>write()
        .to(TABLE)
        .withSchema(SCHEMA)
        .withFormatFunction(id -> new TableRow().set("id", id))
        .withWriteDisposition(disposition)
        .withoutValidation()
        .withTestServices(
            new FakeBigQueryServices()
                .withDatasetService(datasets)
                .withJobService(new FakeJobService()));
  }

  private PipelineOptions local(DataflowJob job) {
    return job.args(
            Stream.of(google.flags())
                .filter(flag -> !flag.matches("--(runner|tempLocation)=.*"))
                .toArray(String[]::new))
        .tempLocation(folder.toString())
        .build();
  }

  private static void readRejected(WriteResult result) {
    result
        .getFailedStorageApiInserts()
        .apply(
            MapElements.into(TypeDescriptors.booleans())
                .via(error -> REJECTED.add(error.getRow().get("id").toString())));
  }

  private static List<String> errorsOf(Pipeline pipeline) {
    InvalidJobException refusal =
        catchThrowableOfType(InvalidJobException.class, () -> pipeline.run().waitUntilFinish());
    return refusal == null
        ? List.of()
        : refusal.report().errors().stream().map(Finding::rule).toList();
  }

  /** Writes the ids with the sink, and returns the errors that stopped it. */
  private List<String> write(
      DataflowJob job,
      BigQueryIO.Write<String> sink,
      Consumer<WriteResult> then,
      List<String> ids) {
    Pipeline pipeline = IntentPipeline.create(local(job));
    then.accept(pipeline.apply(Create.of(ids)).apply("Write", sink));
    return errorsOf(pipeline);
  }

  @Test
  void truncatingWriteIsRefusedHoweverTheApiWasChosen() throws Exception {
    BigQueryIO.Write<String> sink = sink(WriteDisposition.WRITE_TRUNCATE);
    DataflowJob plain = DataflowJob.batch();
    List<String> ids = List.of("222");

    assertThat(
            List.of(
                write(INTENT, sink, BigQueryRowsTest::readRejected, ids),
                write(
                    plain.storageWriteApiAtLeastOnce(), sink, BigQueryRowsTest::readRejected, ids),
                write(
                    plain.args("--useStorageWriteApi"), sink, BigQueryRowsTest::readRejected, ids),
                write(
                    plain,
                    sink.withMethod(Method.STORAGE_WRITE_API),
                    BigQueryRowsTest::readRejected,
                    ids)))
        .containsOnly(List.of("storage-write-truncate"));
    assertThat(rows()).containsExactly("111");
  }

  @Test
  void itsFixReplacesTheRows() throws Exception {
    BigQueryIO.Write<String> sink =
        sink(WriteDisposition.WRITE_TRUNCATE).withMethod(Method.FILE_LOADS);

    assertThat(write(INTENT, sink, result -> {}, List.of("222"))).isEmpty();
    assertThat(rows()).containsExactly("222");
  }

  @Test
  void whatOnlyFileLoadsDoIsNotTakenAway() throws Exception {
    BigQueryIO.Write<String> append = sink(WriteDisposition.WRITE_APPEND);
    TableSchema json =
        new TableSchema().setFields(List.of(new TableFieldSchema().setName("id").setType("json")));

    assertThat(
            List.of(
                sink(WriteDisposition.WRITE_EMPTY),
                append.withSchemaUpdateOptions(
                    Set.of(BigQueryIO.Write.SchemaUpdateOption.ALLOW_FIELD_ADDITION)),
                append.withSchema(json)))
        .map(sink -> write(INTENT, sink, BigQueryRowsTest::readRejected, List.of("222")))
        .containsOnly(List.of("storage-write-changes-table"));
    assertThat(rows()).containsExactly("111");
  }

  @Test
  void templateThatRunsManyTimesCannotCheckForAnEmptyTable() {
    BigQueryIO.Write<String> validated =
        BigQueryIO.<String>write()
            .to(TABLE)
            .withSchema(SCHEMA)
            .withFormatFunction(id -> new TableRow());
    Function<String, List<String>> errorsWith =
        template -> {
          Pipeline pipeline =
              IntentPipeline.create(
                  INTENT.args(google.flags("--explain", "--templateLocation=" + template)).build());
          readRejected(pipeline.apply(Create.of("222")).apply(validated));
          return errorsOf(pipeline);
        };

    assertThat(errorsWith.apply("gs://my-bucket/templates/ids"))
        .containsExactly("storage-write-changes-table");
    assertThat(errorsWith.apply("gs://my-bucket/staging/template_launches/1/job_object")).isEmpty();
  }

  @Test
  void intentLetsNoRowVanish() throws Exception {
    BigQueryIO.Write<String> sink = sink(WriteDisposition.WRITE_APPEND);

    assertThat(write(INTENT, sink, result -> {}, List.of("222", "oops")))
        .containsExactly("storage-write-rows-lost");
    assertThat(rows()).containsExactly("111");

    assertThat(write(INTENT, sink, BigQueryRowsTest::readRejected, List.of("222", "oops")))
        .isEmpty();
    assertThat(rows()).containsExactly("111", "222");
    assertThat(REJECTED).containsExactly("oops");
  }

  @Test
  void errorHandlerCountsAsReading() throws Exception {
    Pipeline pipeline = IntentPipeline.create(local(INTENT));
    try (var handler = pipeline.registerBadRecordErrorHandler(Count.<BadRecord>globally())) {
      pipeline
          .apply(Create.of("222", "oops"))
          .apply(sink(WriteDisposition.WRITE_APPEND).withErrorHandler(handler));
    }

    assertThat(errorsOf(pipeline)).isEmpty();
    assertThat(rows()).containsExactly("111", "222");
  }

  @Test
  void userWhoChoseTheApiIsOnlyWarned() throws Exception {
    BigQueryIO.Write<String> sink =
        sink(WriteDisposition.WRITE_APPEND).withMethod(Method.STORAGE_WRITE_API);

    assertThat(
            DryRun.of(() -> write(INTENT, sink, result -> {}, List.of("222"))).report().toString())
        .contains("WARNING [dataflow:storage-write-rows-unread]");
    assertThat(write(INTENT, sink, result -> {}, List.of("222", "oops"))).isEmpty();
    assertThat(rows()).containsExactly("111", "222");
  }

  @Test
  void plainPipelineOnALocalRunnerLeavesTheTableAlone() throws Exception {
    DataflowJob atLeastOnce = DataflowJob.create().storageWriteApiAtLeastOnce();
    for (DataflowJob job :
        List.of(
            INTENT,
            atLeastOnce,
            DataflowJob.create().storageWriteApi(),
            atLeastOnce.args("--numStorageWriteApiStreams=2"),
            INTENT.args(
                "--storageApiAppendThresholdBytes=1000", "--storageWriteApiMaxRetries=1"))) {
      Pipeline pipeline = Pipeline.create(local(job));
      pipeline.apply(Create.of("222")).apply(sink(WriteDisposition.WRITE_TRUNCATE));

      assertThatThrownBy(pipeline::run).hasStackTraceContaining("[dataflow:plain-pipeline]");
    }
    assertThat(rows()).containsExactly("111");
  }

  @Test
  void plainPipelineOnALocalRunnerStillLoadsFiles() throws Exception {
    Pipeline pipeline = Pipeline.create(local(INTENT));
    pipeline
        .apply(Create.of("222"))
        .apply(sink(WriteDisposition.WRITE_TRUNCATE).withMethod(Method.FILE_LOADS));

    assertThat(errorsOf(pipeline)).isEmpty();
    assertThat(rows()).containsExactly("222");
  }

  @Test
  void plainPipelineForDataflowIsNotBlamedForTheSinksOwnMethod() {
    Pipeline pipeline = Pipeline.create(INTENT.args(OfflineDataflow.flags()).build());
    pipeline
        .apply(Create.of("222"))
        .apply("Write", sink(WriteDisposition.WRITE_APPEND).withMethod(Method.STORAGE_WRITE_API));

    assertThat(OfflineDataflow.capture(pipeline::run).names()).contains("Write/StorageApiLoads");
  }

  @Test
  void plainPipelineForDataflowGetsTheSameVerdicts() {
    BiFunction<WriteDisposition, Consumer<WriteResult>, Throwable> submit =
        (disposition, then) -> {
          Pipeline pipeline = Pipeline.create(INTENT.args(OfflineDataflow.flags()).build());
          then.accept(pipeline.apply(Create.of("222")).apply(sink(disposition)));
          return catchThrowable(pipeline::run);
        };

    assertThat(submit.apply(WriteDisposition.WRITE_TRUNCATE, BigQueryRowsTest::readRejected))
        .hasMessageContaining("storage-write-truncate");
    assertThat(submit.apply(WriteDisposition.WRITE_EMPTY, BigQueryRowsTest::readRejected))
        .hasMessageContaining("storage-write-changes-table");
    assertThat(submit.apply(WriteDisposition.WRITE_APPEND, result -> {}))
        .hasMessageContaining("storage-write-rows-lost");
    assertThat(submit.apply(WriteDisposition.WRITE_APPEND, BigQueryRowsTest::readRejected))
        .isNull();
  }
}
