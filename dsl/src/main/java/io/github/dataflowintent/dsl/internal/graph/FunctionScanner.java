package io.github.dataflowintent.dsl.internal.graph;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.read.Annotations;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.InferableFunction;
import org.apache.beam.sdk.transforms.ProcessFunction;
import org.jspecify.annotations.Nullable;

/**
 * Beam's transforms hide the user's function inside a DoFn of their own, each in its own way, and
 * users wrap DoFns too. Serializing the DoFn, as the runner is about to, meets every one of them.
 */
final class FunctionScanner extends ObjectOutputStream {
  private final Set<Class<?>> found = new LinkedHashSet<>();
  private boolean intoHolders;
  boolean metHolder;

  /** Whether the last DoFn may not be serializable. */
  boolean stumbled;

  /** The names of the classes in which the last DoFn's lambdas were written. */
  final Set<String> lambdaHomes = new HashSet<>();

  private FunctionScanner() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  static FunctionScanner create() {
    try {
      return new FunctionScanner();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the user's step classes in the DoFn. A holder is any other object of the user's, such
   * as the enclosing instance that a lambda captured, whose fields may belong to other steps.
   */
  @CanIgnoreReturnValue
  List<Class<?>> stepClassesIn(DoFn<?, ?> fn, boolean intoHolders) {
    this.intoHolders = intoHolders;
    metHolder = false;
    stumbled = false;
    found.clear();
    lambdaHomes.clear();
    found.add(fn.getClass());
    try {
      reset();
      writeObject(fn);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      stumbled = true;
    }
    return found.stream().filter(type -> !ClassKind.isBeams(type.getName())).toList();
  }

  /** Returns the top-level classes in which the last DoFn and its functions were written. */
  List<String> homes() {
    return Stream.concat(found.stream().map(Class::getName), lambdaHomes.stream())
        .map(name -> name.split("\\$", 2)[0])
        .toList();
  }

  @Override
  protected @Nullable Object replaceObject(Object object) {
    if (object instanceof DoFn
        || object instanceof InferableFunction
        || object instanceof CombineFnBase.GlobalCombineFn) {
      found.add(object.getClass());
    } else if (object instanceof SerializedLambda lambda) {
      lambdaHomes.add(lambda.getCapturingClass().replace('/', '.'));
    } else if (isMisplaced(object.getClass())) {
      found.add(object.getClass()); // The rules then say why it cannot be wired.
    } else if (isHolder(object) && !intoHolders) {
      metHolder = true;
      return null;
    } else if (isHolder(object) && hasOnlyStepIntent(object.getClass())) {
      found.add(object.getClass());
    }
    stumbled |= !(object instanceof Serializable) || !Unserializable.canBeReadBack(object);
    return object instanceof Serializable ? object : null;
  }

  private static boolean isMisplaced(Class<?> type) {
    return !type.isArray()
        && type.getAnnotations().length > 0
        && !ClassKind.isBeams(type.getName())
        && Annotations.of(type).needsGraph()
        && Annotations.of(type).owner().kind() == ClassKind.UNSUPPORTED;
  }

  /** A helper with such intent was meant as a step, though it compiles as a pipeline class. */
  private static boolean hasOnlyStepIntent(Class<?> type) {
    return type.getAnnotations().length > 0
        && Annotations.of(type).declared().all().stream()
            .allMatch(declaration -> declaration.intent().suitsAStep());
  }

  private static boolean isHolder(Object object) {
    Class<?> type = object.getClass();
    return !(type.isArray()
        || type.getName().startsWith("java.")
        || type.getName().startsWith("org.apache.beam.vendor.")
        || ClassKind.isBeams(type.getName())
        || object instanceof ProcessFunction
        || object instanceof Collection);
  }
}
