package io.github.dataflowintent.dsl.internal.connector;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Connector.FileSink;
import io.github.dataflowintent.engine.model.ClassKind;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.DefaultFilenamePolicy;
import org.apache.beam.sdk.io.fs.ResourceId;

/**
 * Reads the {@code WriteFiles} inside {@code TextIO}, {@code AvroIO}, {@code FileIO} and the like.
 */
final class FileSinks {
  private FileSinks() {}

  static Connector read(Peek write) {
    Peek sink = write.call("getSink");
    Map<String, String> naming = defaultNaming(sink.call("getDynamicDestinations"));
    String template = naming.get("shardNameTemplate");
    String pattern = naming.get("filenamePattern");
    Peek shards = write.call("getNumShardsProvider").provided();
    Peek folder = sink.call("getTempDirectoryProvider").provided();
    return new FileSink(
        write.call("getWindowedWrites").isTrue(),
        template == null
            ? null
            : Stream.of(FileSink.NamePart.values())
                .filter(part -> template.indexOf(part.name().charAt(0)) >= 0)
                .collect(toSet()),
        shards.isNull() ? null : shards.as(Integer.class),
        !folder.isNull() && folder.as(ResourceId.class).getScheme().equals("file"),
        // Beam puts a prefix that a template fills in later in parentheses.
        pattern == null || pattern.startsWith("(")
            ? null
            : new Peek(
                    pattern
                        + sink.call("getWritableByteChannelFactory")
                            .call("getSuggestedFilenameSuffix")
                            .value())
                .fingerprint());
  }

  /**
   * Returns what Beam's own naming policy shows, or nothing for one of the user's, which is never
   * called.
   */
  private static Map<String, String> defaultNaming(Peek destinations) {
    String type = destinations.as(Object.class).getClass().getName();
    return ClassKind.isBeams(type)
            && type.contains("Constant")
            && destinations.call("getFilenamePolicy", (Object) null).value()
                instanceof DefaultFilenamePolicy policy
        ? Shown.by(policy::populateDisplayData, "")
        : Map.of();
  }
}
