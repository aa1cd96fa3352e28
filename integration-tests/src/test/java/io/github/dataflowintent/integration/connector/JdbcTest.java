package io.github.dataflowintent.integration.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.io.jdbc.JdbcIO.DataSourceConfiguration;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcTest {
  private static final DataSourceConfiguration DATABASE =
      DataSourceConfiguration.create("org.h2.Driver", "jdbc:h2:mem:shop");
  private static final DataflowJob WIDE = DataflowJob.batch().threads(16);

  private static final Id ANONYMOUS = new Id() {};

  static class Id implements JdbcIO.RowMapper<Long> {
    @Override
    public Long mapRow(ResultSet row) throws SQLException {
      return row.getLong(1);
    }
  }

  /** This build's connector is older than its Beam. */
  private static Plan plan(DataflowJob job, Consumer<Pipeline> graph) {
    return Plans.of(job.allow("beam-module-version"), graph);
  }

  @Test
  void olderConnectorIsAWarningOnlyWhereAStepUsesIt() {
    assertThat(Plans.of(WIDE, pipeline -> pipeline.apply(partitioned())).report().findings())
        .singleElement()
        .asString()
        .contains("beam-module-version", "beam-sdks-java-io-jdbc is 2.71");
    assertThat(Plans.grades(Plans.of(WIDE, pipeline -> pipeline.apply(Create.of(1L))))).isEmpty();
  }

  private static JdbcIO.Write<Long> write(DataSourceConfiguration database) {
    return JdbcIO.<Long>write()
        .withDataSourceConfiguration(database)
        .withStatement("MERGE INTO ids VALUES (?)")
        .withPreparedStatementSetter((id, row) -> row.setLong(1, id));
  }

  private static JdbcIO.ReadAll<Long, Long> readAll() {
    return JdbcIO.<Long, Long>readAll()
        .withDataSourceConfiguration(DATABASE)
        .withQuery("SELECT ?")
        .withParameterSetter((id, row) -> row.setLong(1, id))
        .withRowMapper(new Id());
  }

  private static JdbcIO.ReadWithPartitions<Long, Long> partitioned() {
    return JdbcIO.<Long>readWithPartitions()
        .withDataSourceConfiguration(DATABASE)
        .withTable("ids")
        .withPartitionColumn("id")
        .withRowMapper(new Id());
  }

  private static Plan after(DataflowJob job, PTransform<PCollection<Long>, ?> step) {
    return plan(job, pipeline -> pipeline.apply("Ids", Create.of(1L)).apply("Step", step));
  }

  private static Plan from(DataflowJob job, PTransform<PBegin, ?> step) {
    return plan(job, pipeline -> pipeline.apply("Step", step));
  }

  @Test
  void oneQueryIsANoteAndRangesAreNot() {
    assertThat(
            List.of(
                from(
                    WIDE,
                    JdbcIO.<Long>read()
                        .withDataSourceConfiguration(DATABASE)
                        .withQuery("SELECT 1")
                        .withRowMapper(new Id())),
                from(
                    WIDE,
                    JdbcIO.readRows()
                        .withDataSourceConfiguration(DATABASE)
                        .withQuery("SELECT 1")
                        .withSchema(Schema.builder().addInt64Field("id").build())),
                from(WIDE, partitioned().withNumPartitions(1))))
        .map(Plans::grades)
        .containsOnly(List.of("NOTE jdbc-one-query Step"));
    assertThat(Plans.grades(from(WIDE, partitioned()))).isEmpty();
  }

  @Test
  void rangesWithAnAnonymousRowMapperCannotStart() {
    Pipeline plain =
        Pipeline.create(PipelineOptionsFactory.fromArgs(OfflineDataflow.flags()).create());
    plain.apply(partitioned().withRowMapper(ANONYMOUS));

    assertThatThrownBy(plain::run).hasMessageContaining("display data");
    assertThat(from(WIDE, partitioned().withRowMapper(ANONYMOUS)).report().errors())
        .singleElement()
        .asString()
        .contains("step-untranslatable", "JdbcIO$ReadWithPartitions", "named class");
  }

  @Test
  void planShowsTheMostConnections() {
    Function<PTransform<PCollection<Long>, ?>, String> said =
        step -> after(WIDE, step).report().toString();

    assertThat(
            List.of(
                write(DATABASE),
                write(DATABASE).withResults(),
                readAll(),
                write(DATABASE)
                    .withDataSourceProviderFn(
                        JdbcIO.PoolableDataSourceProvider.of(DATABASE.withMaxConnections(50)))))
        .allSatisfy(
            step ->
                assertThat(said.apply(step))
                    .contains(
                        "up to 80 connections, 8 from each of 10 workers",
                        "16 threads share that pool",
                        "@MaxConcurrency(value = n, steps = \"Step\")"));
    assertThat(
            List.of(
                write(DATABASE.withMaxConnections(50)),
                write(DATABASE).withDataSourceProviderFn(unused -> null)))
        .allSatisfy(
            step ->
                assertThat(said.apply(step))
                    .contains("up to 160 connections")
                    .doesNotContain("pool"));
  }

  @Test
  void capGoesBeforeTheCallsAndAnswersTheNote() {
    DataflowJob capped = WIDE.maxConcurrency(5, "Step");

    assertThat(
            List.of(
                after(capped, write(DATABASE)),
                after(capped, readAll()),
                from(capped, partitioned().withLowerBound(0L).withUpperBound(99L))))
        .allSatisfy(
            plan -> {
              assertThat(Plans.grades(plan)).isEmpty();
              assertThat(Plans.graph(plan, "inserted"))
                  .map(entry -> entry.get("keys").getAsInt())
                  .containsExactly(5);
            });
  }

  private static Consumer<Pipeline> stream(JdbcIO.Write<Long> write) {
    return pipeline -> pipeline.apply("Ticks", GenerateSequence.from(0)).apply("Step", write);
  }

  @Test
  void streamUnderOneKeyIsNeitherWidenedNorReordered() {
    Plan capped = plan(DataflowJob.streaming().maxConcurrency(5, "Step"), stream(write(DATABASE)));

    assertThat(Plans.grades(plan(DataflowJob.streaming(), stream(write(DATABASE)))))
        .containsExactly("NOTE jdbc-one-writer Step");
    assertThat(Plans.grades(capped)).isEmpty();
    assertThat(Plans.graph(capped, "notNeeded").toString()).contains("one call at a time");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--experiments=use_runner_v2", ""})
  void shardedStreamIsCappedAfterItsBatches(String runner, @TempDir Path folder)
      throws IOException {
    Path baseline = folder.resolve("baseline.json");
    IntentPipeline pipeline =
        IntentPipeline.create(
            DataflowJob.streaming()
                .maxConcurrency(5, "Step")
                .args(OfflineDataflow.flags(runner, "--saveBaseline=" + baseline))
                .build());
    stream(write(DATABASE).withAutoSharding()).accept(pipeline);
    Submission sent = OfflineDataflow.capture(pipeline::run);

    assertThat(Baselines.names(baseline))
        .allMatch(sent::sends)
        .contains("Step/ParDo(Write)/Lanes/Group");
    assertThat(pipeline.plan().report().errors()).isEmpty();
  }
}
