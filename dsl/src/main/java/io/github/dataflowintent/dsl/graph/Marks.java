package io.github.dataflowintent.dsl.graph;

import io.github.dataflowintent.dsl.model.ClassIntent;
import io.github.dataflowintent.dsl.model.ClassKind;
import io.github.dataflowintent.dsl.read.Annotations;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.InferableFunction;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.jspecify.annotations.Nullable;

/** Finds the annotated classes that steps are built from. */
final class Marks {
  private Marks() {}

  /** Fills in the marks of every step. */
  static void find(Steps steps) {
    Scanner scanner = Scanner.create();
    for (Step step : steps.all) {
      if (step.isUsersOwn()) {
        mark(step, step.transform().getClass());
      }
      if (step.transform() instanceof ParDo.MultiOutput<?, ?> parDo) {
        boolean usersFn = !ClassKind.isBeams(parDo.getFn().getClass().getName());
        Step single =
            step.parent != null && step.parent.transform() instanceof ParDo.SingleOutput
                ? step.parent
                : step;
        for (Class<?> type : scanner.stepClassesIn(parDo.getFn())) {
          // In a user's DoFn a CombineFn is for state, and is no step of its own.
          if (!usersFn || !CombineFnBase.GlobalCombineFn.class.isAssignableFrom(type)) {
            mark(usersFn ? single : step.visible(), type);
          }
        }
      }
    }
  }

  private static void mark(Step step, Class<?> type) {
    ClassIntent intent = Annotations.of(type);
    if (!intent.isEmpty()
        && step.marks.stream().noneMatch(mark -> mark.owner().name().equals(type.getName()))) {
      step.marks.add(intent);
    }
  }

  /**
   * Beam's transforms hide the user's function inside a DoFn of their own, each in its own way, and
   * users wrap DoFns too. Serializing the DoFn, as the runner is about to, meets every one of them.
   */
  private static final class Scanner extends ObjectOutputStream {
    private final Set<Class<?>> found = new LinkedHashSet<>();

    private Scanner() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    static Scanner create() {
      try {
        return new Scanner();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    List<Class<?>> stepClassesIn(DoFn<?, ?> fn) {
      found.clear();
      found.add(fn.getClass());
      try {
        reset();
        writeObject(fn);
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot serialize " + fn.getClass().getName(), e);
      }
      return found.stream().filter(type -> !ClassKind.isBeams(type.getName())).toList();
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
      if (object instanceof DoFn
          || object instanceof InferableFunction
          || object instanceof CombineFnBase.GlobalCombineFn) {
        found.add(object.getClass());
      }
      // An inner DoFn holds its composite, whose fields belong to other steps. What cannot be
      // serialized is for the runner to report.
      boolean composite =
          object instanceof PTransform && !ClassKind.isBeams(object.getClass().getName());
      return composite || !(object instanceof Serializable) ? null : object;
    }
  }
}
