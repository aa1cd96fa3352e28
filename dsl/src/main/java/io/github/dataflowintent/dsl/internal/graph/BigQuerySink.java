package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.SinkTrait;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.util.construction.TransformUpgrader;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Reads a BigQuery sink from what both a live graph and a staged one show of it. */
final class BigQuerySink {
  /** The part that a sink has for each method of writing. Display data omits the method. */
  private static final Map<String, GraphFact.Kind> PARTS =
      Map.of(
          "StorageApiLoads", GraphFact.Kind.BIGQUERY_STORAGE_WRITE,
          "BatchLoads", GraphFact.Kind.BIGQUERY_FILE_LOADS,
          "StreamingInserts", GraphFact.Kind.BIGQUERY_STREAMING_INSERTS);

  /** The part of a Storage Write API sink that hands rejected rows to an error handler. */
  static final String ERROR_HANDLER = "/flattenBadRecords";

  private static final Pattern JSON_FIELD =
      Pattern.compile("\"type\"\\s*:\\s*\"JSON\"", Pattern.CASE_INSENSITIVE);

  private BigQuerySink() {}

  /** Returns the kind of fact for a step with this full name, if it may be a sink's main part. */
  static GraphFact.@Nullable Kind kindOfPart(String name) {
    return PARTS.get(name.substring(name.lastIndexOf('/') + 1));
  }

  /**
   * Returns whether a staged sink calls {@code withMethod}. Beam attaches a sink's configuration
   * only where it can, and without it the sink gets the stricter verdict.
   */
  static boolean hasOwnMethod(RunnerApi.PTransform sink) {
    Row config = ProtoSteps.configuration(sink);
    byte[] method = config == null ? null : config.getBytes("method");
    return method != null
        && !Arrays.equals(method, TransformUpgrader.toByteArray(BigQueryIO.Write.Method.DEFAULT));
  }

  /** Returns the names of the sink's traits, given its display data. */
  static List<String> traits(
      Map<String, String> shown, boolean ownMethod, boolean unbounded, boolean failuresRead) {
    String disposition = shown.getOrDefault("writeDisposition", "");
    // Only a table that is known before the launch shows as JSON.
    boolean oneTable = shown.getOrDefault("table", "").startsWith("{");
    boolean validated = oneTable && !"false".equals(shown.get("validation"));
    Map<SinkTrait, Boolean> traits =
        Map.of(
            SinkTrait.OWN_METHOD,
            ownMethod,
            SinkTrait.UNBOUNDED,
            unbounded,
            SinkTrait.TRUNCATES,
            disposition.equals("WRITE_TRUNCATE"),
            SinkTrait.UNCHECKED_EMPTY,
            disposition.equals("WRITE_EMPTY") && !validated,
            SinkTrait.NEEDS_EMPTY_TABLE,
            disposition.equals("WRITE_EMPTY"),
            SinkTrait.CREATES_ITS_TABLE,
            oneTable && "CREATE_IF_NEEDED".equals(shown.get("createDisposition")),
            SinkTrait.UPDATES_SCHEMA,
            !shown.getOrDefault("schemaUpdateOptions", "[]").equals("[]"),
            SinkTrait.JSON_COLUMN,
            JSON_FIELD.matcher(shown.getOrDefault("schema", "")).find(),
            SinkTrait.ROWS_UNREAD,
            !failuresRead);
    return traits.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(trait -> trait.getKey().name())
        .sorted()
        .toList();
  }
}
