package io.github.dataflowintent.engine.export;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.read.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A JSON object that leaves out whatever is absent or empty. */
final class Fields {
  final JsonObject json = new JsonObject();
  private final UnaryOperator<String> escape;

  /** Creates an object whose text goes through {@code escape} before JSON's own escaping. */
  Fields(UnaryOperator<String> escape) {
    this.escape = escape;
  }

  void text(String name, String value) {
    if (!value.isEmpty()) {
      json.addProperty(name, escape.apply(value));
    }
  }

  void text(String name, Optional<String> value) {
    text(name, value.orElse(""));
  }

  void number(String name, Optional<String> value) {
    value.ifPresent(digits -> json.addProperty(name, Integer.parseInt(digits)));
  }

  void yesOrNo(String name, Optional<String> value) {
    value.ifPresent(word -> json.addProperty(name, Boolean.parseBoolean(word)));
  }

  void list(String name, List<String> values) {
    JsonArray array = new JsonArray();
    values.forEach(value -> array.add(escape.apply(value)));
    if (!values.isEmpty()) {
      json.add(name, array);
    }
  }

  void map(String name, Map<String, String> values) {
    JsonObject object = new JsonObject();
    values.forEach((key, value) -> object.addProperty(escape.apply(key), escape.apply(value)));
    if (!values.isEmpty()) {
      json.add(name, object);
    }
  }

  /** Returns a document that holds this object under the names, outermost first. */
  String under(String... names) {
    JsonObject root = json;
    for (int i = names.length - 1; i >= 0; i--) {
      JsonObject outer = new JsonObject();
      outer.add(names[i], root);
      root = outer;
    }
    return Json.document(root);
  }
}
