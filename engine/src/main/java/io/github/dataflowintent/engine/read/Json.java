package io.github.dataflowintent.engine.read;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON objects of strings that options such as {@code labels} hold. */
public final class Json {
  /** Apart, because making one is slow, and reading flags needs none. */
  private static final class Shared {
    static final Gson GSON =
        new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().serializeNulls().create();
  }

  private Json() {}

  /** Returns the object's members, or null unless the text is strictly one flat JSON object. */
  public static @Nullable Map<String, String> textMap(String text) {
    try (JsonReader reader = new JsonReader(new StringReader(text))) {
      Map<String, String> members = new LinkedHashMap<>();
      reader.beginObject();
      while (reader.hasNext()) {
        String name = reader.nextName();
        if (reader.peek() == JsonToken.NULL) {
          reader.nextNull();
        } else {
          members.put(
              name,
              reader.peek() == JsonToken.BOOLEAN
                  ? String.valueOf(reader.nextBoolean())
                  : reader.nextString());
        }
      }
      reader.endObject();
      return reader.peek() == JsonToken.END_DOCUMENT ? members : null;
    } catch (IOException | IllegalStateException | NumberFormatException malformed) {
      return null;
    }
  }

  /** Returns whether the text starts with a strict JSON object, of any depth. */
  static boolean isObject(String text) {
    try (JsonReader reader = new JsonReader(new StringReader(text))) {
      boolean object = reader.peek() == JsonToken.BEGIN_OBJECT;
      reader.skipValue();
      return object;
    } catch (IOException malformed) {
      return false;
    }
  }

  public static String object(Map<String, String> members) {
    JsonObject object = new JsonObject();
    members.forEach(object::addProperty);
    return object.toString();
  }

  /** Returns a text, a number, a boolean, or a list or map of them, as JSON. */
  public static JsonElement tree(Object value) {
    return Shared.GSON.toJsonTree(value);
  }

  /** Returns an object whose one member is the value. */
  public static JsonObject under(String name, JsonElement value) {
    JsonObject object = new JsonObject();
    object.add(name, value);
    return object;
  }

  /** Returns the text of a JSON file. */
  public static String document(JsonElement root) {
    return Shared.GSON.toJson(root) + "\n";
  }
}
