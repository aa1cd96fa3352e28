package io.github.dataflowintent.engine.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file of JSON that a tool wrote. Nothing of its content is quoted, since it may hold secrets.
 */
public record JsonFile(String name, JsonObject root) {
  public static final int MOST_BYTES = 100_000_000;

  /** Members of Terraform's plan that are as large as the rest, and only repeat it. */
  private static final Set<String> NOT_KEPT =
      Set.of("planned_values", "prior_state", "resource_drift");

  /** Refuses a file by its size, before any of it is read. */
  public static void requireWithinLimit(String name, long bytes) {
    if (bytes > MOST_BYTES) {
      throw new UnreadableException(
          name + " has more than " + MOST_BYTES + " bytes, which is the limit.");
    }
  }

  public static JsonFile read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    requireWithinLimit(name, bytes.length);
    JsonReader reader =
        new JsonReader(new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8));
    try {
      JsonObject root = new JsonObject();
      reader.beginObject();
      while (reader.hasNext()) {
        String member = reader.nextName();
        root.add(member, NOT_KEPT.contains(member) ? skip(reader) : JsonParser.parseReader(reader));
      }
      reader.endObject();
      reader.peek();
      return new JsonFile(name, root);
    } catch (IOException | IllegalStateException | JsonParseException malformed) {
      Matcher line = Pattern.compile("line [0-9]+").matcher(reader.toString());
      throw new UnreadableException(
          name
              + " is not one whole JSON object in UTF-8"
              + (line.find() ? ": see " + line.group() : "")
              + ".",
          malformed);
    }
  }

  private static JsonElement skip(JsonReader reader) throws IOException {
    reader.skipValue();
    return JsonNull.INSTANCE;
  }

  /** Returns what is at the end of the path, or JSON's null. */
  static JsonElement at(JsonElement start, String... path) {
    JsonElement found = start;
    for (String member : path) {
      found =
          found instanceof JsonObject object && object.has(member)
              ? object.get(member)
              : JsonNull.INSTANCE;
    }
    return found;
  }

  /** Returns the text at the end of the path, or else an empty one. */
  static String textAt(JsonElement start, String... path) {
    return at(start, path) instanceof JsonPrimitive value ? value.getAsString() : "";
  }

  static boolean isTrue(JsonElement value) {
    return textAt(value).equals("true");
  }

  static List<JsonElement> items(JsonElement list) {
    return list instanceof JsonArray array ? array.asList() : List.of();
  }

  static Map<String, JsonElement> members(JsonElement map) {
    return map instanceof JsonObject object ? object.asMap() : Map.of();
  }

  @Override
  public String toString() {
    return name;
  }
}
