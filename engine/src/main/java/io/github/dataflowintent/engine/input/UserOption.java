package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.model.OptionType;
import java.util.List;

/**
 * A property of the user's options interface.
 *
 * @param required whether it has {@code @Validation.Required}
 * @param groups that annotation's groups, of each of which one member is enough
 * @param defaulted whether Beam supplies a value when the launch does not
 * @param valueProvider whether a classic template can leave its value until later
 * @param own whether the user's interface declares it, so that a template's metadata lists it
 */
public record UserOption(
    String name,
    OptionType type,
    boolean required,
    List<String> groups,
    boolean defaulted,
    boolean valueProvider,
    boolean own) {
  public UserOption {
    groups = List.copyOf(groups);
  }

  /** Returns this option without its need for a value. */
  public UserOption optional() {
    return new UserOption(name, type, false, List.of(), true, valueProvider, own);
  }

  /** Returns this option as one that a job can have only because a jar registers it with Beam. */
  public UserOption registered() {
    return new UserOption(name, type, false, List.of(), true, valueProvider, false);
  }

  /**
   * Returns the property that a getter or setter of this name stands for, by the JavaBeans rules.
   */
  public static String propertyName(String accessor) {
    String name = accessor.substring(accessor.startsWith("is") ? 2 : 3);
    boolean acronym =
        name.length() > 1
            && Character.isUpperCase(name.charAt(0))
            && Character.isUpperCase(name.charAt(1));
    return acronym ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /**
   * Returns whether Beam takes a method of this name, with a result and no parameter, for a getter.
   */
  public static boolean isGetter(String method) {
    return (method.startsWith("get") && method.length() > 3)
        || (method.startsWith("is") && method.length() > 2);
  }

  /**
   * Returns whether Beam takes a method of this name, with one parameter and no result, for a
   * setter.
   */
  public static boolean isSetter(String method) {
    return method.startsWith("set") && method.length() > 3;
  }
}
