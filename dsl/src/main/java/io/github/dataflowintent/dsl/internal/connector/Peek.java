package io.github.dataflowintent.dsl.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.ValueProvider;
import org.jspecify.annotations.Nullable;

/** An object whose class we cannot compile against, or whose getters are not public. */
public record Peek(@Nullable Object value) {
  /** Returns what the reading gives, or null if this version of a connector is built otherwise. */
  public static <T> @Nullable T attempt(Supplier<@Nullable T> reading) {
    try {
      return reading.get();
    } catch (RuntimeException | LinkageError otherVersion) {
      return null;
    }
  }

  /** Returns whether its class, or a superclass, has this binary name. */
  public boolean is(String className) {
    return classes().anyMatch(type -> type.getName().equals(className));
  }

  boolean isNull() {
    return value == null;
  }

  boolean isTrue() {
    return as(Boolean.class);
  }

  <T> T as(Class<T> type) {
    return type.cast(requireNonNull(value));
  }

  /** Calls the one method with this name that takes so many arguments, whatever their types. */
  public Peek call(String method, @Nullable Object... arguments) {
    return invoke(classes(), method, arguments);
  }

  public Peek field(String name) {
    Field field =
        classes()
            .flatMap(type -> Stream.of(type.getDeclaredFields()))
            .filter(declared -> declared.getName().equals(name))
            .findFirst()
            .orElseThrow();
    try {
      field.setAccessible(true);
      return new Peek(field.get(value));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls a static method of another class of the same library. */
  Peek callStatic(String className, String method, Object... arguments) {
    try {
      return invoke(
          Stream.of(
              Class.forName(className, true, requireNonNull(value).getClass().getClassLoader())),
          method,
          arguments);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns whether this is a {@code ValueProvider} that a template fills in later. */
  boolean comesLater() {
    return value instanceof ValueProvider<?> provider && !provider.isAccessible();
  }

  /** Returns the value of a {@code ValueProvider}, which is null if there is none yet. */
  Peek provided() {
    return new Peek(isNull() || comesLater() ? null : as(ValueProvider.class).get());
  }

  /** Returns what tells whether two steps have the same value, which itself may be a secret. */
  @Nullable UUID fingerprint() {
    return value == null ? null : UUID.nameUUIDFromBytes(value.toString().getBytes(UTF_8));
  }

  private Peek invoke(Stream<Class<?>> owners, String name, @Nullable Object... arguments) {
    Method method =
        owners
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(
                declared ->
                    declared.getName().equals(name)
                        && declared.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow();
    try {
      method.setAccessible(true);
      return new Peek(method.invoke(value, arguments));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private Stream<Class<?>> classes() {
    return Stream.iterate(
        value == null ? null : value.getClass(), Objects::nonNull, Class::getSuperclass);
  }
}
