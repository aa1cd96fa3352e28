package io.github.dataflowintent.engine.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One annotation, or one call of the DSL method that mirrors it, with the values it was given. */
public record Declaration(IntentKind intent, Origin origin, List<AttributeValue<?>> values) {
  private static final int MOST_ARGUMENTS_SHOWN = 4;

  public Declaration {
    values = List.copyOf(values);
  }

  /**
   * Describes an annotation.
   *
   * @param attributes the attributes that were written; an array is a {@code List}
   * @param inheritedFrom the simple name of the superclass that carries it, if the owner does not
   */
  public static Declaration annotation(
      IntentKind intent,
      AnnotatedClass owner,
      Map<String, Object> attributes,
      @Nullable String inheritedFrom) {
    String name = "@" + intent.annotation().getSimpleName();
    boolean inherited = inheritedFrom != null;
    String where =
        (owner.kind().isStep() ? " on " + owner.simpleName() : "")
            + (inherited ? " (inherited from " + inheritedFrom + ")" : "");
    List<AttributeValue<?>> values = new ArrayList<>();
    StringJoiner written = new StringJoiner(", ", name + "(", ")").setEmptyValue(name);
    // Sorted, because compilers and reflection each list attributes in an order of their own.
    for (Map.Entry<String, Object> attribute : new TreeMap<>(attributes).entrySet()) {
      String label = attribute.getKey().equals("value") ? "" : attribute.getKey() + " = ";
      boolean array = attribute.getValue() instanceof List;
      List<?> elements = array ? (List<?>) attribute.getValue() : List.of(attribute.getValue());
      StringJoiner literals =
          elements.size() == 1 ? new StringJoiner("") : new StringJoiner(", ", "{", "}");
      for (int i = 0; i < elements.size(); i++) {
        Object value = elements.get(i);
        Location location =
            new Location(owner.name(), intent, attribute.getKey(), array ? i : -1, inherited);
        values.add(
            new AttributeValue<>(
                attribute.getKey(),
                value,
                around(Channel.ANNOTATION, name + "(" + label, value, ")" + where, location)));
        literals.add(literal(value));
      }
      written.add(label + literals);
    }
    Location whole = new Location(owner.name(), intent, null, -1, inherited);
    return new Declaration(
        intent, new Origin(Channel.ANNOTATION, written + where, "", "", whole), values);
  }

  /** Returns the usable values that this gives the attribute. */
  public <T> List<AttributeValue<T>> each(Attribute<T> attribute) {
    return new Declarations(List.of(this)).each(attribute);
  }

  /** Returns whether this can ask for a change to the shape of the graph. */
  public boolean rewires() {
    return Attribute.STEP_NAMES.stream().anyMatch(names -> names.intent() == intent);
  }

  /** Describes a call of an intent method that takes no arguments. */
  public static Declaration call(IntentKind intent, String method) {
    return new Declaration(
        intent, Origin.of(Channel.INTENT_METHOD, "." + method + "()"), List.of());
  }

  /** Describes a call of an intent method, whose arguments give these attributes in turn. */
  public static Declaration call(String method, List<Attribute<?>> attributes, List<?> arguments) {
    List<String> literals = arguments.stream().map(Declaration::literal).toList();
    List<AttributeValue<?>> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      // Of a long list, only the argument itself is spelt out.
      boolean few = literals.size() <= MOST_ARGUMENTS_SHOWN;
      String earlier = i == 0 ? "" : (few ? Text.list(literals.subList(0, i)) : "...") + ", ";
      List<String> rest = literals.subList(i + 1, literals.size());
      String before = "." + method + "(" + earlier;
      String after = (rest.isEmpty() ? "" : ", " + (few ? Text.list(rest) : "...")) + ")";
      Origin origin = around(Channel.INTENT_METHOD, before, arguments.get(i), after, null);
      values.add(new AttributeValue<>(attributes.get(i).name(), arguments.get(i), origin));
    }
    Origin whole = Origin.of(Channel.INTENT_METHOD, "." + method + "(" + Text.list(literals) + ")");
    return new Declaration(attributes.get(0).intent(), whole, values);
  }

  /** Describes a call that stands for a value which is not among its arguments. */
  public static Declaration standingFor(String call, Attribute<?> attribute, Object value) {
    Origin origin = Origin.of(Channel.INTENT_METHOD, call);
    return new Declaration(
        attribute.intent(), origin, List.of(new AttributeValue<>(attribute.name(), value, origin)));
  }

  /**
   * Describes the DSL's time limit. Part of a second counts as a whole one, so that no job stops
   * early.
   */
  public static Declaration timeLimit(@Nullable Duration limit) {
    Object minutes =
        limit == null ? "" : Math.ceil(limit.getSeconds() + limit.getNano() / 1e9) / 60;
    return standingFor(".timeLimit(" + limit + ")", Attribute.MINUTES, minutes);
  }

  private static Origin around(
      Channel channel, String before, Object value, String after, @Nullable Location location) {
    String quote = value instanceof String ? "\"" : "";
    String type =
        value instanceof Enum<?> constant ? constant.getDeclaringClass().getSimpleName() + "." : "";
    return new Origin(channel, before + quote + type, value.toString(), quote + after, location);
  }

  private static String literal(Object value) {
    return around(Channel.ANNOTATION, "", value, "", null).toString();
  }
}
