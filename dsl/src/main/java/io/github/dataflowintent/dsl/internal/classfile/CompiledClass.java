package io.github.dataflowintent.dsl.internal.classfile;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.engine.deploy.UnreadableException;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.read.ClassView;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/**
 * A class as its file shows it.
 *
 * @param matters whether the job's intent cannot be known without all its superclasses
 */
record CompiledClass(ClassNode node, ClassFiles files, boolean matters) implements ClassView {
  private static final String ANNOTATIONS = UsesOptions.class.getPackageName() + ".";
  private static final String TRANSFORMS = "org/apache/beam/sdk/transforms/";

  @Override
  public String name() {
    return node.name.replace('/', '.');
  }

  @Override
  public String simpleName() {
    return node.innerClasses.stream()
        .filter(inner -> inner.name.equals(node.name) && inner.innerName != null)
        .map(inner -> inner.innerName)
        .findFirst()
        .orElse(name().substring(name().lastIndexOf('.') + 1));
  }

  @Override
  public boolean isInterface() {
    return Modifier.isInterface(node.access);
  }

  @Override
  public boolean isAbstract() {
    return Modifier.isAbstract(node.access);
  }

  @Override
  public @Nullable CompiledClass superclass() {
    return node.superName == null ? null : view(node.superName, matters || !intents().isEmpty());
  }

  @Override
  public List<ClassView> interfaces() {
    return views(node.interfaces.stream());
  }

  @Override
  public List<ClassView> nested() {
    return views(
        node.innerClasses.stream()
            .filter(inner -> node.name.equals(inner.outerName))
            .map(inner -> inner.name));
  }

  @Override
  public List<IntentKind> intents() {
    return annotations(node.visibleAnnotations).keySet().stream()
        .filter(name -> name.startsWith(ANNOTATIONS))
        .map(
            name -> {
              IntentKind intent = IntentKind.named(name);
              if (intent == null) {
                throw tooNew(name);
              }
              return intent;
            })
        .toList();
  }

  /** A default that is written out counts as left out, as it does at run time. */
  @Override
  public Map<String, Object> attributes(IntentKind intent) {
    Map<String, Object> attributes = new HashMap<>();
    written(intent)
        .forEach(
            (name, value) -> {
              Method attribute =
                  Stream.of(intent.annotation().getDeclaredMethods())
                      .filter(method -> method.getName().equals(name))
                      .findFirst()
                      .orElseThrow(() -> tooNew(name));
              Object plain =
                  value instanceof String[] constant
                      ? Stream.of(attribute.getReturnType().getEnumConstants())
                          .filter(known -> known.toString().equals(constant[1]))
                          .findFirst()
                          .orElseThrow(() -> tooNew(constant[1]))
                      : value;
              if (!(plain instanceof Type)
                  && !Objects.deepEquals(
                      plain instanceof List<?> list ? list.toArray() : plain,
                      attribute.getDefaultValue())) {
                attributes.put(name, plain);
              }
            });
    return attributes;
  }

  @Override
  public List<ClassView> otherAnnotations() {
    return views(
        annotations(node.visibleAnnotations).keySet().stream()
            .filter(name -> !name.startsWith(ANNOTATIONS))
            .map(name -> name.replace('.', '/')));
  }

  /** Returns the internal name of the interface in {@code @UsesOptions}, which may be inherited. */
  @Nullable String optionsInterface() {
    CompiledClass superclass = superclass();
    return written(IntentKind.USES_OPTIONS).get("value") instanceof Type type
        ? type.getInternalName()
        : superclass == null ? null : superclass.optionsInterface();
  }

  private Map<String, Object> written(IntentKind intent) {
    return annotations(node.visibleAnnotations)
        .getOrDefault(intent.annotation().getName(), Map.of());
  }

  /** Returns the values that each annotation is given, by its binary name. */
  static Map<String, Map<String, Object>> annotations(@Nullable List<AnnotationNode> nodes) {
    Map<String, Map<String, Object>> annotations = new LinkedHashMap<>();
    for (AnnotationNode annotation : requireNonNullElse(nodes, List.<AnnotationNode>of())) {
      Map<String, Object> values = new HashMap<>();
      for (int i = 0; annotation.values != null && i < annotation.values.size(); i += 2) {
        values.put((String) annotation.values.get(i), annotation.values.get(i + 1));
      }
      annotations.put(Type.getType(annotation.desc).getClassName(), values);
    }
    return annotations;
  }

  private List<ClassView> views(Stream<String> names) {
    return names.<ClassView>map(name -> view(name, false)).toList();
  }

  /** A class that is not on the path is known by its name alone. */
  private CompiledClass view(String name, boolean needed) {
    ClassNode found = needed ? files.require(name) : files.find(name);
    if (found == null) {
      found = new ClassNode();
      found.name = name;
      found.superName = beamsBaseOf(name);
      if (needed
          && found.superName == null
          && ClassKind.isBeams(name.replace('/', '.'))
          && !ClassKind.of(false, List.of(name.replace('/', '.')), List.of()).isStep()) {
        throw new UnreadableException(
            "Only Beam can tell what " + name() + " is. Add Beam's jars to --class-path.");
      }
    }
    return new CompiledClass(found, files, needed);
  }

  /** Returns the type that makes one of Beam's other base classes a step. */
  private static @Nullable String beamsBaseOf(String name) {
    return name.equals(TRANSFORMS + "SimpleFunction")
        ? TRANSFORMS + "InferableFunction"
        : name.matches(TRANSFORMS + "Combine(WithContext)?\\$\\w*Combine\\w*")
            ? TRANSFORMS + "CombineFnBase$GlobalCombineFn"
            : null;
  }

  private UnreadableException tooNew(String what) {
    return new UnreadableException(
        name()
            + " uses "
            + what
            + ", which this checker does not know. Use the checker of the library's own version.");
  }
}
