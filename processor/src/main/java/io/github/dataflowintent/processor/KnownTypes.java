package io.github.dataflowintent.processor;

import com.palantir.javapoet.ClassName;

/** The types that generated code refers to. Most cannot be loaded here, because they need Beam. */
final class KnownTypes {
  static final ClassName JOB_BUILDER = ClassName.get("io.github.dataflowintent.dsl", "JobBuilder");
  static final ClassName BUILDER_STATE = JOB_BUILDER.nestedClass("BuilderState");
  static final ClassName PIPELINE_CONFIG =
      ClassName.get("io.github.dataflowintent.dsl.internal.cdi", "PipelineConfig");

  static final ClassName PIPELINE_OPTIONS =
      ClassName.get("org.apache.beam.sdk.options", "PipelineOptions");
  static final ClassName DATAFLOW_OPTIONS =
      ClassName.get("org.apache.beam.runners.dataflow.options", "DataflowPipelineOptions");
  static final ClassName RESOURCE_HINTS =
      ClassName.get("org.apache.beam.sdk.transforms.resourcehints", "ResourceHints");

  static final ClassName DEPENDENT = ClassName.get("jakarta.enterprise.context", "Dependent");
  static final ClassName OBSERVES = ClassName.get("jakarta.enterprise.event", "Observes");
  static final ClassName STARTUP = ClassName.get("jakarta.enterprise.event", "Startup");
  static final ClassName PRODUCES = ClassName.get("jakarta.enterprise.inject", "Produces");

  static final ClassName GENERATED = ClassName.get("javax.annotation.processing", "Generated");
  static final ClassName CHECK_RETURN_VALUE =
      ClassName.get("com.google.errorprone.annotations", "CheckReturnValue");

  private KnownTypes() {}
}
