package io.github.dataflowintent.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options interface that a pipeline names.
 *
 * @param type what {@code build()} returns
 * @param properties those that the user's interfaces declare, by name
 * @param faults why Beam would refuse the interface
 * @param warnings what javac would say of generated code that names these types
 */
record OptionsType(
    ClassName type, List<Property> properties, List<Finding> faults, Set<String> warnings) {

  static final OptionsType NONE =
      new OptionsType(KnownTypes.DATAFLOW_OPTIONS, List.of(), List.of(), Set.of());

  /**
   * One getter with its setter.
   *
   * @param provided for a {@code ValueProvider}, the type that it provides
   * @param description from {@code @Description}, or empty
   * @param defaultValue from {@code @Default}: null without one, and empty when a factory makes it
   */
  record Property(
      UserOption option,
      TypeName type,
      @Nullable TypeName provided,
      String description,
      @Nullable String defaultValue,
      boolean deprecated) {

    String name() {
      return option.name();
    }

    /** Returns whether the interface only repeats one of Beam's own options. */
    boolean isBeams() {
      return BeamOptions.type(name()) != null;
    }
  }

  UserOptions asUserOptions() {
    Map<String, UserOption> byName = new HashMap<>();
    for (Property property : properties) {
      byName.put(property.name(), property.option());
    }
    return new UserOptions(byName, false);
  }
}
