package io.github.dataflowintent.processor;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.Map;

/** How an application gets its builders. */
enum ComponentModel {
  /** From their static methods. */
  DEFAULT,
  /** Also by injection, from a generated producer. */
  CDI;

  static final String OPTION = "dataflow.componentModel";

  static ComponentModel chosenIn(Map<String, String> options, Diagnostics diagnostics) {
    if (!options.containsKey(OPTION)) {
      return DEFAULT;
    }
    String name = requireNonNullElse(options.get(OPTION), "").strip();
    for (ComponentModel model : values()) {
      if (model.name().equalsIgnoreCase(name)) {
        return model;
      }
    }
    diagnostics.add(
        BuildRules.PROCESSOR_OPTION.finding(
            "-A" + OPTION + "=" + name + " names no component model.",
            "Write -A" + OPTION + "=cdi, or remove the option."),
        null);
    return DEFAULT;
  }
}
