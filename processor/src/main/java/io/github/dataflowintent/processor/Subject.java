package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.JobInputs;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** An annotated class, read in full and ready to be judged. */
sealed interface Subject {
  TypeElement type();

  /**
   * A class that gets a builder.
   *
   * @param steps the annotated step classes nested in it
   */
  record Pipeline(TypeElement type, ClassIntent intent, List<Step> steps, OptionsType options)
      implements Subject {

    JobInputs inputs() {
      List<ClassIntent> nested = new ArrayList<>();
      for (Step step : steps) {
        nested.add(step.intent());
      }
      return JobInputs.of(intent, nested).with(options.asUserOptions());
    }
  }

  /**
   * A step class, or a type that can carry no intent and is told so.
   *
   * @param judgedWithPipeline whether an enclosing pipeline class answers for it
   */
  record Step(TypeElement type, ClassIntent intent, boolean judgedWithPipeline)
      implements Subject {}
}
