package io.github.dataflowintent.dsl.internal.connector;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Connector.BigQueryWrite;
import io.github.dataflowintent.engine.graph.Connector.BigQueryWrite.Trait;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.display.HasDisplayData;
import org.apache.beam.sdk.transforms.errorhandling.BadRecordRouter;
import org.jspecify.annotations.Nullable;

/** Reads {@code BigQueryIO}: a sink from what both a live graph and a staged one show of it. */
public final class BigQuery {
  private static final String PACKAGE = "org.apache.beam.sdk.io.gcp.bigquery.";
  private static final String IO = PACKAGE + "BigQueryIO$";

  private static final Pattern JSON_FIELD =
      Pattern.compile("\"type\"\\s*:\\s*\"JSON\"", Pattern.CASE_INSENSITIVE);

  private BigQuery() {}

  static @Nullable Connector read(Peek transform, Stream<String> parts) {
    if (transform.is(IO + "TypedRead")) {
      return new Connector.BigQueryRead(
          !transform.call("getMethod").as(Object.class).toString().equals("DIRECT_READ"),
          transform.call("getValidate").isTrue()
              && (transform.call("getJsonTableRef").comesLater()
                  || transform.call("getQuery").comesLater()),
          !BadRecordRouter.THROWING_ROUTER.equals(transform.call("getBadRecordRouter").value()),
          transform.call("getWithTemplateCompatibility").isTrue());
    }
    BigQueryWrite sink =
        transform.is(IO + "Write")
            ? sink(
                parts,
                () -> Shown.by(transform.as(HasDisplayData.class), ""),
                () -> isAMethod(transform.call("getMethod").as(Object.class)))
            : null;
    // What guards the rows does not depend on the fields.
    return sink == null
        ? null
        : new BigQueryWrite(sink.method(), sink.traits(), Peek.attempt(() -> settings(transform)));
  }

  private static BigQueryWrite.Settings settings(Peek write) {
    Peek frequency = write.call("getTriggeringFrequency");
    Peek policy = write.call("getFailedInsertRetryPolicy");
    Peek alwaysRetry = write.callStatic(PACKAGE + "InsertRetryPolicy", "alwaysRetry");
    Peek tempLocation = write.call("getCustomGcsTempLocation");
    return new BigQueryWrite.Settings(
        frequency.isNull() ? null : Duration.ofMillis(frequency.call("getMillis").as(Long.class)),
        !policy.isNull() && !policy.is(alwaysRetry.as(Object.class).getClass().getName()),
        tempLocation.comesLater()
            || !Objects.toString(tempLocation.provided().value(), "").isEmpty());
  }

  /** Returns whether a sink's {@code Method} is a choice, and not the default. */
  public static boolean isAMethod(Object method) {
    return !method.toString().equals("DEFAULT");
  }

  /** Returns null unless the names of the step's parts and its display data are those of a sink. */
  public static @Nullable BigQueryWrite sink(
      Stream<String> parts, Supplier<Map<String, String>> displayData, BooleanSupplier ownMethod) {
    // Display data omits the method.
    BigQueryWrite.Method method =
        parts.map(BigQueryWrite.Method::ofPart).filter(Objects::nonNull).findFirst().orElse(null);
    Map<String, String> shown = method == null ? Map.of() : displayData.get();
    String disposition = shown.get("writeDisposition");
    if (method == null || disposition == null) {
      return null;
    }
    // Only a table that is known before the launch shows as JSON.
    boolean oneTable = shown.getOrDefault("table", "").startsWith("{");
    boolean validated = oneTable && !"false".equals(shown.get("validation"));
    Predicate<Trait> has =
        trait ->
            switch (trait) {
              case OWN_METHOD -> ownMethod.getAsBoolean();
              case TRUNCATES -> disposition.equals("WRITE_TRUNCATE");
              case NEEDS_EMPTY_TABLE -> disposition.equals("WRITE_EMPTY");
              case UNCHECKED_EMPTY -> disposition.equals("WRITE_EMPTY") && !validated;
              case CREATES_ITS_TABLE ->
                  oneTable && "CREATE_IF_NEEDED".equals(shown.get("createDisposition"));
              case UPDATES_SCHEMA -> !shown.getOrDefault("schemaUpdateOptions", "[]").equals("[]");
              case JSON_COLUMN -> JSON_FIELD.matcher(shown.getOrDefault("schema", "")).find();
            };
    return new BigQueryWrite(method, Stream.of(Trait.values()).filter(has).collect(toSet()), null);
  }
}
