package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Faults in a property whose getter and setter match, which would otherwise show only later. */
final class PropertyFaults {
  private static final Map<String, String> DEFAULT_BY_TYPE =
      Map.of(
          "string", "String", "boolean", "Boolean", "int", "Integer", "integer", "Integer", "long",
          "Long", "short", "Short", "double", "Double", "float", "Float");

  private PropertyFaults() {}

  static @Nullable Finding of(Accessors.Pair property) {
    if (Key.of(property.name()).isReserved()) {
      return fault(
          property, "has the name of a flag that dataflow-intent reads", "Rename the property");
    }
    if (namesPrivateType(property.type())) {
      return fault(
          property, "has a private type, which a builder cannot name", "Make the type public");
    }
    for (AnnotationMirror annotation : property.getters().get(0).getAnnotationMirrors()) {
      String name = Mirrors.name(annotation.getAnnotationType());
      if (name.startsWith(PropertyReader.DEFAULT) && !name.endsWith(".InstanceFactory")) {
        return ofDefault(property, name.substring(PropertyReader.DEFAULT.length()), annotation);
      }
    }
    return null;
  }

  private static @Nullable Finding ofDefault(
      Accessors.Pair property, String kind, AnnotationMirror annotation) {
    TypeMirror type = property.type();
    boolean isEnum =
        type.getKind() == TypeKind.DECLARED && Mirrors.element(type).getKind() == ElementKind.ENUM;
    String plainName =
        type.getKind() == TypeKind.DECLARED
            ? Mirrors.name(type).replaceFirst("^java\\.lang\\.", "")
            : type.getKind().name();
    String expected = isEnum ? "Enum" : DEFAULT_BY_TYPE.getOrDefault(Text.lower(plainName), kind);
    if (!kind.equals(expected)) {
      return fault(
          property,
          "is " + type + ", so reading its @Default." + kind + " would throw",
          "Write @Default." + expected);
    }
    AnnotationValue value = Mirrors.attribute(annotation, "value");
    if (isEnum && value != null && !Mirrors.isUnresolved(value)) {
      List<String> constants = Mirrors.constantsOf(Mirrors.element(type));
      if (!constants.contains(value.getValue().toString())) {
        return fault(
            property,
            "has the default " + value + ", which is not a constant of " + type,
            "Use one of " + Text.list(constants));
      }
    }
    return null;
  }

  private static boolean namesPrivateType(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> namesPrivateType(((ArrayType) type).getComponentType());
      case DECLARED ->
          Visibility.isPrivate(Mirrors.element(type))
              || ((DeclaredType) type)
                  .getTypeArguments().stream().anyMatch(PropertyFaults::namesPrivateType);
      default -> false;
    };
  }

  private static Finding fault(Accessors.Pair property, String problem, String fix) {
    return BuildRules.OPTIONS_INTERFACE.finding(
        "The property " + property.name() + " " + problem + ".", fix + ".");
  }
}
