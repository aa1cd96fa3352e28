package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.dsl.internal.connector.Connectors;
import io.github.dataflowintent.dsl.internal.connector.Peek;
import io.github.dataflowintent.dsl.internal.connector.Shown;
import io.github.dataflowintent.dsl.internal.connector.Site;
import io.github.dataflowintent.engine.graph.Detail;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.Compression;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Reads the {@link Detail} of a live step, from its transform and its display data. */
final class Details {
  /**
   * Where a combine's own display data is. Its functions add theirs, under any key that they like.
   */
  static final String FANOUT_NAMESPACE = Combine.class.getName();

  private Details() {}

  static @Nullable Detail of(Application node) {

    if (node.transform instanceof ParDo.MultiOutput<?, ?> parDo) {
      return DoFnSignatures.isStateful(parDo.getFn())
          ? state(DoFnSignatures.signatureForDoFn(parDo.getFn()))
          : Connectors.read(parDo.getFn(), () -> siteOf(node));
    }
    return switch (node.operation) {
      case COMBINE_WITH_FANOUT -> fanout(Shown.by(node.transform, FANOUT_NAMESPACE));
      case REDISTRIBUTE ->
          Peek.attempt(
              () ->
                  new Peek(node.transform).field("numBuckets").value() == null
                      ? new Detail.KeyPerElement()
                      : null);
      case READ_FILES, MATCH_FILES, OPEN_MATCHES ->
          node.isAppliedByUser() ? compression(Shown.by(node.transform, "")) : null;
      default -> Connectors.read(node.transform, () -> siteOf(node));
    };
  }

  private static Site siteOf(Application node) {
    List<PCollection<?>> inputs = node.inputs(false);
    return new Site(
        node.parent == null ? null : node.parent.transform,
        inputs.isEmpty() ? null : inputs.get(0).getWindowingStrategy().getWindowFn(),
        node.parts.stream().map(Application::name).toList());
  }

  private static Detail state(DoFnSignature fn) {
    return new Detail.State(
        fn.stateDeclarations().keySet().stream().sorted().toList(),
        Stream.concat(
                fn.timerDeclarations().keySet().stream(),
                fn.timerFamilyDeclarations().keySet().stream())
            .sorted()
            .toList());
  }

  static Detail fanout(Map<String, String> shown) {
    String parts = shown.get("fanout");
    return new Detail.HotKeyFanout(parts == null ? null : Integer.valueOf(parts));
  }

  private static @Nullable Detail compression(Map<String, String> shown) {
    String declared =
        shown.getOrDefault("compressionType", shown.getOrDefault("compression", "AUTO"));
    String compression =
        declared.equals("AUTO")
            ? Compression.detect(shown.getOrDefault("filePattern", "")).name()
            : declared;
    return compression.equals("UNCOMPRESSED") ? null : new Detail.CompressedInput(compression);
  }
}
