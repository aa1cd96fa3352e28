package io.github.dataflowintent.dsl.internal.beam;

import com.fasterxml.jackson.annotation.JsonIgnore;
import org.apache.beam.sdk.options.Hidden;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * What a builder leaves in its options. This interface is not registered with Beam, so options that
 * no builder made are as they would be without the library.
 */
public interface IntentOptions extends PipelineOptions {
  @Hidden
  @JsonIgnore
  @Nullable BuiltOptions getDataflowIntent();

  void setDataflowIntent(@Nullable BuiltOptions built);

  @Hidden
  @Nullable PlainPipelineGuard getDataflowIntentGuard();

  void setDataflowIntentGuard(@Nullable PlainPipelineGuard guard);

  @Hidden
  @JsonIgnore
  @Nullable Rehearsal getDataflowIntentDryRun();

  void setDataflowIntentDryRun(@Nullable Rehearsal rehearsal);
}
