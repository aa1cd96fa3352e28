package io.github.dataflowintent.processor;

import com.palantir.javapoet.ClassName;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Reads the interface in {@code @UsesOptions}, and finds what Beam would refuse in it. */
final class OptionsReader {
  private final Elements elements;
  private final Types types;
  private final Map<TypeElement, OptionsType> read = new HashMap<>();

  OptionsReader(Elements elements, Types types) {
    this.elements = elements;
    this.types = types;
  }

  OptionsType usedBy(TypeElement pipeline) {
    AnnotationMirror annotation =
        Mirrors.find(elements.getAllAnnotationMirrors(pipeline), UsesOptions.class.getName());
    AnnotationValue value = annotation == null ? null : Mirrors.attribute(annotation, "value");
    if (value == null) {
      return OptionsType.NONE;
    }
    TypeMirror named = (TypeMirror) value.getValue();
    if (named.getKind() != TypeKind.DECLARED) {
      return notOptions(named);
    }
    SourceLocation at = SourceLocation.of(pipeline, IntentKind.USES_OPTIONS, "value");
    return read.computeIfAbsent(Mirrors.element(named), type -> read(type, at));
  }

  private OptionsType read(TypeElement type, SourceLocation at) {
    Consumer<TypeMirror> defer =
        missing -> {
          throw new UnresolvedException("The type " + missing + " in " + type.getSimpleName(), at);
        };
    Set<TypeElement> hierarchy = Mirrors.withSupertypes(type, defer);
    if (type.getKind() != ElementKind.INTERFACE
        || hierarchy.stream().noneMatch(OptionsReader::isPipelineOptions)) {
      return notOptions(type.asType());
    }
    Accessors accessors = new Accessors(type, hierarchy, this::registered, types);
    LintWarnings warnings = new LintWarnings(elements, defer);
    warnings.visit(types.erasure(type.asType()));
    List<OptionsType.Property> properties = new ArrayList<>();
    List<Finding> faults = new ArrayList<>();
    accessors.forEachType(warnings::visit);
    for (Accessors.Pair pair : accessors.pairs(faults)) {
      Finding fault = PropertyFaults.of(pair);
      if (fault != null) {
        faults.add(fault);
      } else {
        properties.add(PropertyReader.read(pair, elements));
      }
    }
    if (!type.getModifiers().contains(Modifier.PUBLIC)) {
      faults.add(
          BuildRules.OPTIONS_INTERFACE.finding(
              type.getSimpleName() + " is not public, so Beam cannot make a proxy for it.",
              "Declare it as public interface " + type.getSimpleName() + "."));
    }
    return new OptionsType(ClassName.get(type), properties, faults, warnings.names());
  }

  private static boolean isPipelineOptions(TypeElement type) {
    return type.getQualifiedName().contentEquals(KnownTypes.PIPELINE_OPTIONS.canonicalName());
  }

  /** Returns Beam's interfaces that every Dataflow job has, whether or not it extends them. */
  private Set<TypeElement> registered() {
    TypeElement dataflow = elements.getTypeElement(KnownTypes.DATAFLOW_OPTIONS.canonicalName());
    return dataflow == null ? Set.of() : Mirrors.withSupertypes(dataflow, unused -> {});
  }

  private static OptionsType notOptions(TypeMirror type) {
    Finding fault =
        BuildRules.OPTIONS_INTERFACE.finding(
            "@UsesOptions names "
                + type
                + ", which is not an interface that extends PipelineOptions.",
            "Name such an interface, or remove the annotation.");
    return new OptionsType(KnownTypes.DATAFLOW_OPTIONS, List.of(), List.of(fault), Set.of());
  }
}
