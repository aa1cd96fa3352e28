package io.github.dataflowintent.dsl.beam;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;
import org.jspecify.annotations.Nullable;

/**
 * The flags that this library adds to Beam's, and what a builder leaves for {@code IntentPipeline}.
 */
public interface IntentOptions extends PipelineOptions {
  @Description(
      "Prints the job's plan and submits nothing. With a file name, also writes it as HTML.")
  @Nullable String getExplain();

  void setExplain(@Nullable String target);

  @Description("The ids of dataflow-intent rules to waive.")
  @Nullable List<String> getAllowRules();

  void setAllowRules(@Nullable List<String> ids);

  @Hidden
  @JsonIgnore
  @Nullable BuiltOptions getDataflowIntent();

  void setDataflowIntent(@Nullable BuiltOptions built);

  @Hidden
  @Nullable PlainPipelineGuard getDataflowIntentGuard();

  void setDataflowIntentGuard(@Nullable PlainPipelineGuard guard);

  /** Lets {@code PipelineOptionsFactory.fromArgs} accept these flags. */
  final class Registrar implements PipelineOptionsRegistrar {
    @Override
    public Iterable<Class<? extends PipelineOptions>> getPipelineOptions() {
      return List.of(IntentOptions.class);
    }
  }
}
