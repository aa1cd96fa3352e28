package io.github.dataflowintent.engine.catalog;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a template's launch, and what each tool calls them and their values. */
public enum LaunchField {
  JOB_NAME(Keys.JOB_NAME),
  TEMPLATE_FILE(null),
  PROJECT(Keys.PROJECT),
  REGION(Keys.REGION),
  LAUNCHER(null),
  NUM_WORKERS(Keys.NUM_WORKERS),
  MAX_WORKERS(Keys.MAX_WORKERS),
  MACHINE_TYPE(Keys.MACHINE_TYPE),
  DISK_SIZE(Keys.DISK_SIZE),
  AUTOSCALING(Keys.AUTOSCALING),
  CONTAINER_IMAGE(Keys.CONTAINER_IMAGE),
  WORKER_ZONE(Keys.WORKER_ZONE),
  ZONE(Keys.LEGACY_ZONE),
  WORKER_REGION(Keys.WORKER_REGION),
  FLEX_RS_GOAL(Keys.FLEX_RS_GOAL),
  NETWORK(Keys.NETWORK),
  SUBNETWORK(Keys.SUBNETWORK),
  SERVICE_ACCOUNT(Keys.SERVICE_ACCOUNT),
  KMS_KEY(Keys.KMS_KEY),
  TEMP_LOCATION(Keys.TEMP_LOCATION),
  STAGING_LOCATION(Keys.STAGING_LOCATION),
  STREAMING_ENGINE(Keys.STREAMING_ENGINE),
  PUBLIC_IPS(Keys.PUBLIC_IPS),
  UPDATE(Keys.UPDATE),
  RENAMES(Keys.NAME_MAPPING),
  EXPERIMENTS(Key.of(Key.EXPERIMENTS)),
  /** Another way to give one of two experiments. */
  STREAMING_MODE(Key.of(Key.EXPERIMENTS)),
  LABELS(Key.of(Key.LABELS)),
  /** Every setting that has no field above. */
  PIPELINE_OPTIONS(null),
  PARAMETERS(null);

  private static final Map<LaunchField, Map<LaunchFormat, String>> NAMES =
      new EnumMap<>(LaunchField.class);

  static {
    for (List<String> row : Table.rows("launch-fields.tsv")) {
      Iterator<String> cells = row.iterator();
      Map<LaunchFormat, String> names = new EnumMap<>(LaunchFormat.class);
      NAMES.put(valueOf(cells.next()), names);
      for (LaunchFormat format : LaunchFormat.values()) {
        names.put(format, cells.next());
      }
      names.values().removeIf("-"::equals);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
  private final @Nullable Key key;

  LaunchField(@Nullable Key key) {
    this.key = key;
  }

  /** Returns the one option of Beam's that the field sets, if there is one. */
  public @Nullable Key key() {
    return key;
  }

  public boolean isList() {
    return this == EXPERIMENTS || this == PIPELINE_OPTIONS;
  }

  public boolean isMap() {
    return this == PARAMETERS || this == LABELS || this == RENAMES;
  }

  /**
   * Returns the field's name, if the format has it. A request's may follow {@code environment.}.
   */
  public @Nullable String nameIn(LaunchFormat format) {
    return requireNonNull(NAMES.get(this)).get(format);
  }

  /** Returns the fields that the format has, by their names. */
  public static Map<String, LaunchField> allIn(LaunchFormat format) {
    Map<String, LaunchField> fields = new LinkedHashMap<>();
    for (LaunchField field : values()) {
      String name = field.nameIn(format);
      if (name != null) {
        fields.put(name, field);
      }
    }
    return fields;
  }

  /** Returns the field that sets this option of Beam's, in any format. */
  public static @Nullable LaunchField setting(String option) {
    for (LaunchField field : values()) {
      if (field.key != null && field.key.option().equals(option)) {
        return field;
      }
    }
    return null;
  }

  /**
   * Returns the tool's word for each of Beam's values that it can say, or nothing if it takes any
   * value as it is. For a switch of gcloud's, the word is {@code true}.
   */
  public Map<String, String> wordsIn(LaunchFormat format) {
    boolean gcloud = format.isGcloud();
    String goal = gcloud ? "" : "FLEXRS_";
    return switch (this) {
      case AUTOSCALING ->
          Map.of(
              "NONE",
              "AUTOSCALING_ALGORITHM_NONE",
              "BASIC",
              "AUTOSCALING_ALGORITHM_BASIC",
              "THROUGHPUT_BASED",
              "AUTOSCALING_ALGORITHM_BASIC");
      case FLEX_RS_GOAL ->
          Map.of(
              "COST_OPTIMIZED",
              goal + "COST_OPTIMIZED",
              "SPEED_OPTIMIZED",
              goal + "SPEED_OPTIMIZED");
      case PUBLIC_IPS ->
          gcloud
              ? Map.of("false", "true")
              : Map.of("true", "WORKER_IP_PUBLIC", "false", "WORKER_IP_PRIVATE");
      case STREAMING_ENGINE, UPDATE -> gcloud ? Map.of("true", "true") : Map.of();
      case STREAMING_MODE ->
          Map.of(
              "streaming_mode_at_least_once",
              "STREAMING_MODE_AT_LEAST_ONCE",
              "streaming_mode_exactly_once",
              "STREAMING_MODE_EXACTLY_ONCE");
      default -> Map.of();
    };
  }
}
