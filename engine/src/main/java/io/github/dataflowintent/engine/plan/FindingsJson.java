package io.github.dataflowintent.engine.plan;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.finding.Finding;
import java.util.List;

/** Findings as the checker and a plan both write them. */
public final class FindingsJson {
  private FindingsJson() {}

  /** Adds {@code hasErrors} and {@code findings} to a document. */
  public static void addTo(JsonObject root, List<Finding> findings) {
    JsonArray array = new JsonArray();
    findings.forEach(finding -> array.add(of(finding)));
    root.addProperty("hasErrors", findings.stream().anyMatch(Finding::isError));
    root.add("findings", array);
  }

  public static JsonObject of(Finding finding) {
    JsonObject object = new JsonObject();
    object.addProperty("rule", finding.rule());
    object.addProperty("severity", finding.severity().name());
    object.addProperty("message", finding.message());
    object.addProperty("fix", finding.fix());
    object.addProperty("link", finding.link());
    object.addProperty("step", finding.step());
    return object;
  }
}
