package io.github.dataflowintent.engine.annotate;

import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.IntentKind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** An annotation, or some of its attributes, that may say what a launch says. */
record Proposal(IntentKind intent, Map<String, Object> attributes) {
  static Proposal of(IntentKind intent) {
    return new Proposal(intent, Map.of());
  }

  static Proposal of(Attribute<?> attribute, Object value) {
    return of(attribute.intent()).with(attribute, value);
  }

  Proposal with(Attribute<?> attribute, Object value) {
    return plus(new Proposal(intent, Map.of(attribute.name(), value)));
  }

  Proposal plus(Proposal more) {
    Map<String, Object> all = new LinkedHashMap<>(attributes);
    all.putAll(more.attributes);
    return new Proposal(intent, all);
  }

  /** Returns its Java source. {@link Proposals} makes no text that would need an escape. */
  String source() {
    StringJoiner values = new StringJoiner(", ", "(", ")").setEmptyValue("");
    attributes.forEach(
        (name, value) ->
            values.add(
                (attributes.size() == 1 && name.equals("value") ? "" : name + " = ")
                    + literal(value)));
    return "@" + intent.annotation().getSimpleName() + values;
  }

  private static String literal(Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.getDeclaringClass().getSimpleName() + "." + constant.name();
    }
    return value instanceof String ? "\"" + value + "\"" : value.toString();
  }
}
