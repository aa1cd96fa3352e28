package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.ClassIntent;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** An annotated class, read in full and ready to be judged. */
sealed interface Subject {
  TypeElement type();

  ClassIntent intent();

  /**
   * A class that gets a builder.
   *
   * @param nested the annotated classes in its own source
   */
  record Pipeline(
      TypeElement type,
      ClassIntent intent,
      JobInputs inputs,
      List<Subject> nested,
      OptionsType options)
      implements Subject {}

  /**
   * A step class, or a type that can carry no intent and is told so.
   *
   * @param judgedWithPipeline whether an enclosing pipeline class answers for it
   */
  record Step(TypeElement type, ClassIntent intent, boolean judgedWithPipeline)
      implements Subject {}
}
