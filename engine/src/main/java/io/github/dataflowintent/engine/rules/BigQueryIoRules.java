package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Connector.BigQueryWrite;
import io.github.dataflowintent.engine.graph.Connector.BigQueryWrite.Trait;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code BigQueryIO} in the graph: what a method does to the rows, and what Beam would refuse. */
final class BigQueryIoRules {
  static final RuleSet RULES = new RuleSet("BigQuery reads and sinks");

  private static final Rule TRUNCATE = RULES.error("storage-write-truncate", Docs.BEAM_BIGQUERY);
  private static final Rule CHANGES_TABLE =
      RULES.error("storage-write-changes-table", Docs.BEAM_BIGQUERY);
  private static final Rule ROWS_LOST = RULES.error("storage-write-rows-lost", Docs.BEAM_BIGQUERY);
  private static final Rule FILE_LOADS =
      RULES.error("at-least-once-file-loads", Docs.STREAMING_MODES);
  private static final Rule ROWS_UNREAD =
      RULES.warning("storage-write-rows-unread", Docs.BEAM_BIGQUERY);
  private static final Rule STREAMING_INSERTS =
      RULES.warning("bigquery-streaming-inserts", Docs.BIGQUERY);
  private static final Rule SINK_METHOD =
      RULES.warning("storage-write-overridden", Docs.BEAM_BIGQUERY);

  private static final Rule NO_TABLE = RULES.note("storage-write-empty-input", Docs.BEAM_BIGQUERY);

  private static final Rule LOAD_QUOTA = RULES.warning("bigquery-load-quota", Docs.LOAD_JOBS);
  private static final Rule NO_TEMP_LOCATION =
      RULES.badValue("bigquery-temp-location", Docs.BEAM_BIGQUERY);
  private static final Rule READ_REFUSED = RULES.error("bigquery-read-refused", Docs.BEAM_BIGQUERY);
  private static final Rule READS_ONCE =
      RULES.warning("bigquery-template-reads-once", Docs.BEAM_BIGQUERY);

  private static final String KEEP_LOADS = "withMethod(Method.FILE_LOADS) on the sink";

  /** The part of a Storage Write API sink that hands rejected rows to an error handler. */
  private static final String ERROR_HANDLER = "/flattenBadRecords";

  private BigQueryIoRules() {}

  /** A sink, under the step that the user knows it by. */
  private record Sink(Step step, BigQueryWrite write, boolean bounded, boolean failuresRead) {
    static Sink of(Step step, BigQueryWrite write, Graph graph) {
      Step main =
          graph.parts(step).stream()
              .filter(part -> BigQueryWrite.Method.ofPart(part.name()) != null)
              .findFirst()
              .orElseThrow();
      boolean failuresRead =
          !graph.consumers(main).isEmpty() || graph.named(main.name() + ERROR_HANDLER) != null;
      return new Sink(step.visible(), write, !Graph.anyUnbounded(main.inputs()), failuresRead);
    }

    boolean has(Trait trait) {
      return write.has(trait);
    }
  }

  static void check(ResolvedJob job, Reporter out) {
    job.graph()
        .having(BigQueryWrite.class)
        .forEach(
            (step, write) -> {
              Sink sink = Sink.of(step, write, job.graph());
              switch (write.method()) {
                case STORAGE_WRITE -> checkStorageWrite(job, sink, out);
                case FILE_LOADS -> checkFileLoads(job, sink, out);
                case STREAMING_INSERTS -> checkStreamingInserts(job, sink, out);
              }
            });
    job.graph()
        .having(Connector.BigQueryRead.class)
        .forEach((step, read) -> checkRead(job, step.visible(), read, out));
    checkTempLocation(job, out);
  }

  private static void checkRead(
      ResolvedJob job, Step step, Connector.BigQueryRead read, Reporter out) {
    if (read.validatesTooEarly()) {
      out.report(READ_REFUSED, step)
          .problem(
              "%s gets its table or query from a template, so Beam fails to validate it.", step)
          .fix("Call withoutValidation().");
    }
    if (!read.exports()) {
      return;
    }
    if (read.hasErrorHandler()) {
      out.report(READ_REFUSED, step)
          .problem("%s has an error handler, which Beam refuses for a read by export.", step)
          .fix("Call withMethod(Method.DIRECT_READ).");
    }
    if (!read.repeatable() && writesClassicTemplate(job)) {
      out.report(READS_ONCE, step)
          .problem(
              "%s would export under the same job id in each run of this template, so only the"
                  + " first run can read.",
              step)
          .fix("Call withTemplateCompatibility().");
    }
  }

