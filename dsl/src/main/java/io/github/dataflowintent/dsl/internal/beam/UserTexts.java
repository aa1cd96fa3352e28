package io.github.dataflowintent.dsl.internal.beam;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.beam.sdk.options.ValueProvider;

/** Writes the values of the user's own options as the text that Beam's parser reads back. */
public final class UserTexts {
  private UserTexts() {}

  /** Returns one text for each option that has a value. */
  public static Map<String, String> of(ResolvedJob job) {
    Map<String, String> texts = new TreeMap<>();
    job.userValues()
        .forEach(
            (name, value) -> {
              if (value instanceof UserValue.Written written) {
                texts.put(name, String.join(",", written.texts()));
              } else if (value instanceof UserValue.Typed typed) {
                UserOption option = job.inputs().userOptions().byName().get(name);
                texts.put(name, text(name, typed.value(), option != null && option.type().list()));
              }
            });
    return texts;
  }

  private static String text(String name, Object value, boolean list) {
    if (value instanceof ValueProvider<?> provider) {
      Object provided = provider.isAccessible() ? provider.get() : null;
      if (provided == null) {
        throw refusal(name, "is a ValueProvider that has no value yet", "Give it a plain value");
      }
      return text(name, provided, list);
    }
    JsonNode json = OptionsSnapshot.MAPPER.valueToTree(value);
    if (!list) {
      return json.isValueNode() ? json.asText() : json.toString();
    }
    if (json.isEmpty()) {
      throw refusal(name, "is an empty list, which no flag can say", "Leave it unset");
    }
    StringJoiner items = new StringJoiner(",");
    for (JsonNode item : json) {
      if (item.asText().isEmpty() || item.asText().contains(",")) {
        throw refusal(
            name,
            "has an element that is empty or holds a comma, which Beam would not read back",
            "Keep such elements out");
      }
      items.add(item.asText());
    }
    return items.toString();
  }

  private static RefusedException refusal(String name, String problem, String fix) {
    return BuildRules.NOT_EXPORTABLE.failure(
        "The option " + name + " " + problem + ".", fix + ", or set it in the pipeline's code.");
  }
}
