package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.model.ClassKind;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes how Java serializes classes: the members of a {@link DataType}. */
final class SerialForms {
  private final Map<String, String> members = new HashMap<>();
  private final Set<Type> seen = new HashSet<>();

  private SerialForms() {}

  /** Describes the class, its superclasses, and every class that their fields name. */
  static Map<String, String> reachedFrom(Class<?> type) {
    SerialForms forms = new SerialForms();
    forms.visit(type);
    return forms.members;
  }

  /** Describes a coder's own class, and those of its superclasses that are not Beam's. */
  static Map<String, String> ofCoder(Class<?> coder) {
    Map<String, String> members = new HashMap<>();
    for (Class<?> type = coder; !ClassKind.isBeams(type.getName()); type = type.getSuperclass()) {
      ObjectStreamClass form = requireNonNull(ObjectStreamClass.lookup(type));
      if (type == coder) {
        members.put(DataType.UID, uid(form));
      } else {
        members.put(
            "the " + DataType.UID + " of " + type.getName(),
            Long.toString(form.getSerialVersionUID()));
      }
      for (ObjectStreamField field : form.getFields()) {
        members.put("field " + field.getName(), field.getType().getTypeName());
      }
    }
    return members;
  }

  /** Returns whether the class is part of Java, which keeps its serial forms readable. */
  static boolean isJdks(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
  }

  private void visit(@Nullable Type type) {
    if (type == null || !seen.add(type)) {
      return;
    }
    if (type instanceof ParameterizedType generic) {
      visit(generic.getRawType());
      Stream.of(generic.getActualTypeArguments()).forEach(this::visit);
    } else if (type instanceof WildcardType wildcard) {
      Stream.of(wildcard.getUpperBounds()).forEach(this::visit);
    } else if (type instanceof GenericArrayType array) {
      visit(array.getGenericComponentType());
    } else if (type instanceof Class<?> plain && plain.isArray()) {
      visit(plain.getComponentType());
    } else if (type instanceof Class<?> plain && !isJdks(plain)) {
      try {
        visitClass(plain);
      } catch (LinkageError | TypeNotPresentException onlyOnWorkers) {
        // Its initializer, or a class that it names, needs what the launcher lacks.
        members.remove(plain.getName());
      }
    }
  }

  private void visitClass(Class<?> type) {
    // What a sealed type permits is all that a field of it can hold.
    Stream.ofNullable(type.isEnum() ? null : type.getPermittedSubclasses())
        .flatMap(Stream::of)
        .forEach(this::visit);
    ObjectStreamClass form = type.isInterface() ? null : ObjectStreamClass.lookup(type);
    if (form == null) {
      return;
    }
    Map<String, Field> declared =
        Stream.of(type.getDeclaredFields()).collect(toMap(Field::getName, field -> field));
    members.put(
        type.getName(),
        type.isEnum() ? "enum" : type.isRecord() ? "record" : DataType.UID + " " + uid(form));
    declared.values().stream()
        .filter(Field::isEnumConstant)
        .forEach(
            constant -> members.put(type.getName() + "." + constant.getName(), DataType.CONSTANT));
    for (ObjectStreamField written : form.getFields()) {
      Field field = declared.get(written.getName());
      Type fieldType = field == null ? written.getType() : field.getGenericType();
      members.put(type.getName() + "." + written.getName(), fieldType.getTypeName());
      visit(fieldType);
    }
    visit(type.getGenericSuperclass());
  }

  private static String uid(ObjectStreamClass form) {
    boolean declared =
        Stream.of(form.forClass().getDeclaredFields())
            .anyMatch(
                field ->
                    field.getName().equals(DataType.UID)
                        && Modifier.isStatic(field.getModifiers())
                        && Modifier.isFinal(field.getModifiers()));
    return form.getSerialVersionUID() + (declared ? "" : DataType.COMPUTED);
  }
}
