package io.github.dataflowintent.processor;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Finds the annotated classes in a top-level class, and ties nested steps to their pipeline. */
final class SubjectReader {
  private final ClassReader classes;
  private final OptionsReader options;

  SubjectReader(Elements elements, Types types) {
    this.classes = new ClassReader(elements);
    this.options = new OptionsReader(elements, types);
  }

  /**
   * Reads the class and those nested in it.
   *
   * @throws UnresolvedException if any of them has to wait for a later round
   */
  List<Subject> readWithin(TypeElement topLevel) {
    List<Subject> subjects = new ArrayList<>();
    read(topLevel, null, subjects);
    return subjects;
  }

  private void read(
      TypeElement type, @Nullable List<Subject.Step> stepsOfEnclosing, List<Subject> subjects) {
    ClassIntent intent = classes.read(type);
    boolean pipeline = intent != null && intent.owner().kind() == ClassKind.PIPELINE;
    List<Subject.Step> steps = pipeline ? new ArrayList<>() : stepsOfEnclosing;
    if (intent != null && !pipeline) {
      boolean applicable = isApplicable(type, intent);
      Subject.Step step = new Subject.Step(type, intent, steps != null && applicable);
      subjects.add(step);
      if (steps != null && applicable) {
        steps.add(step);
      }
    }
    for (Element member : type.getEnclosedElements()) {
      if (member.getKind().isClass() || member.getKind().isInterface()) {
        read((TypeElement) member, steps, subjects);
      }
    }
    if (intent != null && pipeline) {
      addInheritedSteps(type, requireNonNull(steps));
      steps.sort(Comparator.comparing(step -> step.intent().owner().name()));
      subjects.add(new Subject.Pipeline(type, intent, List.copyOf(steps), options.usedBy(type)));
    }
  }

  /** An abstract step is never applied, though its subclasses may be. */
  private static boolean isApplicable(TypeElement type, ClassIntent intent) {
    return intent.owner().kind().isStep() && !type.getModifiers().contains(Modifier.ABSTRACT);
  }

  /** Adds the steps nested in the superclasses, whose own compilation generates their code. */
  private void addInheritedSteps(TypeElement type, List<Subject.Step> steps) {
    if (type.getSuperclass().getKind() == TypeKind.DECLARED) {
      TypeElement parent = Mirrors.element(type.getSuperclass());
      addStepsWithin(parent, steps);
      addInheritedSteps(parent, steps);
    }
  }

  private void addStepsWithin(TypeElement outer, List<Subject.Step> steps) {
    for (TypeElement member : ElementFilter.typesIn(outer.getEnclosedElements())) {
      ClassIntent intent = classes.read(member);
      if (intent != null && isApplicable(member, intent)) {
        steps.add(new Subject.Step(member, intent, true));
      }
      boolean anotherPipeline = intent != null && !intent.owner().kind().isStep();
      if (!anotherPipeline) {
        addStepsWithin(member, steps);
      }
    }
  }
}