  /** Dataflow's runner fills in tempLocation only where it makes a default bucket. */
  private static void checkTempLocation(ResolvedJob job, Reporter out) {
    if (job.settings().has(Keys.TEMP_LOCATION)
        || job.onDataflow() == null
        || !job.settings().has(Keys.GCP_TEMP_LOCATION)) {
      return;
    }
    List<Step> needing =
        job.graph().steps().stream().filter(BigQueryIoRules::needsTempLocation).toList();
    if (!needing.isEmpty()) {
      out.report(NO_TEMP_LOCATION, needing.get(0).visible())
          .problem(
              "The rows of %s pass through files in tempLocation, which is not set. Beam does not"
                  + " use gcpTempLocation for that.",
              StepNames.quoted(StepNames.visible(needing)))
          .fix("Add %s.", Keys.TEMP_LOCATION.flag("gs://<bucket>/temp"));
    }
  }

  private static boolean needsTempLocation(Step step) {
    return step.detail() instanceof BigQueryWrite write
        ? write.method() == BigQueryWrite.Method.FILE_LOADS
            && write.settings() != null
            && !write.settings().hasTempLocation()
        : step.detail() instanceof Connector.BigQueryRead read && read.exports();
  }

  /** Returns what file loads do for this sink and the Storage Write API does not, or null. */
  private static @Nullable String onlyLoadsDo(ResolvedJob job, Sink sink) {
    if (sink.has(Trait.UPDATES_SCHEMA)) {
      return "add fields to the table as withSchemaUpdateOptions asks";
    }
    if (sink.has(Trait.UNCHECKED_EMPTY)
        || (sink.has(Trait.NEEDS_EMPTY_TABLE) && writesClassicTemplate(job))) {
      return "fail on a table that is not empty, as WRITE_EMPTY asks";
    }
    return sink.has(Trait.JSON_COLUMN) ? "store a string in a JSON column as a string" : null;
  }

  /**
   * Beam validates such a template once, however often it runs. A Flex Template's launcher passes
   * the same flag, but runs main for each job.
   */
  private static boolean writesClassicTemplate(ResolvedJob job) {
    Setting template = job.get(Keys.TEMPLATE_LOCATION);
    return template != null
        && template.raw().startsWith("gs://")
        && !template.raw().contains("/template_launches/");
  }

  private static void checkStorageWrite(ResolvedJob job, Sink sink, Reporter out) {
    Step step = sink.step();
    Origin intent =
        sink.has(Trait.OWN_METHOD) ? null : job.intent().origin(IntentKind.STORAGE_WRITE_API);
    boolean bounded = sink.bounded();
    String change = intent != null && bounded ? onlyLoadsDo(job, sink) : null;
    if (sink.has(Trait.TRUNCATES)) {
      out.report(TRUNCATE, sink.step())
          .problem(
              "%s has WRITE_TRUNCATE, but writes with the Storage Write API%s, which cannot"
                  + " truncate. The old rows would stay.",
              step, intent == null ? "" : " for " + intent)
          .fix("%s.", bounded ? "Call " + KEEP_LOADS : "Write WRITE_APPEND");
    } else if (change != null) {
      out.report(CHANGES_TABLE, sink.step())
          .problem(
              "%s takes %s off file loads, which %s. The Storage Write API does not.",
              intent, step, change)
          .fix(
              "Call %s, or withMethod(Method.STORAGE_WRITE_API) if that is what you want.",
              KEEP_LOADS);
    } else if (intent != null && bounded && sink.has(Trait.CREATES_ITS_TABLE)) {
      out.report(NO_TABLE, sink.step())
          .problem(
              "With %s, %s creates its table only for a first row. File loads also create it for an"
                  + " empty input.",
              intent, step)
          .fix(
              "If readers need the table in any case, create it beforehand and write"
                  + " withCreateDisposition(CREATE_NEVER).");
    }
    if (sink.failuresRead()) {
      return;
    }
    String readThem = "Read the sink's getFailedStorageApiInserts(), or give it withErrorHandler";
    if (intent != null) {
      out.report(ROWS_LOST, sink.step())
          .problem(
              "%s moves %s to the Storage Write API, which sets rejected rows aside and carries on."
                  + " Nothing reads them, so they would vanish.",
              intent, step)
          .fix(
              "%s%s.",
              readThem, bounded ? ". To fail on a bad row as before, call " + KEEP_LOADS : "");
    } else {
      out.report(ROWS_UNREAD, sink.step())
          .problem(
              "%s writes with the Storage Write API, and nothing reads the rows that BigQuery"
                  + " rejects. They vanish.",
              step)
          .fix("%s.", readThem);
    }
  }

