package io.github.dataflowintent.dsl.internal.cdi;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.dsl.JobBuilder;
import io.github.dataflowintent.dsl.internal.beam.OptionsInterface;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.ConfigKeys;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.ConfigValue;

/** For generated producers: a pipeline's values in MicroProfile Config. */
public final class PipelineConfig {
  private PipelineConfig() {}

  /** Returns the configuration's present values, for {@link JobBuilder#config}. */
  public static Map<String, String> of(Class<?> pipelineClass) {
    return read(ConfigProvider.getConfig(), OptionsInterface.describe(pipelineClass));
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

  private static Map<String, String> read(Config config, JobInputs job) {
    Map<String, String> values = new HashMap<>();
    // An environment variable has lost its letter case, so only a look-up by name can find it.
    Set<String> flags = new HashSet<>(BeamOptions.names());
    flags.addAll(job.userOptions().byName().keySet());
    for (String flag : flags) {
      copy(config, ConfigKeys.PREFIX + flag, values);
      copy(config, ConfigKeys.PREFIX + job.name() + "." + flag, values);
    }
    // Any other key is a slip that the rules should see, unless it is how such a variable is
    // listed.
    Set<String> listedVariables =
        values.keySet().stream().map(key -> Text.lower(key).replace('_', '.')).collect(toSet());
    for (String key : config.getPropertyNames()) {
      if (key.startsWith(ConfigKeys.PREFIX) && !listedVariables.contains(key)) {
        copy(config, key, values);
      }
    }
    return values;
  }

  private static void copy(Config config, String key, Map<String, String> values) {
    ConfigValue value = config.getConfigValue(key);
    // An empty value unsets a key.
    if (value.getRawValue() != null && !value.getRawValue().isEmpty()) {
      String expanded = requireNonNullElse(value.getValue(), "");
      values.put(key, expanded.isEmpty() ? ConfigKeys.UNEXPANDED : expanded);
    }
  }
}
