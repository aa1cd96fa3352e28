package io.github.dataflowintent.dsl.internal.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.baseline.Encoding;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;

/**
 * Describes the schema of an {@code AvroCoder}. Only this class needs Avro, and only such a coder
 * loads it.
 */
final class AvroFields {
  private AvroFields() {}

  static Encoding of(Coder<?> coder) {
    Schema schema = ((AvroCoder<?>) coder).getSchema();
    Map<String, String> members = new HashMap<>();
    if (schema.getType() == Schema.Type.RECORD) {
      schema
          .getFields()
          .forEach(
              field ->
                  members.put(
                      field.name(),
                      SchemaNormalization.toParsingForm(field.schema()).replace("\"", "")));
    }
    // The coder is sent with the whole text, doc strings and defaults included.
    members.put(
        DataType.DIGEST,
        Long.toHexString(SchemaNormalization.fingerprint64(schema.toString().getBytes(UTF_8))));
    return Encoding.of(
        schema.getType() == Schema.Type.UNION ? "union" : schema.getFullName(),
        DataType.Kind.AVRO,
        members);
  }
}
