package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.model.AnnotatedClass;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads intent from a class, its superclasses and its nested steps, for javac and at run time. */
public final class IntentWalk {
  private IntentWalk() {}

  /** Returns whether the class declares or inherits any intent. */
  public static boolean carriesIntent(@Nullable ClassView type) {
    return type != null && (!type.intents().isEmpty() || carriesIntent(type.superclass()));
  }

  /** Returns what the class declares or inherits. */
  public static ClassIntent of(ClassView type) {
    Map<IntentKind, ClassView> carriers = new EnumMap<>(IntentKind.class);
    for (ClassView carrier = type; carrier != null; carrier = carrier.superclass()) {
      List<IntentKind> nearer = List.copyOf(carriers.keySet());
      for (IntentKind intent : carrier.intents()) {
        if (intent.isInheritedPast(nearer)) {
          carriers.put(intent, carrier);
        }
      }
    }
    Map<String, ClassView> supertypes = new LinkedHashMap<>();
    addSupertypes(type, supertypes);
    AnnotatedClass owner =
        new AnnotatedClass(
            type.name(),
            type.simpleName(),
            ClassKind.of(type.isInterface(), supertypes.keySet(), carriers.keySet()));
    List<Declaration> declarations = new ArrayList<>();
    carriers.forEach(
        (intent, carrier) ->
            declarations.add(
                Declaration.annotation(
                    intent,
                    owner,
                    carrier.attributes(intent),
                    carrier.name().equals(owner.name()) ? null : carrier.simpleName())));

    List<String> unreachable = new ArrayList<>();
    for (ClassView supertype : supertypes.values()) {
      if (supertype.isInterface() && !supertype.name().equals(owner.name())) {
        addIntentOn(supertype, unreachable);
      }
    }
    for (ClassView annotation : type.otherAnnotations()) {
      addIntentOn(annotation, unreachable);
    }
    return new ClassIntent(owner, new Declarations(declarations), unreachable);
  }

  /** Returns the annotated steps that are nested in a pipeline class or in its superclasses. */
  public static List<ClassIntent> stepsOf(ClassView pipeline) {
    List<ClassIntent> steps = new ArrayList<>();
    for (ClassView type = pipeline; type != null; type = type.superclass()) {
      addNestedSteps(type, steps);
    }
    steps.sort(Comparator.comparing(step -> step.owner().name()));
    return steps;
  }

  private static void addNestedSteps(ClassView outer, List<ClassIntent> steps) {
    for (ClassView nested : outer.nested()) {
      // An options interface has many supertypes, and is no step whatever they carry.
      ClassIntent intent = nested.isInterface() && nested.intents().isEmpty() ? null : of(nested);
      if (intent == null || intent.isEmpty()) {
        addNestedSteps(nested, steps);
      } else if (intent.owner().kind().isStep()) {
        // An abstract step is never applied, though its subclasses may be.
        if (!nested.isAbstract()) {
          steps.add(intent);
        }
        addNestedSteps(nested, steps);
      }
    }
  }

  private static void addSupertypes(@Nullable ClassView type, Map<String, ClassView> supertypes) {
    if (type != null && supertypes.putIfAbsent(type.name(), type) == null) {
      addSupertypes(type.superclass(), supertypes);
      for (ClassView implemented : type.interfaces()) {
        addSupertypes(implemented, supertypes);
      }
    }
  }

  private static void addIntentOn(ClassView carrier, List<String> unreachable) {
    for (IntentKind intent : carrier.intents()) {
      unreachable.add("@" + intent.annotation().getSimpleName() + " on " + carrier.simpleName());
    }
  }
}
