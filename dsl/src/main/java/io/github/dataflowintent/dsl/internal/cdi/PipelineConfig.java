package io.github.dataflowintent.dsl.internal.cdi;

import io.github.dataflowintent.dsl.JobBuilder;
import io.github.dataflowintent.dsl.internal.beam.OptionsInterface;
import java.util.Map;
import org.eclipse.microprofile.config.ConfigProvider;

/** For generated producers: a pipeline's values in MicroProfile Config. */
public final class PipelineConfig {
  private PipelineConfig() {}

  /** Returns the configuration's present values, for {@link JobBuilder#config}. */
  public static Map<String, String> of(Class<?> pipelineClass) {
    return ConfigReader.read(ConfigProvider.getConfig(), OptionsInterface.describe(pipelineClass));
  }

  /**
   * Checks the pipeline's intent with its configuration. What a launch may still supply is not
   * missed.
   *
   * @throws InvalidJobException if there are errors
   */
  public static void check(Class<?> pipelineClass) {
    new StartUp(pipelineClass).config(of(pipelineClass)).requireValid();
  }

  /** A builder like a generated one, which may call what only those can. */
  private static final class StartUp extends JobBuilder<StartUp> {
    StartUp(Class<?> pipelineClass) {
      this(declaredBy(pipelineClass));
    }

    private StartUp(BuilderState state) {
      super(state);
    }

    @Override
    protected StartUp withState(BuilderState state) {
      return new StartUp(state);
    }

    void requireValid() {
      checkAtStartUp();
    }
  }
}
