package io.github.dataflowintent.engine.baseline;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * The make-up of something that a coder or a windowing names. It is part of the stored format.
 *
 * @param members flat, so that a change to one is one line of a diff
 */
public record DataType(Kind kind, Map<String, String> members) {
  /** The member of a {@link Kind#CODER} that holds its {@code serialVersionUID}. */
  public static final String UID = "serialVersionUID";

  /** The member of a {@link Kind#CODER} that lists the classes and lambdas in its fields. */
  public static final String REFERS_TO = "refersTo";

  /** The member of an {@link Kind#AVRO} type that holds a digest of its whole text. */
  public static final String DIGEST = "(digest)";

  /** The member of {@link Kind#WINDOWS} that names the coder of any window but the global one. */
  public static final String WINDOW = "window";

  /** The member of {@link Kind#WINDOWS} that holds any trigger but the default. */
  public static final String TRIGGER = "trigger";

  /** The value of a {@link Kind#SERIALIZABLE} member that is a constant of an enum. */
  public static final String CONSTANT = "enum constant";

  /** The name of a schema that belongs to no class. */
  public static final String ROW = "Row";

  /** Follows a {@code serialVersionUID} that its class does not declare. */
  public static final String COMPUTED = " (computed)";

  /** Follows the type of a schema's field that may be null. */
  public static final String NULLABLE = "?";

  /** What the members are. */
  public enum Kind {
    /** The type of each field by its path, and the number of each enum constant. */
    SCHEMA,
    /** The type of each field, and a digest. */
    AVRO,
    /** For the class and each that it reaches, the UID, the fields' types and the constants. */
    SERIALIZABLE,
    /** The serial form of a coder that the user wrote, or that holds the user's functions. */
    CODER,
    /** The window function's parameters, the trigger and the lateness. */
    WINDOWS
  }

  public DataType {
    requireNonNull(kind);
    members = Baseline.sorted(members);
  }
}
