package io.github.dataflowintent.engine.model;

/** The shapes of option values that can be checked without Beam. */
public enum ValueType {
  TEXT,
  BOOLEAN,
  INT,
  LONG,
  DECIMAL,
  CHOICE,
  /** A JSON object of strings. */
  TEXT_MAP,
  /** Anything else, which only Beam can parse. */
  OTHER;

  /** Classifies a Java type, other than an enum or a collection, by its qualified name. */
  public static ValueType of(String javaType) {
    return switch (javaType) {
      case "java.lang.String" -> TEXT;
      case "boolean", "java.lang.Boolean" -> BOOLEAN;
      case "int", "java.lang.Integer", "short", "java.lang.Short" -> INT;
      case "long", "java.lang.Long" -> LONG;
      case "double", "java.lang.Double", "float", "java.lang.Float" -> DECIMAL;
      default -> OTHER;
    };
  }
}
