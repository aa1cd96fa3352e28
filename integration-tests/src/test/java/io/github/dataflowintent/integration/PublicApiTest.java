package io.github.dataflowintent.integration;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import io.github.dataflowintent.engine.testing.Golden;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds what is public outside the engine and {@code internal} to {@code public-api.txt} and to the
 * manual.
 */
class PublicApiTest {
  private static final List<Class<?>> TYPES =
      ArchitectureTest.CODE.stream()
          .filter(type -> !type.getName().matches(".*\\.(engine|internal)\\..*"))
          .<Class<?>>map(JavaClass::reflect)
          .filter(PublicApiTest::isVisible)
          .sorted(Comparator.comparing(Class::getName))
          .toList();

  private static boolean isVisible(Class<?> type) {
    return type == null || (isVisible(type.getModifiers()) && isVisible(type.getEnclosingClass()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static String describe(Class<?> type) {
    Stream<String> supertypes =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .map(supertype -> "is a " + supertype.getTypeName());
    Stream<String> annotations =
        Stream.of(type.getDeclaredAnnotations())
            .filter(annotation -> annotation.annotationType().getName().startsWith("java."))
            .map(PublicApiTest::describe);
    Stream<String> members =
        Stream.<Member[]>of(
                type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
            .flatMap(Stream::of)
            .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
            .map(member -> describe(member).replace(type.getName() + ".", ""))
            .sorted();
    return Stream.of(supertypes, annotations, members)
        .flatMap(lines -> lines)
        .map(line -> "  " + line + "\n")
        .collect(joining("", type.toGenericString() + "\n", ""));
  }

  /** An annotation's own text differs between JDKs. */
  private static String describe(Annotation annotation) {
    return "@"
        + annotation.annotationType().getSimpleName()
        + (annotation instanceof Target target
            ? List.of(target.value())
            : annotation instanceof Retention kept ? List.of(kept.value()) : "");
  }

  private static String describe(Member member) {
    if (member instanceof Field field) {
      return field.toGenericString();
    }
    Object fallback = member instanceof Method method ? method.getDefaultValue() : null;
    return ((Executable) member).toGenericString()
        + (fallback == null ? "" : " default " + Arrays.deepToString(new Object[] {fallback}));
  }

  @Test
  void apiIsAsRecorded() throws IOException {
    String api = TYPES.stream().map(PublicApiTest::describe).collect(joining("\n"));

    assertThat(api).doesNotContainPattern("dataflowintent[a-z.]*\\.(engine|internal)\\.");
    Golden.assertMatches(
        Path.of("src/test/resources/public-api.txt"), api.replace("java.lang.", ""));
  }

  @Test
  void manualNamesEveryPublicType() {
    String manual = Manual.pages().stream().map(Manual::text).collect(joining());

    assertThat(TYPES)
        .filteredOn(type -> type.getEnclosingClass() == null)
        .map(Class::getSimpleName)
        .isNotEmpty()
        .filteredOn(name -> !Pattern.compile("[`@ ]" + name + "\\b").matcher(manual).find())
        .isEmpty();
  }
}
