package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.baseline.DataType;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;

/**
 * Describes a Beam schema as the members of a {@link DataType}. It leaves out what differs from one
 * launch to the next: the schema's id, and the order of its fields.
 */
final class SchemaFields {
  private final Map<String, String> members = new HashMap<>();

  private SchemaFields() {}

  static Map<String, String> of(Schema schema) {
    SchemaFields fields = new SchemaFields();
    fields.addFields("", schema);
    return fields.members;
  }

  private void addFields(String prefix, Schema schema) {
    schema.getFields().forEach(field -> add(prefix + field.getName(), field.getType()));
  }

  private void add(String path, Schema.FieldType type) {
    // The return type of getNullable differs between Beam's versions, so a call would not link.
    boolean nullable = type.equals(type.withNullable(true));
    members.put(path, name(type) + (nullable ? DataType.NULLABLE : ""));
    addParts(path, type);
  }

  private static String name(Schema.FieldType type) {
    Schema.LogicalType<?, ?> logical = type.getLogicalType();
    if (logical == null) {
      return type.getTypeName().name();
    }
    // Such as the length of fixed bytes.
    Object argument = logical.getArgument();
    return logical.getIdentifier()
        + (argument instanceof Number ? " of " + argument : "")
        + " as "
        + name(logical.getBaseType());
  }

  private void addParts(String path, Schema.FieldType type) {
    switch (type.getTypeName()) {
      case ROW -> addFields(path + ".", requireNonNull(type.getRowSchema()));
      case ARRAY, ITERABLE -> add(path + "[]", requireNonNull(type.getCollectionElementType()));
      case MAP -> {
        add(path + "{key}", requireNonNull(type.getMapKeyType()));
        add(path + "{value}", requireNonNull(type.getMapValueType()));
      }
      case LOGICAL_TYPE -> {
        Schema.LogicalType<?, ?> logical = requireNonNull(type.getLogicalType());
        if (logical instanceof EnumerationType constants) {
          constants
              .getValues()
              .forEach(
                  constant ->
                      members.put(
                          path + "=" + constant,
                          Integer.toString(constants.valueOf(constant).getValue())));
        }
        addParts(path, logical.getBaseType());
      }
      default -> {}
    }
  }
}
