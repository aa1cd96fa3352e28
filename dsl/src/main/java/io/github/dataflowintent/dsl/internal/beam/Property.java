package io.github.dataflowintent.dsl.internal.beam;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.input.UserOption;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Hidden;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.SdkHarnessOptions;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;
import org.jspecify.annotations.Nullable;

/** One option, with the interface through which it is read and written. */
record Property(String name, Class<? extends PipelineOptions> owner, Method getter, Method setter) {
  private static final List<Class<?>> CATALOGUED =
      List.of(DataflowPipelineOptions.class, ResourceHintsOptions.class, SdkHarnessOptions.class);

  private static final Map<String, Method> GETTERS = new HashMap<>();

  static {
    for (Class<?> type : CATALOGUED) {
      for (Method method : type.getMethods()) {
        if (OptionsInterface.isGetter(method)) {
          GETTERS.put(UserOption.propertyName(method.getName()), method);
        }
      }
    }
  }

  /** Finds the option in the user's interfaces, or else in one that Beam knows. */
  static Property named(String name, List<Class<?>> usersTypes) {
    List<Class<?>> types = new ArrayList<>(usersTypes);
    types.addAll(CATALOGUED);
    types.addAll(PipelineOptionsFactory.getRegisteredOptions());
    for (Class<?> type : types) {
      Method getter = null;
      Method setter = null;
      for (Method method : type.getMethods()) {
        boolean sets =
            UserOption.isSetter(method.getName())
                && method.getParameterCount() == 1
                && !Modifier.isStatic(method.getModifiers());
        if ((sets || OptionsInterface.isGetter(method))
            && UserOption.propertyName(method.getName()).equals(name)) {
          getter = sets ? getter : method;
          setter = sets ? method : setter;
        }
      }
      if (getter != null && setter != null) {
        return new Property(name, OptionsInterface.asOptions(type), getter, setter);
      }
    }
    throw new IllegalStateException(
        "No options interface has " + name + ". Recompile its builder.");
  }

  /** Returns whether Beam hides the option from display data, and does not default it to this. */
  static boolean isHiddenAndNotDefault(String name, String value) {
    Method getter = GETTERS.get(name);
    if (getter == null
        || !(getter.isAnnotationPresent(Hidden.class)
            || getter.getDeclaringClass().isAnnotationPresent(Hidden.class))) {
      return false;
    }
    for (Annotation annotation : getter.getAnnotations()) {
      if (annotation.annotationType().getEnclosingClass() == Default.class) {
        return !value.equals(valueOf(annotation));
      }
    }
    return !getter.getReturnType().isPrimitive() || !value.matches("0|0\\.0|false");
  }

  private static String valueOf(Annotation annotation) {
    try {
      Object value = annotation.annotationType().getMethod("value").invoke(annotation);
      return value instanceof Class<?> type ? type.getName() : value.toString();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read " + annotation, e);
    }
  }

  /** Calls the getter, which for an option without a value computes Beam's default. */
  @Nullable Object get(PipelineOptions options) {
    return call(getter, options);
  }

  /** Calls the setter, wrapping the value if the option is a {@code ValueProvider}. */
  void set(PipelineOptions options, @Nullable Object value) {
    boolean wrap =
        getter.getReturnType() == ValueProvider.class && !(value instanceof ValueProvider);
    call(setter, options, wrap ? ValueProvider.StaticValueProvider.of(value) : value);
  }

  @CanIgnoreReturnValue
  private @Nullable Object call(
      Method method, PipelineOptions options, @Nullable Object... arguments) {
    try {

      return method.invoke(options.as(owner), arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot call " + method, e);
    }
  }
}
