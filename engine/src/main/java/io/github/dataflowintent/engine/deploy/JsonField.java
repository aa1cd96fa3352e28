package io.github.dataflowintent.engine.deploy;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A field's value in a plan or a request, taken apart by the shape that the field has. */
final class JsonField {
  /**
   * One value, item or entry.
   *
   * @param key an entry's key, or null
   * @param text null if the file has none
   */
  record Part(@Nullable String key, @Nullable String text) {}

  private JsonField() {}

  /**
   * Returns the parts of a value, and none for null.
   *
   * @throws UnreadableException if it has another shape than its field
   */
  static List<Part> parts(TemplateFields.Source source, JsonElement value) {
    List<Part> parts = new ArrayList<>();
    if (source.field().isList() && value instanceof JsonArray items) {
      items.forEach(item -> parts.add(new Part(null, text(source, item))));
    } else if (source.field().isMap() && value instanceof JsonObject entries) {
      entries.asMap().forEach((key, entry) -> parts.add(new Part(key, text(source, entry))));
    } else if (!value.isJsonNull()) {
      if (source.field().isList() || source.field().isMap()) {
        throw wrongShape(source);
      }
      parts.add(new Part(null, text(source, value)));
    }
    return parts;
  }

  private static @Nullable String text(TemplateFields.Source source, JsonElement value) {
    if (value instanceof JsonPrimitive primitive) {
      // JSON has no whole numbers, and writers differ in how they give one.
      return primitive.isNumber()
          ? primitive.getAsString().replaceFirst("\\.0+$", "")
          : primitive.getAsString();
    }
    if (!value.isJsonNull()) {
      throw wrongShape(source);
    }
    return null;
  }

  private static UnreadableException wrongShape(TemplateFields.Source source) {
    return new UnreadableException(
        source.name()
            + " is not "
            + (source.field().isList()
                ? "a list of texts."
                : source.field().isMap() ? "an object of texts." : "a single value."));
  }

  /**
   * Adds a part that is known. An empty field is an unset one, to the API and to Terraform alike.
   */
  static void add(TemplateFields fields, TemplateFields.Source source, Part part) {
    if (part.text() != null && part.key() != null) {
      fields.addEntries(source, Map.of(part.key(), part.text()));
    } else if (part.text() != null && !part.text().isEmpty()) {
      fields.add(source, part.text());
    }
  }
}
