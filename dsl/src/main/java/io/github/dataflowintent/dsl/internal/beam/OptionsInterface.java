package io.github.dataflowintent.dsl.internal.beam;

import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.ValueType;
import io.github.dataflowintent.engine.read.Annotations;
import io.github.dataflowintent.engine.read.ClassPathFiles;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.options.ValueProvider;

/** Reads the properties of an options interface by reflection, without Beam's slow factory. */
public final class OptionsInterface {
  private OptionsInterface() {}

  /** Describes the job that a pipeline class declares, with its own options. */
  public static JobInputs describe(Class<?> pipelineClass) {
    return Annotations.describe(pipelineClass)
        .with(read(usedBy(pipelineClass)))
        .plusFiles(ClassPathFiles.of(pipelineClass.getClassLoader()));
  }

  /** Returns the interface that the class names in {@code @UsesOptions}, if it does. */
  public static List<Class<?>> usedBy(Class<?> pipelineClass) {
    UsesOptions options = pipelineClass.getAnnotation(UsesOptions.class);
    return options == null ? List.of() : List.of(options.value());
  }

  static Class<? extends PipelineOptions> asOptions(Class<?> type) {
    if (!type.isInterface() || !PipelineOptions.class.isAssignableFrom(type)) {
      throw BuildRules.OPTIONS_INTERFACE.failure(
          type.getName() + " is not an interface that extends PipelineOptions.",
          "Name such an interface.");
    }
    return type.asSubclass(PipelineOptions.class);
  }

  /**
   * Returns the interfaces' properties, apart from those that only the catalogue's interfaces
   * declare.
   */
  public static UserOptions read(Collection<? extends Class<?>> types) {
    Map<String, UserOption> options = new HashMap<>();
    List<Method> methods = new ArrayList<>();
    for (Class<?> type : types) {
      Collections.addAll(methods, type.getMethods());
    }
    for (Method getter : methods) {
      if (!isGetter(getter)) {
        continue;
      }
      String name = UserOption.propertyName(getter.getName());
      boolean beams = ClassKind.isBeams(getter.getDeclaringClass().getName());
      if (!beams || BeamOptions.type(name) == null) {
        UserOption option = option(name, getter, beams);
        UserOption other = options.get(name);
        options.put(name, other != null && (other.required() || beams) ? other : option);
      }
    }
    return new UserOptions(options, false);
  }

  /** Returns the options beside the catalogue's that jars have registered with Beam. */
  public static Map<String, UserOption> registered() {
    Map<String, UserOption> options =
        new HashMap<>(read(PipelineOptionsFactory.getRegisteredOptions()).byName());
    options.replaceAll((name, option) -> option.registered());
    return options;
  }

  static boolean isGetter(Method method) {
    return method.getParameterCount() == 0
        && !Modifier.isStatic(method.getModifiers())
        && UserOption.isGetter(method.getName());
  }

  private static UserOption option(String name, Method getter, boolean beams) {
    Validation.Required required = beams ? null : getter.getAnnotation(Validation.Required.class);
    boolean defaulted = getter.getReturnType().isPrimitive();
    boolean customJson = false;
    for (Annotation annotation : getter.getAnnotations()) {
      defaulted |= annotation.annotationType().getEnclosingClass() == Default.class;
      customJson |= annotation.annotationType().getSimpleName().equals("JsonDeserialize");
    }
    boolean provider = getter.getReturnType() == ValueProvider.class;
    Type value =
        provider ? argumentOf(getter.getGenericReturnType()) : getter.getGenericReturnType();
    return new UserOption(
        name,
        customJson ? OptionType.of(ValueType.OTHER) : typeOf(value),
        required != null,
        required == null ? List.of() : List.of(required.groups()),
        defaulted,
        provider,
        !beams);
  }

  private static OptionType typeOf(Type type) {
    Type raw = type instanceof ParameterizedType parameterized ? parameterized.getRawType() : type;
    if (!(raw instanceof Class<?> rawClass)) {
      return OptionType.of(ValueType.OTHER);
    }
    if (rawClass.isArray()) {
      return typeOf(rawClass.getComponentType()).inList();
    }
    if (Collection.class.isAssignableFrom(rawClass)) {
      return typeOf(argumentOf(type)).inList();
    }
    if (!rawClass.isEnum()) {
      return OptionType.of(ValueType.of(rawClass.getName()));
    }
    // Jackson annotations can give the constants other names, which only Beam's parser knows.
    boolean renamed =
        Stream.<AnnotatedElement[]>of(rawClass.getDeclaredFields(), rawClass.getDeclaredMethods())
            .flatMap(Arrays::stream)
            .flatMap(member -> Arrays.stream(member.getAnnotations()))
            .anyMatch(annotation -> annotation.annotationType().getSimpleName().startsWith("Json"));
    return renamed
        ? OptionType.of(ValueType.TEXT)
        : OptionType.choice(
            Arrays.stream(rawClass.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList());
  }

  private static Type argumentOf(Type type) {
    return type instanceof ParameterizedType parameterized
        ? parameterized.getActualTypeArguments()[0]
        : String.class;
  }
}
