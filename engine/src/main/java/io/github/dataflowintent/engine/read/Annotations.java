package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.ClassIntent;

/** Reads intent from loaded classes. */
public final class Annotations {
  private static final ClassValue<ClassIntent> READ =
      new ClassValue<>() {
        @Override
        protected ClassIntent computeValue(Class<?> type) {
          return IntentWalk.of(new LoadedClass(type));
        }
      };

  private Annotations() {}

  public static ClassIntent of(Class<?> type) {
    return READ.get(type);
  }

  /** Describes the job that a pipeline class and the steps nested in it declare. */
  public static JobInputs describe(Class<?> pipeline) {
    return JobInputs.of(of(pipeline), IntentWalk.stepsOf(new LoadedClass(pipeline)));
  }
}
