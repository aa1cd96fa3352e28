package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.dsl.internal.connector.Peek;
import java.io.Externalizable;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what keeps an object from being serialized, and where that is held. */
final class Unserializable extends ObjectOutputStream {
  /**
   * Java makes the part of an object that is not serializable with a constructor that takes
   * nothing.
   */
  private static final ClassValue<Boolean> HAS_A_CONSTRUCTOR =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          Class<?> base = type;
          while (Serializable.class.isAssignableFrom(base)) {
            base = base.getSuperclass();
          }
          return Stream.of(base.getDeclaredConstructors())
              .anyMatch(
                  constructor ->
                      constructor.getParameterCount() == 0
                          && !Modifier.isPrivate(constructor.getModifiers()));
        }
      };

  /** All that was written, the latest first. The one at fault is the last that was tried. */
  private final Deque<Object> seen = new ArrayDeque<>();

  private Unserializable() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  /** Returns the cause in words, or null if the object can be serialized. */
  static @Nullable String in(Object root) {
    try (Unserializable out = new Unserializable()) {
      return out.tryToWrite(root);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      return "writing it throws " + e.getClass().getName();
    }
  }

  /** Tells without reading it back, which would run the user's code. */
  static boolean canBeReadBack(Object object) {
    return object instanceof Externalizable || HAS_A_CONSTRUCTOR.get(object.getClass());
  }

  private @Nullable String tryToWrite(Object root) throws IOException {
    try {
      writeObject(root);
      return seen.stream()
          .filter(object -> !canBeReadBack(object))
          .findFirst()
          .map(
              object ->
                  object.getClass().getName()
                      + " has a superclass that is not serializable, and that has no constructor"
                      + " without arguments")
          .orElse(null);
    } catch (NotSerializableException e) {
      Object culprit =
          seen.stream()
              .filter(object -> !(object instanceof Serializable))
              .findFirst()
              .orElseThrow(() -> e);
      String holder =
          seen.stream()
              .map(object -> holding(object, culprit))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("it holds");
      return holder
          + " "
          + (culprit.getClass().isSynthetic()
              ? "a plain lambda"
              : "an instance of " + culprit.getClass().getName());
    }
  }

  @Override
  protected Object replaceObject(Object object) {
    seen.push(object);
    return object;
  }

  /** Returns how the object holds the value, in words that the value can follow; or null. */
  private static @Nullable String holding(Object object, Object value) {
    if (object instanceof SerializedLambda lambda) {
      return IntStream.range(0, lambda.getCapturedArgCount())
              .anyMatch(i -> lambda.getCapturedArg(i) == value)
          ? "a lambda in " + lambda.getCapturingClass().replace('/', '.') + " captures"
          : null;
    }
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (isWritten(field)
            && Peek.attempt(() -> new Peek(object).field(field.getName()).value()) == value) {
          return field.isSynthetic()
              ? "the inner class " + type.getName() + " captures"
              : "the field " + field.getName() + " of " + type.getName() + " holds";
        }
      }
    }
    return null;
  }

  private static boolean isWritten(Field field) {
    return !field.getType().isPrimitive()
        && !Modifier.isStatic(field.getModifiers())
        && !Modifier.isTransient(field.getModifiers());
  }
}
