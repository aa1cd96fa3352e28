package io.github.dataflowintent.processor;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.engine.model.IntentKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the values of an intent annotation from its mirror. */
final class AttributeReader {
  private static final List<Class<? extends Enum<?>>> ENUMS =
      List.of(StreamingMode.class, FlexRs.class, DiskType.class);

  private AttributeReader() {}

  /**
   * Returns the attributes that are written.
   *
   * @throws UnresolvedException if one has to wait for a later round
   */
  static Map<String, Object> written(
      TypeElement type, IntentKind intent, AnnotationMirror annotation) {
    Map<String, Object> attributes = new HashMap<>();
    annotation
        .getElementValues()
        .forEach(
            (attribute, value) -> {
              String name = attribute.getSimpleName().toString();
              Object constant = constant(value, attribute.getReturnType());
              if (constant == null) {
                throw new UnresolvedException(
                    "The value of " + name + " in @" + intent.annotation().getSimpleName(),
                    SourceLocation.of(type, intent, name));
              }
              if (!(constant instanceof TypeMirror)) {
                attributes.put(name, constant);
              }
            });
    return attributes;
  }

  /** Returns the value as reflection would, or null if it is unresolved or of the wrong type. */
  private static @Nullable Object constant(AnnotationValue value, TypeMirror type) {
    if (Mirrors.isUnresolved(value)) {
      return null;
    }
    Object raw = value.getValue();
    return switch (type.getKind()) {
      case INT -> raw instanceof Number number ? (Object) number.intValue() : null;
      case DOUBLE -> raw instanceof Number number ? (Object) number.doubleValue() : null;
      case BOOLEAN -> raw instanceof Boolean ? raw : null;
      case ARRAY -> constants(value, ((ArrayType) type).getComponentType());
      default ->
          switch (Mirrors.name(type)) {
            case "java.lang.String" -> raw instanceof String ? raw : null;
            case "java.lang.Class" ->
                raw instanceof TypeMirror named && named.getKind() != TypeKind.ERROR ? raw : null;
            default -> raw instanceof VariableElement name ? enumConstant(type, name) : null;
          };
    };
  }

  private static @Nullable List<Object> constants(AnnotationValue array, TypeMirror component) {
    List<Object> constants = new ArrayList<>();
    for (Object element : array.getValue() instanceof List<?> list ? list : List.of(array)) {
      Object constant = constant((AnnotationValue) element, component);
      if (constant == null) {
        return null;
      }
      constants.add(constant);
    }
    return constants;
  }

  private static @Nullable Object enumConstant(TypeMirror type, VariableElement name) {
    for (Class<? extends Enum<?>> known : ENUMS) {
      for (Enum<?> constant : known.getEnumConstants()) {
        if (known.getName().equals(Mirrors.name(type))
            && name.getSimpleName().contentEquals(constant.name())) {
          return constant;
        }
      }
    }
    return null;
  }
}
