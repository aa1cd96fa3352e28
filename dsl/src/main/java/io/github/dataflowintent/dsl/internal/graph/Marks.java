package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.read.Annotations;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.transforms.CombineFnBase;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;

/** Finds the annotated classes that steps are built from. */
final class Marks {
  /** The binary names of the classes that mark a step, and of their superclasses. */
  final Set<String> applied = new HashSet<>();

  private final Set<Class<?>> held = new LinkedHashSet<>();
  private final FunctionScanner scanner = FunctionScanner.create();

  /** Wiring makes new nodes around the same functions, which need not be serialized again. */
  private final IdentityHashMap<DoFn<?, ?>, List<Class<?>>> scanned = new IdentityHashMap<>();

  private final Set<DoFn<?, ?>> doubtful = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Fills in the marks of every node. */
  void find(List<Application> nodes) {
    for (Application node : nodes) {
      if (node.usersOwn) {
        mark(node, node.transform.getClass());
      }
      if (node.transform instanceof Rewired standIn) {
        node.marks.addAll(standIn.marks());
      }
      if (node.transform instanceof ParDo.MultiOutput<?, ?> parDo) {
        markParDo(node, parDo.getFn());
      }
    }
  }

  private void markParDo(Application node, DoFn<?, ?> fn) {
    boolean usersFn = !ClassKind.isBeams(fn.getClass().getName());
    Application single =
        node.parent != null && node.parent.operation == Operation.PAR_DO ? node.parent : node;
    for (Class<?> type : scanned.computeIfAbsent(fn, this::scan)) {
      // In a user's DoFn a CombineFn is only called, and is no step of its own.
      if (usersFn && CombineFnBase.GlobalCombineFn.class.isAssignableFrom(type)) {
        held.add(type);
      } else {
        mark(usersFn ? single : node.visible(), type);
      }
    }
  }

  private List<Class<?>> scan(DoFn<?, ?> fn) {
    List<Class<?>> classes = scanner.stepClassesIn(fn, false);
    if (scanner.metHolder) {
      held.addAll(scanner.stepClassesIn(fn, true));
    }
    if (scanner.stumbled) {
      doubtful.add(fn);
    }
    return classes;
  }

  /**
   * Returns whether the DoFn may not be serializable, which the search for marks shows at no cost.
   */
  boolean stumbledOver(DoFn<?, ?> fn) {
    return doubtful.contains(fn);
  }

  private void mark(Application node, Class<?> type) {
    ClassIntent intent = Annotations.of(type);
    if (!intent.isEmpty()
        && node.marks.stream().noneMatch(mark -> mark.owner().name().equals(type.getName()))) {
      node.marks.add(intent);
      for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
        applied.add(ancestor.getName());
      }
    }
  }

  /** Returns the annotated classes that steps reach through some other object, or only call. */
  List<ClassIntent> held() {
    return held.stream().map(Annotations::of).filter(type -> !type.isEmpty()).toList();
  }
}
