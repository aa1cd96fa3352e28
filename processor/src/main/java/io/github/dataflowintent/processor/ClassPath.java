package io.github.dataflowintent.processor;

import com.palantir.javapoet.ClassName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** What code generated beside a user's class can see. Answers are kept for one round. */
final class ClassPath {
  /** The classes of {@code java.lang} that generated code is likely to name. */
  private static final List<String> JAVA_LANG =
      List.of(
          "Boolean",
          "Byte",
          "Character",
          "Class",
          "Deprecated",
          "Double",
          "Enum",
          "Float",
          "Integer",
          "Iterable",
          "Long",
          "Number",
          "Object",
          "Override",
          "Short",
          "String",
          "SuppressWarnings");

  private final Elements elements;
  private final Map<String, Boolean> present = new HashMap<>();
  private final Map<PackageElement, Boolean> hiding = new HashMap<>();

  ClassPath(Elements elements) {
    this.elements = elements;
  }

  /** Returns whether the type exists and the user's module reads it. */
  boolean has(ClassName type, TypeElement user) {
    String name = type.canonicalName();
    return present.computeIfAbsent(
        elements.getModuleOf(user) + "/" + name, unused -> find(name, user) != null);
  }

  @Nullable TypeElement find(String name, TypeElement user) {
    ModuleElement module = elements.getModuleOf(user);
    return module == null || module.isUnnamed()
        ? elements.getTypeElement(name)
        : elements.getTypeElement(module, name);
  }

  /** Returns whether the user's package has a class such as {@code String} of its own. */
  boolean hidesJavaLang(TypeElement user) {
    return hiding.computeIfAbsent(
        elements.getPackageOf(user),
        in ->
            in.getEnclosedElements().stream()
                .anyMatch(type -> JAVA_LANG.contains(type.getSimpleName().toString())));
  }
}
