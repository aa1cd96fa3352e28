package io.github.dataflowintent.processor;

import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.engine.model.AnnotatedClass;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Reads one class's intent from mirrors, as the DSL reads it from a loaded class. */
final class ClassReader {
  private static final List<Class<? extends Enum<?>>> ENUMS =
      List.of(StreamingMode.class, FlexRs.class, DiskType.class);

  private final Elements elements;

  ClassReader(Elements elements) {
    this.elements = elements;
  }

  /** Returns what the class declares or inherits, or null if that is nothing. */
  @Nullable ClassIntent read(TypeElement type) {
    Map<IntentKind, AnnotationMirror> annotations = new EnumMap<>(IntentKind.class);
    List<? extends AnnotationMirror> all = elements.getAllAnnotationMirrors(type);
    for (AnnotationMirror annotation : all) {
      IntentKind intent = IntentKind.named(Mirrors.name(annotation.getAnnotationType()));
      if (intent != null) {
        annotations.put(intent, annotation);
      }
    }
    if (annotations.isEmpty()) {
      return null;
    }

    List<String> supertypeNames = new ArrayList<>();
    List<String> unreachable = new ArrayList<>();
    Consumer<TypeMirror> defer =
        supertype -> {
          throw new UnresolvedException("The supertype " + supertype, SourceLocation.of(type));
        };
    for (TypeElement supertype : Mirrors.withSupertypes(type, defer)) {
      supertypeNames.add(elements.getBinaryName(supertype).toString());
      if (supertype.getKind().isInterface() && !supertype.equals(type)) {
        addIntentOn(supertype, unreachable);
      }
    }
    for (AnnotationMirror annotation : all) {
      if (!annotations.containsValue(annotation)) {
        addIntentOn(Mirrors.element(annotation.getAnnotationType()), unreachable);
      }
    }

    AnnotatedClass owner =
        new AnnotatedClass(
            supertypeNames.get(0),
            type.getSimpleName().toString(),
            ClassKind.of(type.getKind().isInterface(), supertypeNames, annotations.keySet()));
    return new ClassIntent(owner, declarations(type, owner), unreachable);
  }

  private static Declarations declarations(TypeElement type, AnnotatedClass owner) {
    Map<IntentKind, Declaration> declarations = new EnumMap<>(IntentKind.class);
    for (TypeElement carrier = type; carrier != null; carrier = superclassOf(carrier)) {
      List<IntentKind> nearer = List.copyOf(declarations.keySet());
      for (AnnotationMirror annotation : carrier.getAnnotationMirrors()) {
        IntentKind intent = IntentKind.named(Mirrors.name(annotation.getAnnotationType()));
        if (intent != null && intent.isInheritedPast(nearer)) {
          String from = carrier.equals(type) ? null : carrier.getSimpleName().toString();
          declarations.put(
              intent,
              Declaration.annotation(intent, owner, written(type, intent, annotation), from));
        }
      }
    }
    return new Declarations(List.copyOf(declarations.values()));
  }

  private static @Nullable TypeElement superclassOf(TypeElement type) {
    TypeMirror superclass = type.getSuperclass();
    return superclass.getKind() == TypeKind.DECLARED ? Mirrors.element(superclass) : null;
  }

  private static void addIntentOn(TypeElement carrier, List<String> unreachable) {
    for (AnnotationMirror annotation : carrier.getAnnotationMirrors()) {
      IntentKind intent = IntentKind.named(Mirrors.name(annotation.getAnnotationType()));
      if (intent != null) {
        unreachable.add(
            "@" + intent.annotation().getSimpleName() + " on " + carrier.getSimpleName());
      }
    }
  }

  private static Map<String, Object> written(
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
