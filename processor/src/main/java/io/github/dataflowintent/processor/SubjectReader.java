package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.read.IntentWalk;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Finds the annotated classes in a top-level class, and ties nested steps to their pipeline. */
final class SubjectReader {
  private final Elements elements;
  private final OptionsReader options;

  SubjectReader(Elements elements, Types types) {
    this.elements = elements;
    this.options = new OptionsReader(elements, types);
  }

  /**
   * Reads the class and those nested in it.
   *
   * @throws UnresolvedException if any of them has to wait for a later round
   */
  List<Subject> readWithin(TypeElement topLevel) {
    return read(topLevel, List.of());
  }

  private List<Subject> read(TypeElement type, List<ClassIntent> stepsOfEnclosing) {
    MirroredClass view = new MirroredClass(type, elements);
    if (!IntentWalk.carriesIntent(view)) {
      return readNested(type, stepsOfEnclosing);
    }
    ClassIntent intent = view.intent();
    if (intent.owner().kind() != ClassKind.PIPELINE) {
      List<Subject> subjects = readNested(type, stepsOfEnclosing);
      subjects.add(0, new Subject.Step(type, intent, stepsOfEnclosing.contains(intent)));
      return subjects;
    }
    List<ClassIntent> steps = IntentWalk.stepsOf(view);
    List<Subject> subjects = readNested(type, steps);
    OptionsType used = options.usedBy(type);
    subjects.add(
        new Subject.Pipeline(
            type,
            intent,
            JobInputs.of(intent, steps).with(used.asUserOptions()),
            List.copyOf(subjects),
            used));
    return subjects;
  }

  private List<Subject> readNested(TypeElement outer, List<ClassIntent> steps) {
    List<Subject> subjects = new ArrayList<>();
    for (TypeElement member : ElementFilter.typesIn(outer.getEnclosedElements())) {
      subjects.addAll(read(member, steps));
    }
    return subjects;
  }
}
