package io.github.dataflowintent.engine.model;

import java.util.Collection;

/** What an annotated class is. */
public enum ClassKind {
  PIPELINE,
  DO_FN,
  TRANSFORM,
  FUNCTION,
  COMBINE_FN,
  /** An interface, an annotation, or a function or a Beam type that is not a step. */
  UNSUPPORTED;

  /** Classifies a class by the binary names of all its supertypes, its own included. */
  public static ClassKind of(
      boolean isInterface, Collection<String> supertypes, Collection<IntentKind> declared) {
    if (isInterface) {
      return UNSUPPORTED;
    }
    // A launcher may be a function too, but then something on it is only for a pipeline.
    boolean meantAsStep = true;
    for (IntentKind intent : declared) {
      meantAsStep &= intent.suitsAStep();
    }
    ClassKind kind = PIPELINE;
    for (String supertype : supertypes) {
      switch (supertype) {
        case "org.apache.beam.sdk.transforms.DoFn" -> {
          return DO_FN;
        }
        case "org.apache.beam.sdk.transforms.PTransform" -> {
          return TRANSFORM;
        }
        case "org.apache.beam.sdk.transforms.InferableFunction" -> {
          return FUNCTION;
        }
        case "org.apache.beam.sdk.transforms.CombineFnBase$GlobalCombineFn" -> {
          return COMBINE_FN;
        }
        default ->
            kind =
                isBeams(supertype) || (meantAsStep && isFunction(supertype)) ? UNSUPPORTED : kind;
      }
    }
    return kind;
  }

  private static boolean isFunction(String supertype) {
    return supertype.startsWith("java.util.function.")
        || supertype.startsWith("scala.Function")
        || supertype.startsWith("kotlin.jvm.functions.")
        || supertype.equals("com.google.common.base.Function")
        || supertype.equals("com.google.common.base.Predicate");
  }

  /**
   * Returns whether Beam ships the class. Projects made from its archetype live in its examples.
   */
  public static boolean isBeams(String className) {
    return className.startsWith("org.apache.beam.sdk.")
        || className.startsWith("org.apache.beam.runners.");
  }

  public boolean isStep() {
    return this != PIPELINE && this != UNSUPPORTED;
  }
}
