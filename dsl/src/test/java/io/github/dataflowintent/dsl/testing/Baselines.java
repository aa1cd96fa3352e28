package io.github.dataflowintent.dsl.testing;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.engine.read.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads baselines, and what a plan says about an update. */
public final class Baselines {
  private static final Pattern MAPPING = Pattern.compile("'(--transformNameMapping=[^']*)'");

  private Baselines() {}

  /** Returns the findings on baselines and updates. */
  public static List<Finding> findings(Plan plan) {
    return plan.report().findings().stream()
        .filter(finding -> finding.rule().matches("(update|baseline)-.*"))
        .toList();
  }

  /** Returns each of them as its severity and its id. */
  public static List<String> grades(Plan plan) {
    return findings(plan).stream()
        .map(finding -> finding.severity() + " " + finding.rule())
        .toList();
  }

  /** Returns each mapping in the plan's text, as the argument that a shell would make of it. */
  public static List<String> mappingFlags(Plan plan) {
    return MAPPING.matcher(plan.toString()).results().map(flag -> flag.group(1)).toList();
  }

  public static Map<String, String> entries(String mappingFlag) {
    return Json.textMap(mappingFlag.split("=", 2)[1]);
  }

  /** Returns the full name of each step in the file, and of each part that it lists. */
  public static List<String> names(Path file) throws IOException {
    List<String> names = new ArrayList<>();
    JsonParser.parseString(Files.readString(file))
        .getAsJsonObject()
        .getAsJsonObject("steps")
        .asMap()
        .forEach(
            (name, step) -> {
              names.add(name);
              JsonObject parts = step.getAsJsonObject().getAsJsonObject("parts");
              if (parts != null) {
                parts.keySet().forEach(part -> names.add(name + "/" + part));
              }
            });
    return names;
  }
}
