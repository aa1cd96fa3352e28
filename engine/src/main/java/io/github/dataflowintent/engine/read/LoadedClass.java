package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.model.IntentKind;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class as reflection shows it. */
record LoadedClass(Class<?> type) implements ClassView {
  @Override
  public String name() {
    return type.getName();
  }

  @Override
  public String simpleName() {
    return type.isAnonymousClass()
        ? name().substring(name().lastIndexOf('.') + 1)
        : type.getSimpleName();
  }

  @Override
  public boolean isInterface() {
    return type.isInterface();
  }

  @Override
  public boolean isAbstract() {
    return Modifier.isAbstract(type.getModifiers());
  }

  @Override
  public @Nullable ClassView superclass() {
    Class<?> superclass = type.getSuperclass();
    return superclass == null ? null : new LoadedClass(superclass);
  }

  @Override
  public List<ClassView> interfaces() {
    return views(type.getInterfaces());
  }

  @Override
  public List<ClassView> nested() {
    return views(type.getDeclaredClasses());
  }

  @Override
  public List<IntentKind> intents() {
    List<IntentKind> intents = new ArrayList<>();
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      IntentKind intent = IntentKind.named(annotation.annotationType().getName());
      if (intent != null) {
        intents.add(intent);
      }
    }
    return intents;
  }

  /** Reflection cannot tell a default that was written out from one that was left out. */
  @Override
  public Map<String, Object> attributes(IntentKind intent) {
    Annotation annotation = type.getDeclaredAnnotation(intent.annotation());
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

  @Override
  public List<ClassView> otherAnnotations() {
    List<ClassView> others = new ArrayList<>();
    for (Annotation annotation : type.getAnnotations()) {
      if (IntentKind.named(annotation.annotationType().getName()) == null) {
        others.add(new LoadedClass(annotation.annotationType()));
      }
    }
    return others;
  }

  private static List<ClassView> views(Class<?>[] types) {
    return Stream.of(types).<ClassView>map(LoadedClass::new).toList();
  }
}
