package io.github.dataflowintent.engine.export;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.List;

/** Writes {@code gcloud dataflow flex-template run}, one flag on each line. */
public final class GcloudCommand {

  private final StringBuilder command = new StringBuilder("gcloud dataflow flex-template run ");

  private GcloudCommand() {}

  public static String of(TemplateLaunch launch) {
    GcloudCommand out = new GcloudCommand();
    out.command.append(launch.jobName());
    FieldValues.of(launch, LaunchFormat.GCLOUD_FLEX).asMap().forEach(out::field);
    return out.command.append('\n').toString();
  }

  private void field(String name, JsonElement value) {
    if (value instanceof JsonObject map) {
      list(
          name,
          map.asMap().entrySet().stream()
              .map(entry -> pair(name, entry.getKey(), entry.getValue().getAsString()))
              .toList());
    } else if (value instanceof JsonArray array) {
      List<String> items = array.asList().stream().map(JsonElement::getAsString).toList();
      if (name.equals(LaunchField.PIPELINE_OPTIONS.nameIn(LaunchFormat.GCLOUD_FLEX))) {
        items.forEach(option -> list(name, List.of(option)));
      } else {
        list(name, items);
      }
    } else {
      flag(
          name
              + (value.getAsJsonPrimitive().isBoolean()
                  ? ""
                  : "=" + quoted(name, value.getAsString())));
    }
  }

  private static String pair(String name, String key, String value) {
    if (key.contains("=")) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          "gcloud cannot take \""
              + Text.excerpt(key)
              + "\" in --"
              + name
              + ", because it holds an equals sign.",
          "Launch with the request body instead.");
    }
    return key + "=" + value;
  }

  /** gcloud splits a list at commas, unless it starts with another delimiter between carets. */
  private void list(String name, List<String> items) {
    String text = String.join("", items);
    String delimiter = ",";
    for (int i = 0; text.contains(delimiter) || (i == 0 && text.startsWith("^")); i++) {
      delimiter = i == 0 ? "~" : "<" + i + ">";
    }
    String prefix = delimiter.equals(",") ? "" : "^" + delimiter + "^";
    flag(name + "=" + quoted(name, prefix + String.join(delimiter, items)));
  }

  private void flag(String text) {
    command.append(" \\\n  --").append(text);
  }

  private static String quoted(String name, String value) {
    if (value.indexOf('\0') >= 0) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          "A value for --" + name + " holds a NUL character, which no command line can.",
          "Remove it, or launch with the request body instead.");
    }
    return Text.forShell(value);
  }
}
