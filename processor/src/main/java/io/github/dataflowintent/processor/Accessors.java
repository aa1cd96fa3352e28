package io.github.dataflowintent.processor;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** The methods of an options interface, paired into properties by Beam's rules. */
final class Accessors {
  /**
   * A property that Beam accepts.
   *
   * @param getters every declaration of its getter, the most specific first
   */
  record Pair(String name, TypeMirror type, List<ExecutableElement> getters) {}

  private record Accessor(ExecutableElement method, TypeMirror type) {}

  private final TypeElement options;
  private final Types types;
  private final Map<String, List<Accessor>> getters = new TreeMap<>();
  private final Map<String, List<Accessor>> setters = new TreeMap<>();
  private final Set<String> otherMethods = new TreeSet<>();

  /** Reads the methods. Beam checks them against {@code registered}, its own interfaces, too. */
  Accessors(
      TypeElement options,
      Set<TypeElement> hierarchy,
      Supplier<Set<TypeElement>> registered,
      Types types) {
    this.options = options;
    this.types = types;
    Set<TypeElement> beams = new LinkedHashSet<>();
    for (TypeElement type : hierarchy) {
      if (ClassKind.isBeams(type.getQualifiedName().toString())) {
        beams.add(type);
      } else if (type.getKind().isInterface()) {
        ElementFilter.methodsIn(type.getEnclosedElements()).forEach(this::add);
      }
    }
    // Beam's interfaces have hundreds of methods, which matter only where the user repeats one.
    boolean repeats = !Collections.disjoint(BeamOptions.names(), getters.keySet());
    if (repeats || !getters.keySet().equals(setters.keySet()) || !otherMethods.isEmpty()) {
      beams.addAll(repeats ? registered.get() : Set.of());
      beams.forEach(this::completeFrom);
    }
  }

  private void completeFrom(TypeElement beams) {
    for (ExecutableElement method : ElementFilter.methodsIn(beams.getEnclosedElements())) {
      String name = method.getSimpleName().toString();
      otherMethods.remove(name);
      if (UserOption.isGetter(name) || UserOption.isSetter(name)) {
        String property = UserOption.propertyName(name);
        if (getters.containsKey(property) || setters.containsKey(property)) {
          add(method);
        }
      }
    }
  }

  private void add(ExecutableElement method) {
    if (method.getModifiers().contains(Modifier.STATIC)
        || method.getModifiers().contains(Modifier.PRIVATE)) {
      return;
    }
    String name = method.getSimpleName().toString();
    boolean returns = method.getReturnType().getKind() != TypeKind.VOID;
    int parameters = method.getParameters().size();
    if (UserOption.isGetter(name) && returns && parameters == 0) {
      put(getters, method, asSeen(method).getReturnType());
    } else if (UserOption.isSetter(name) && !returns && parameters == 1) {
      put(setters, method, asSeen(method).getParameterTypes().get(0));
    } else if (!List.of("toString", "hashCode", "equals").contains(name)) {
      otherMethods.add(name);
    }
  }

  /** Returns the method's type as callers of the raw interface see it, with no type variable. */
  private ExecutableType asSeen(ExecutableElement method) {
    boolean generic = !ownerOf(method).getTypeParameters().isEmpty();
    TypeMirror type =
        generic
            ? types.asMemberOf((DeclaredType) types.erasure(options.asType()), method)
            : method.asType();
    return (ExecutableType) (method.getTypeParameters().isEmpty() ? type : types.erasure(type));
  }

  private static void put(
      Map<String, List<Accessor>> to, ExecutableElement method, TypeMirror type) {
    to.computeIfAbsent(
            UserOption.propertyName(method.getSimpleName().toString()), unused -> new ArrayList<>())
        .add(new Accessor(method, type));
  }

  /** Passes on the type of each getter and setter. */
  void forEachType(Consumer<TypeMirror> action) {
    for (Map<String, List<Accessor>> byName : List.of(getters, setters)) {
      byName.values().forEach(same -> same.forEach(accessor -> action.accept(accessor.type())));
    }
  }

  /**
   * Returns the sound properties by name, and adds what is wrong with the rest to {@code faults}.
   */
  List<Pair> pairs(List<Finding> faults) {
    List<Pair> pairs = new ArrayList<>();
    getters.forEach(
        (name, declared) -> {
          Finding fault = faultOf(declared, setters.getOrDefault(name, List.of()));
          if (fault == null) {
            pairs.add(
                new Pair(
                    name,
                    declared.get(0).type(),
                    declared.stream().map(Accessor::method).toList()));
          } else {
            faults.add(fault);
          }
        });
    setters.forEach(
        (name, declared) -> {
          if (!getters.containsKey(name)) {
            Accessor setter = declared.get(0);
            faults.add(
                fault(
                    describe(setter) + " has no getter.",
                    "Add " + setter.type() + " get" + suffix(setter) + "()."));
          }
        });
    for (String name : otherMethods) {
      faults.add(
          fault(
              options.getSimpleName() + "." + name + " is neither a getter nor a void setter.",
              "Make it static, or move it out of the interface."));
    }
    return pairs;
  }

  private @Nullable Finding faultOf(List<Accessor> getters, List<Accessor> setters) {
    Accessor getter = getters.get(0);
    if (setters.isEmpty()) {
      return fault(
          describe(getter) + " has no setter.",
          "Add void set" + suffix(getter) + "(" + getter.type() + " value).");
    }
    for (List<Accessor> accessors : List.of(getters, setters)) {
      for (Accessor other : accessors) {
        if (!isSame(getter.type(), other.type())) {
          return fault(
              describe(getter)
                  + " has the type "
                  + getter.type()
                  + ", but "
                  + describe(other)
                  + " has "
                  + other.type()
                  + ".",
              "Give both the same type.");
        }
      }
    }
    for (Accessor other : getters.subList(1, getters.size())) {
      if (!sharedAnnotations(other).equals(sharedAnnotations(getter))) {
        return fault(
            describe(getter) + " and " + describe(other) + " differ in @Default or @JsonIgnore.",
            "Annotate both alike, or declare the property once.");
      }
    }
    return null;
  }

  /** Returns the annotations that every declaration of a getter must repeat. */
  private static Set<String> sharedAnnotations(Accessor getter) {
    Set<String> shared = new HashSet<>();
    for (AnnotationMirror annotation : getter.method().getAnnotationMirrors()) {
      String name = Mirrors.name(annotation.getAnnotationType());
      if (name.startsWith(PropertyReader.DEFAULT) || name.endsWith(".JsonIgnore")) {
        shared.add(annotation.toString());
      }
    }
    return shared;
  }

  private boolean isSame(TypeMirror a, TypeMirror b) {
    // A type with a wildcard is never "the same" as any other, so compare both ways instead.
    return types.isSameType(types.erasure(a), types.erasure(b))
        && (a.getKind().isPrimitive() || (types.isSubtype(a, b) && types.isSubtype(b, a)));
  }

  private static String describe(Accessor accessor) {
    ExecutableElement method = accessor.method();
    return ownerOf(method).getSimpleName() + "." + method.getSimpleName();
  }

  private static TypeElement ownerOf(ExecutableElement method) {
    return (TypeElement) requireNonNull(method.getEnclosingElement());
  }

  private static String suffix(Accessor accessor) {
    String name = accessor.method().getSimpleName().toString();
    return name.substring(name.startsWith("is") ? 2 : 3);
  }

  private static Finding fault(String problem, String fix) {
    return BuildRules.OPTIONS_INTERFACE.finding(problem + " Beam refuses such an interface.", fix);
  }
}
