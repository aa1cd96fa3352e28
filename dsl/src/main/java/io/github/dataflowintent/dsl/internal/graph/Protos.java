package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.dsl.internal.connector.BigQuery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.model.pipeline.v1.SchemaApi;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.SchemaTranslation;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.construction.PTransformTranslation;
import org.apache.beam.sdk.util.construction.ParDoTranslation;
import org.apache.beam.sdk.util.construction.TransformUpgrader;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Unpacks what a transform's proto holds as bytes. */
final class Protos {
  private interface Parse<T> {
    T get() throws IOException;
  }

  private Protos() {}

  private static <T> T parsed(Parse<T> parse) {
    try {
      return parse.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static RunnerApi.Pipeline pipeline(byte[] proto) {
    return parsed(() -> RunnerApi.Pipeline.parseFrom(proto));
  }

  /** Returns the step's payload if it is a ParDo, and otherwise an empty one. */
  static RunnerApi.ParDoPayload parDo(RunnerApi.PTransform step) {
    return step.getSpec().getUrn().equals(PTransformTranslation.PAR_DO_TRANSFORM_URN)
        ? parsed(() -> RunnerApi.ParDoPayload.parseFrom(step.getSpec().getPayload()))
        : RunnerApi.ParDoPayload.getDefaultInstance();
  }

  /** Returns a copy of the DoFn, if there is one that is written in Java. */
  static @Nullable DoFn<?, ?> doFn(RunnerApi.ParDoPayload parDo) {
    if (!parDo.getDoFn().getUrn().equals(ParDoTranslation.CUSTOM_JAVA_DO_FN_URN)) {
      return null;
    }
    try {
      return ParDoTranslation.doFnWithExecutionInformationFromProto(parDo.getDoFn()).getDoFn();
    } catch (RuntimeException onlyOnWorkers) {
      return null; // An expansion service's classes are not on the launcher's class path.
    }
  }

  /** Returns the display data in the namespaces that start so, by key. */
  static Map<String, String> displayData(RunnerApi.PTransform step, String namespace) {
    Map<String, String> shown = new HashMap<>();
    for (RunnerApi.DisplayData item : step.getDisplayDataList()) {
      RunnerApi.LabelledPayload value =
          parsed(() -> RunnerApi.LabelledPayload.parseFrom(item.getPayload()));
      if (!value.getNamespace().startsWith(namespace)) {
        continue;
      }
      shown.put(
          value.getKey(),
          value.hasBoolValue()
              ? String.valueOf(value.getBoolValue())
              : value.hasIntValue() ? String.valueOf(value.getIntValue()) : value.getStringValue());
    }
    return shown;
  }

  /**
   * Returns whether a BigQuery sink calls {@code withMethod}. Beam attaches a sink's configuration
   * only where it can, and without it the sink gets the stricter verdict.
   */
  static boolean hasOwnMethod(RunnerApi.PTransform sink) {
    if (!sink.containsAnnotations("config_row")) {
      return false;
    }
    SchemaApi.Schema schema =
        parsed(() -> SchemaApi.Schema.parseFrom(sink.getAnnotationsOrThrow("config_row_schema")));
    Row config =
        parsed(
            () ->
                CoderUtils.decodeFromByteArray(
                    RowCoder.of(SchemaTranslation.schemaFromProto(schema)),
                    sink.getAnnotationsOrThrow("config_row").toByteArray()));
    byte[] method = config.getBytes("method");
    return method != null
        && BigQuery.isAMethod(parsed(() -> TransformUpgrader.fromByteArray(method)));
  }
}
