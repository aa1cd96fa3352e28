package io.github.dataflowintent.dsl.internal.classfile;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads the properties of an options interface from class files, as {@code OptionsInterface} does
 * by reflection.
 */
final class CompiledOptions {
  private static final String OPTIONS = "org.apache.beam.sdk.options.";

  /** A class in a generic signature, and whatever is between its angle brackets. */
  private static final Pattern CLASS = Pattern.compile("L([^<;]++)(?:<(.*)>)?;");

  private static final String JDK_ENUMS = "java/(time|math|util/concurrent)/.*";

  private final ClassFiles files;
  private final Set<String> seen = new HashSet<>();
  private final Map<String, UserOption> options = new HashMap<>();

  private CompiledOptions(ClassFiles files) {
    this.files = files;
  }

  static UserOptions read(String type, ClassFiles files) {
    CompiledOptions reader = new CompiledOptions(files);
    reader.add(type, Set.of());
    return new UserOptions(reader.options, false);
  }

  /**
   * Adds an interface and its supertypes. Of two declarations, a required one counts unless a
   * subinterface repeats it.
   *
   * @param nearer the properties that its subinterfaces declare
   */
  private void add(String name, Set<String> nearer) {
    ClassNode type = seen.add(name) ? files.require(name) : null;
    if (type == null) {
      return;
    }
    boolean beams = ClassKind.isBeams(name.replace('/', '.'));
    Set<String> declared = new HashSet<>(nearer);
    for (MethodNode method : type.methods) {
      boolean getter =
          method.desc.startsWith("()")
              && (method.access
                      & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
                  == 0
              && UserOption.isGetter(method.name);
      String property = getter ? UserOption.propertyName(method.name) : null;
      if (property != null && (!beams || BeamOptions.type(property) == null)) {
        UserOption option = option(property, method, beams);
        options.merge(
            property,
            option,
            (earlier, later) -> later.required() && !nearer.contains(property) ? later : earlier);
        declared.add(property);
      }
    }
    type.interfaces.forEach(supertype -> add(supertype, declared));
  }

  private UserOption option(String name, MethodNode getter, boolean beams) {
    Map<String, Map<String, Object>> annotations =
        CompiledClass.annotations(getter.visibleAnnotations);
    Map<String, Object> required = beams ? null : annotations.get(OPTIONS + "Validation$Required");
    List<String> groups =
        required != null && required.get("groups") instanceof List<?> names
            ? names.stream().map(String::valueOf).toList()
            : List.of();
    String returned = requireNonNullElse(getter.signature, getter.desc).replaceFirst("^.*\\)", "");
    Matcher generic = CLASS.matcher(returned);
    boolean provider =
        generic.matches() && generic.group(1).replace('/', '.').equals(OPTIONS + "ValueProvider");
    boolean customJson =
        annotations.keySet().stream()
            .anyMatch(annotation -> annotation.endsWith(".JsonDeserialize"));
    boolean defaulted =
        returned.length() == 1
            || annotations.keySet().stream()
                .anyMatch(annotation -> annotation.startsWith(OPTIONS + "Default$"));
    return new UserOption(
        name,
        customJson
            ? OptionType.of(ValueType.OTHER)
            : typeOf(provider ? argumentOf(generic) : returned),
        required != null,
        groups,
        defaulted,
        provider,
        !beams);
  }

  private OptionType typeOf(String signature) {
    if (signature.startsWith("[")) {
      return typeOf(signature.substring(1)).inList();
    }
    Matcher type = CLASS.matcher(signature);
    if (!type.matches()) {
      return OptionType.of(
          signature.matches("[ZCBSIFJD]")
              ? ValueType.of(Type.getType(signature).getClassName())
              : ValueType.OTHER);
    }
    if (type.group(1).matches("java/util/(Collection|\\w*(List|Set|Queue|Deque))")) {
      return typeOf(argumentOf(type)).inList();
    }
    ClassNode node =
        type.group(1).matches(JDK_ENUMS)
            ? files.ofTheJdk(type.group(1))
            : files.find(type.group(1));
    return node != null && (node.access & Opcodes.ACC_ENUM) != 0
        ? choiceOf(node)
        : OptionType.of(ValueType.of(type.group(1).replace('/', '.')));
  }

  private static String argumentOf(Matcher type) {
    return requireNonNullElse(type.group(2), "Ljava/lang/String;");
  }

  /** Jackson annotations can give the constants other names, which only Beam's parser knows. */
  private static OptionType choiceOf(ClassNode type) {
    boolean renamed =
        Stream.concat(
                type.fields.stream()
                    .map(field -> CompiledClass.annotations(field.visibleAnnotations)),
                type.methods.stream()
                    .map(method -> CompiledClass.annotations(method.visibleAnnotations)))
            .flatMap(annotations -> annotations.keySet().stream())
            .anyMatch(name -> name.matches(".*\\.Json\\w*"));
    return renamed
        ? OptionType.of(ValueType.TEXT)
        : OptionType.choice(
            type.fields.stream()
                .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
                .map(field -> field.name)
                .toList());
  }
}
