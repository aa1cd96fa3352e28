package io.github.dataflowintent.processor;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The {@code metadata.json} of a Flex Template. */
final class FlexMetadata {
  private FlexMetadata() {}

  static String of(Subject.Pipeline pipeline, ResolvedJob job) {
    JsonObject metadata = new JsonObject();
    metadata.addProperty(
        "name",
        job.intent().valueOr(Attribute.TEMPLATE_NAME, pipeline.intent().owner().simpleName()));
    String description = job.intent().valueOr(Attribute.TEMPLATE_DESCRIPTION, "");
    if (!description.isEmpty()) {
      metadata.addProperty("description", description);
    }
    metadata.addProperty("streaming", job.streaming() != null);
    if (job.streaming() != null) {
      // The other mode would defeat the intent, so the console should not offer it.
      boolean atLeastOnce = job.on(Keys.AT_LEAST_ONCE) != null;
      metadata.addProperty("supportsAtLeastOnce", atLeastOnce);
      metadata.addProperty("supportsExactlyOnce", !atLeastOnce);
      metadata.addProperty("defaultStreamingMode", atLeastOnce ? "AT_LEAST_ONCE" : "EXACTLY_ONCE");
    }
    JsonArray parameters = new JsonArray();
    for (OptionsType.Property property : pipeline.options().properties()) {
      // The launcher passes Beam's own options, and a parameter of the same name would clash.
      if (!property.isBeams()) {
        parameters.add(parameter(property, job.userValues().containsKey(property.name())));
      }
    }
    metadata.add("parameters", parameters);
    return Json.document(metadata);
  }

  private static JsonObject parameter(OptionsType.Property property, boolean givenByFlags) {
    UserOption option = property.option();
    String label = label(property.name());
    String defaultValue = property.defaultValue();
    JsonObject parameter = new JsonObject();
    parameter.addProperty("name", property.name());
    parameter.addProperty("label", label);
    parameter.addProperty(
        "helpText", property.description().isBlank() ? label : property.description());
    parameter.addProperty(
        "isOptional",
        !option.required() || !option.groups().isEmpty() || defaultValue != null || givenByFlags);
    if (defaultValue != null && !defaultValue.isEmpty() && !givenByFlags) {
      parameter.addProperty("defaultValue", defaultValue);
    }
    String item = pattern(option.type());
    if (item != null) {
      JsonArray regexes = new JsonArray();
      regexes.add("^" + item + (option.type().list() ? "(," + item + ")*" : "") + "$");
      parameter.add("regexes", regexes);
    }
    return parameter;
  }

  /** Returns "Output table" for outputTable, and "Input URL" for inputURL. */
  private static String label(String name) {
    StringJoiner words = new StringJoiner(" ");
    for (String word :
        name.split("(?<=[\\p{Ll}0-9])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", -1)) {
      words.add(word.equals(word.toUpperCase(Locale.ROOT)) ? word : Text.lower(word));
    }
    return Character.toUpperCase(name.charAt(0)) + words.toString().substring(1);
  }

  /** Returns the POSIX pattern of one value, if not every text is one. */
  private static @Nullable String pattern(OptionType type) {
    return switch (type.value()) {
      case BOOLEAN -> "(true|false)";
      case INT, LONG -> "[-+]?[0-9]+";
      case DECIMAL -> "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?";
      case CHOICE -> "(" + String.join("|", type.choices()).replace("$", "[$]") + ")";
      case TEXT, TEXT_MAP, OTHER -> null;
    };
  }
}
