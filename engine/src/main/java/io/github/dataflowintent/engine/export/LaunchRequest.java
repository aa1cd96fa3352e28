package io.github.dataflowintent.engine.export;

import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.read.Json;

/** Writes the body of the REST API's {@code flexTemplates.launch}. */
public final class LaunchRequest {
  private LaunchRequest() {}

  public static String of(TemplateLaunch launch) {
    JsonObject parameter = new JsonObject();
    JsonObject environment = new JsonObject();
    // The project and the region are part of the URL.
    FieldValues.of(launch, LaunchFormat.REQUEST_FLEX, Keys.PROJECT, Keys.REGION)
        .asMap()
        .forEach(
            (name, value) ->
                (name.contains(".") ? environment : parameter)
                    .add(name.substring(name.indexOf('.') + 1), value));
    parameter.add("environment", environment);
    return Json.document(Json.under("launchParameter", parameter));
  }
}
