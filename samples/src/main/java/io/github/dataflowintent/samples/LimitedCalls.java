package io.github.dataflowintent.samples;

import io.github.dataflowintent.annotations.Allow;
import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.MaxConcurrency;
import io.github.dataflowintent.dsl.IntentPipeline;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.transforms.Redistribute;

/**
 * Writes to an embedded database over at most four connections, however wide the job is. Try it
 * with {@code --targetParallelism=16}.
 */
@Batch
@MaxConcurrency(value = 4, steps = "Write")
@Allow("beam-module-version") // This build's JDBC connector is older than its Beam.
public final class LimitedCalls {
  private static final String URL = "jdbc:h2:mem:visits;DB_CLOSE_DELAY=-1";

  /** Each row takes a moment, and notes how many connections the database has open. */
  private static final String UPSERT =
      "MERGE INTO visits KEY (id) VALUES (?, PAUSE(5), (SELECT COUNT(*) FROM"
          + " INFORMATION_SCHEMA.SESSIONS))";

  private LimitedCalls() {}

  /** Runs the job. */
  public static void main(String[] args) throws SQLException {
    Pipeline pipeline = IntentPipeline.create(LimitedCallsOptionsBuilder.fromArgs(args).build());
    pipeline
        .apply("Ids", GenerateSequence.from(0).to(800))
        .apply("Spread", Redistribute.arbitrarily())
        .apply(
            "Write",
            JdbcIO.<Long>write()
                .withDataSourceConfiguration(
                    JdbcIO.DataSourceConfiguration.create("org.h2.Driver", URL)
                        .withMaxConnections(100))
                .withStatement(UPSERT)
                .withPreparedStatementSetter((id, statement) -> statement.setLong(1, id)));
    createTable();
    pipeline.run().waitUntilFinish();
    printPeak();
  }

  private static void createTable() throws SQLException {
    try (Connection database = DriverManager.getConnection(URL);
        Statement sql = database.createStatement()) {
      sql.execute(
          "CREATE TABLE IF NOT EXISTS visits (id BIGINT PRIMARY KEY, pause INT, connections INT)");
      sql.execute("CREATE ALIAS IF NOT EXISTS PAUSE FOR 'java.lang.Thread.sleep(long)'");
    }
  }

  private static void printPeak() throws SQLException {
    try (Connection database = DriverManager.getConnection(URL);
        Statement sql = database.createStatement();
        ResultSet written = sql.executeQuery("SELECT COUNT(*), MAX(connections) FROM visits")) {
      written.next();
      System.out.println(
          written.getInt(1) + " rows, with a peak of " + written.getInt(2) + " connections");
    }
  }
}