  private static void checkLoadQuota(Sink sink, Reporter out) {
    Step step = sink.step();
    Duration every = sink.write().settings() == null ? null : sink.write().settings().frequency();
    if (every != null && every.compareTo(Duration.ofMinutes(1)) < 0) {
      out.report(LOAD_QUOTA, step)
          .problem(
              "%s can start %d load jobs a day for a table. BigQuery fails those past 1,500, from"
                  + " all sources, unless the table has partitions.",
              step, Duration.ofDays(1).toMillis() / Math.max(1, every.toMillis()))
          .fix("Give withTriggeringFrequency some minutes, or write with the Storage Write API.");
    }
  }

  private static void checkFileLoads(ResolvedJob job, Sink sink, Reporter out) {
    checkLoadQuota(sink, out);
    boolean needsLoads = sink.has(Trait.TRUNCATES) || onlyLoadsDo(job, sink) != null;
    Setting atLeastOnce = job.atLeastOnce();
    Setting api = job.on(Keys.STORAGE_WRITE_API);
    if (atLeastOnce != null) {
      out.report(FILE_LOADS, sink.step())
          .problem(
              "%s writes to BigQuery with FILE_LOADS, which is not supported with %s.",
              sink.step(), atLeastOnce)
          .fix(
              "%s.",
              needsLoads
                  ? "Run exactly-once, because only file loads do what this sink asks"
                  : "Call withMethod(Method.STORAGE_API_AT_LEAST_ONCE) on the sink, without a"
                      + " triggering frequency or file shards, and read its"
                      + " getFailedStorageApiInserts()");
    } else if (api != null && !needsLoads) {
      out.report(SINK_METHOD, sink.step())
          .problem(
              "%s writes to BigQuery with file loads. A sink's own method overrides %s.",
              sink.step(), api)
          .fix(
              "Remove withMethod and what only loads have, such as getSuccessfulTableLoads(), and"
                  + " read the sink's getFailedStorageApiInserts().");
    }
  }

  private static void checkStreamingInserts(ResolvedJob job, Sink sink, Reporter out) {
    Setting api = job.on(Keys.STORAGE_WRITE_API);
    String readFailures =
        "read the sink's getFailedStorageApiInserts() in place of getFailedInserts(),"
            + " getFailedInsertsWithErr() and getSuccessfulInserts(), which would then throw";
    if (api != null) {
      out.report(SINK_METHOD, sink.step())
          .problem(
              "%s writes to BigQuery with legacy streaming inserts. A sink's own method overrides"
                  + " %s.%s",
              sink.step(), api, fateOfABadRow(sink))
          .fix("Remove withMethod, and %s.", readFailures);
    } else {
      out.report(STREAMING_INSERTS, sink.step())
          .problem(
              "%s writes to BigQuery with legacy streaming inserts, which cost more than the"
                  + " Storage Write API.%s",
              sink.step(), fateOfABadRow(sink))
          .fix(
              "Declare @StorageWriteApi%s, and %s.",
              sink.has(Trait.OWN_METHOD) ? ", remove withMethod" : "", readFailures);
    }
  }

  private static String fateOfABadRow(Sink sink) {
    BigQueryWrite.Settings settings = sink.write().settings();
    if (settings != null && !settings.givesUpOnRows()) {
      return " With no withFailedInsertRetryPolicy that gives up, one bad row is retried for ever.";
    }
    return settings == null || sink.failuresRead()
        ? ""
        : " Nothing reads the rows that its retry policy gives up on, so they vanish.";
  }
}
