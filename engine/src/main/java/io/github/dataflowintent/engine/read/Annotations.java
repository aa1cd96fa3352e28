package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.model.AnnotatedClass;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.JobInputs;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads intent from loaded classes, as the processor reads it from source. */
public final class Annotations {
  private static final ClassValue<ClassIntent> READ =
      new ClassValue<>() {
        @Override
        protected ClassIntent computeValue(Class<?> type) {
          return read(type);
        }
      };

  private Annotations() {}

  public static ClassIntent of(Class<?> type) {
    return READ.get(type);
  }

  /** Describes the job that a pipeline class and the steps nested in it declare. */
  public static JobInputs describe(Class<?> pipeline) {
    List<ClassIntent> steps = new ArrayList<>();
    for (Class<?> type = pipeline; type != null; type = type.getSuperclass()) {
      addNestedSteps(type, steps);
    }
    steps.sort(Comparator.comparing(step -> step.owner().name()));
    return JobInputs.of(of(pipeline), steps);
  }

  private static void addNestedSteps(Class<?> outer, List<ClassIntent> steps) {
    for (Class<?> nested : outer.getDeclaredClasses()) {
      ClassIntent intent = of(nested);
      boolean anotherPipeline = !intent.isEmpty() && !intent.owner().kind().isStep();
      if (!anotherPipeline) {
        if (!intent.isEmpty() && !Modifier.isAbstract(nested.getModifiers())) {
          steps.add(intent);
        }
        addNestedSteps(nested, steps);
      }
    }
  }

  private static ClassIntent read(Class<?> type) {
    Set<Class<?>> supertypes = new LinkedHashSet<>();
    addSupertypes(type, supertypes);
    List<String> supertypeNames = new ArrayList<>();
    List<String> unreachable = new ArrayList<>();
    for (Class<?> supertype : supertypes) {
      supertypeNames.add(supertype.getName());
      if (supertype.isInterface() && supertype != type) {
        addIntentOn(supertype, unreachable);
      }
    }
    String simpleName =
        type.isAnonymousClass()
            ? type.getName().substring(type.getName().lastIndexOf('.') + 1)
            : type.getSimpleName();
    List<IntentKind> intents = new ArrayList<>();
    for (Annotation annotation : type.getAnnotations()) {
      IntentKind intent = IntentKind.named(annotation.annotationType().getName());
      if (intent == null) {
        addIntentOn(annotation.annotationType(), unreachable);
      } else {
        intents.add(intent);
      }
    }
    AnnotatedClass owner =
        new AnnotatedClass(
            type.getName(), simpleName, ClassKind.of(type.isInterface(), supertypeNames, intents));
    Map<IntentKind, Declaration> declarations = new EnumMap<>(IntentKind.class);
    for (Class<?> carrier = type; carrier != null; carrier = carrier.getSuperclass()) {
      List<IntentKind> nearer = List.copyOf(declarations.keySet());
      for (Annotation annotation : carrier.getDeclaredAnnotations()) {
        IntentKind intent = IntentKind.named(annotation.annotationType().getName());
        if (intent != null && intent.isInheritedPast(nearer)) {
          String from = carrier == type ? null : carrier.getSimpleName();
          declarations.put(
              intent, Declaration.annotation(intent, owner, written(annotation), from));
        }
      }
    }

    return new ClassIntent(
        owner, new Declarations(List.copyOf(declarations.values())), unreachable);
  }

  private static void addSupertypes(@Nullable Class<?> type, Set<Class<?>> supertypes) {
    if (type != null && supertypes.add(type)) {
      addSupertypes(type.getSuperclass(), supertypes);
      for (Class<?> implemented : type.getInterfaces()) {
        addSupertypes(implemented, supertypes);
      }
    }
  }

  private static void addIntentOn(Class<?> carrier, List<String> unreachable) {
    for (Annotation annotation : carrier.getAnnotations()) {
      if (IntentKind.named(annotation.annotationType().getName()) != null) {
        unreachable.add(
            "@" + annotation.annotationType().getSimpleName() + " on " + carrier.getSimpleName());
      }
    }
  }

  /** Returns the attributes that differ from their defaults. */
  private static Map<String, Object> written(Annotation annotation) {
    Map<String, Object> attributes = new HashMap<>();
    for (Method attribute : annotation.annotationType().getDeclaredMethods()) {
      try {
        Object value = attribute.invoke(annotation);
        if (!Objects.deepEquals(value, attribute.getDefaultValue()) && !(value instanceof Class)) {
          attributes.put(
              attribute.getName(), value instanceof String[] array ? List.of(array) : value);
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Cannot read " + annotation, e);
      }
    }
    return attributes;
  }
}
