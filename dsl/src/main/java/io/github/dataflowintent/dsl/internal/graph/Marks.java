package io.github.dataflowintent.dsl.internal.graph;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.read.Annotations;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;

/** Finds the annotated classes that steps are built from. */
final class Marks {
  private final FunctionScanner scanner = FunctionScanner.create();
  private final Set<String> applied = new HashSet<>();
  private final Set<Class<?>> held = new LinkedHashSet<>();

  /** Fills in the marks of every step. */
  @CanIgnoreReturnValue
  static Marks find(Steps steps) {
    return new Marks(steps);
  }

  private Marks(Steps steps) {
    for (Step step : steps.all) {
      if (step.isUsersOwn()) {
        mark(step, step.transform().getClass());
      }
      if (step.transform() instanceof Redistributed standIn) {
        step.marks.addAll(standIn.marks());
      }
      if (step.transform() instanceof ParDo.MultiOutput<?, ?> parDo) {
        markParDo(step, parDo.getFn());
      }
    }
  }

  private void markParDo(Step step, DoFn<?, ?> fn) {
    boolean usersFn = !ClassKind.isBeams(fn.getClass().getName());
    Step single =
        step.parent != null && step.parent.transform() instanceof ParDo.SingleOutput
            ? step.parent
            : step;
    for (Class<?> type : scanner.stepClassesIn(fn, false)) {
      // In a user's DoFn a CombineFn is only called, and is no step of its own.
      if (usersFn && CombineFnBase.GlobalCombineFn.class.isAssignableFrom(type)) {
        held.add(type);
      } else {
        mark(usersFn ? single : step.visible(), type);
      }
    }
    if (scanner.metHolder) {
      held.addAll(scanner.stepClassesIn(fn, true));
    }
  }

  private void mark(Step step, Class<?> type) {
    ClassIntent intent = Annotations.of(type);
    if (!intent.isEmpty()
        && step.marks.stream().noneMatch(mark -> mark.owner().name().equals(type.getName()))) {
      step.marks.add(intent);
      for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
        applied.add(ancestor.getName());
      }
    }
  }

  /**
   * Returns the classes, of these and of those that steps only hold, whose intent marks no step.
   */
  List<ClassIntent> unapplied(List<ClassIntent> declared) {
    return Stream.concat(declared.stream(), held.stream().map(Annotations::of))
        .filter(step -> step.needsGraph() && !applied.contains(step.owner().name()))
        .toList();
  }
}
