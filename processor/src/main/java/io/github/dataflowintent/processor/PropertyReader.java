package io.github.dataflowintent.processor;

import com.palantir.javapoet.TypeName;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Reads a property's type and Beam's annotations on its getter. */
final class PropertyReader {
  private static final String OPTIONS = KnownTypes.PIPELINE_OPTIONS.packageName() + ".";

  static final String DEFAULT = OPTIONS + "Default.";

  private PropertyReader() {}

  static OptionsType.Property read(Accessors.Pair pair, Elements elements) {
    List<AnnotationMirror> annotations = new ArrayList<>();
    boolean deprecated = false;
    for (ExecutableElement getter : pair.getters()) {
      // Beam requires some of its own options only of a job that goes to Dataflow.
      if (!ClassKind.isBeams(String.valueOf(getter.getEnclosingElement()))) {
        annotations.addAll(getter.getAnnotationMirrors());
      }
      deprecated |= elements.isDeprecated(getter);
    }
    AnnotationMirror required = Mirrors.find(annotations, OPTIONS + "Validation.Required");
    AnnotationMirror description = Mirrors.find(annotations, OPTIONS + "Description");
    String defaultValue = defaultValue(annotations);
    TypeMirror type = pair.type();
    boolean provider = isProvider(type);
    TypeMirror provided = provider ? argument(type) : null;
    UserOption option =
        new UserOption(
            pair.name(),
            hasJackson(annotations, "JsonDeserialize")
                ? OptionType.of(ValueType.OTHER)
                : optionType(provided == null ? type : provided),
            required != null,
            required == null ? List.of() : texts(required, "groups"),
            defaultValue != null || type.getKind().isPrimitive(),
            provider,
            true);
    return new OptionsType.Property(
        option,
        TypeName.get(type),
        // Setters for a provider and for its value would clash if that is a provider too.
        provided == null || isProvider(provided) ? null : TypeName.get(provided),
        description == null ? "" : String.join("", texts(description, "value")),
        defaultValue,
        deprecated);
  }

  private static boolean isProvider(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && Mirrors.name(type).equals(OPTIONS + "ValueProvider");
  }

  private static @Nullable String defaultValue(List<AnnotationMirror> annotations) {
    for (AnnotationMirror annotation : annotations) {
      String name = Mirrors.name(annotation.getAnnotationType());
      if (name.startsWith(DEFAULT)) {
        return name.endsWith(".InstanceFactory") ? "" : String.join("", texts(annotation, "value"));
      }
    }
    return null;
  }

  private static List<String> texts(AnnotationMirror annotation, String attribute) {
    AnnotationValue value = Mirrors.attribute(annotation, attribute);
    List<String> texts = new ArrayList<>();
    if (value != null) {
      for (Object each : value.getValue() instanceof List<?> list ? list : List.of(value)) {
        texts.add(String.valueOf(((AnnotationValue) each).getValue()));
      }
    }
    return texts;
  }

  /** Returns the first type argument, unless the type is raw or the argument is a wildcard. */
  private static @Nullable TypeMirror argument(TypeMirror type) {
    List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
    return arguments.isEmpty() || arguments.get(0).getKind() == TypeKind.WILDCARD
        ? null
        : arguments.get(0);
  }

  private static OptionType optionType(TypeMirror type) {
    if (type.getKind().isPrimitive()) {
      return OptionType.of(ValueType.of(Text.lower(type.getKind().name())));
    }
    if (type.getKind() == TypeKind.ARRAY) {
      return optionType(((ArrayType) type).getComponentType()).inList();
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return OptionType.of(ValueType.OTHER);
    }
    TypeElement element = Mirrors.element(type);
    if (element.getKind() == ElementKind.ENUM) {
      return enumType(element);
    }
    ValueType value = ValueType.of(Mirrors.name(type));
    if (value != ValueType.OTHER || !isCollection(element)) {
      return OptionType.of(value);
    }
    TypeMirror item = argument(type);
    return (item == null ? OptionType.of(ValueType.TEXT) : optionType(item)).inList();
  }

  private static boolean isCollection(TypeElement type) {
    return Mirrors.withSupertypes(type, unused -> {}).stream()
        .anyMatch(supertype -> supertype.getQualifiedName().contentEquals("java.util.Collection"));
  }

  private static OptionType enumType(TypeElement type) {
    for (Element member : type.getEnclosedElements()) {
      // Jackson's annotations can give the constants other names, which only Beam's parser knows.
      if (hasJackson(member.getAnnotationMirrors(), "Json")) {
        return OptionType.of(ValueType.TEXT);
      }
    }
    return OptionType.choice(Mirrors.constantsOf(type));
  }

  private static boolean hasJackson(List<? extends AnnotationMirror> annotations, String prefix) {
    for (AnnotationMirror annotation : annotations) {
      if (annotation
          .getAnnotationType()
          .asElement()
          .getSimpleName()
          .toString()
          .startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
