package io.github.dataflowintent.dsl.internal.connector;

import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.display.HasDisplayData;

/** Reads display data. */
public final class Shown {
  private Shown() {}

  /**
   * Returns the display data in the namespaces that start so, by key. That of a transform, or of
   * the user's code, may hold secrets and must not be kept.
   */
  public static Map<String, String> by(HasDisplayData component, String namespace) {
    Map<String, String> shown = new HashMap<>();
    DisplayData.from(component).items().stream()
        .filter(item -> item.getNamespace().getName().startsWith(namespace))
        .forEach(item -> shown.put(item.getKey(), String.valueOf(item.getValue())));
    return shown;
  }
}
