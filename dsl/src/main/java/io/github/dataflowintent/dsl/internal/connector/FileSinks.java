package io.github.dataflowintent.dsl.internal.connector;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Connector.FileSink;
import io.github.dataflowintent.engine.graph.Connector.FileSink.NamePart;
import io.github.dataflowintent.engine.model.ClassKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.DefaultFilenamePolicy;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code WriteFiles} inside {@code TextIO}, {@code AvroIO}, {@code FileIO} and the like.
 */
final class FileSinks {
  private static final Pattern LOCAL_PATH =
      Pattern.compile("(?s)file:.*|(?![a-zA-Z][-+.\\w]*://).*");

  /**
   * How Beam's own code names a sink's files.
   *
   * @param path what comes before the template, and then what comes after; null if a template gives
   *     it later
   */
  private record Naming(String template, @Nullable String path) {}

  private FileSinks() {}

  static Connector read(Peek write, Site site) {
    Peek sink = write.call("getSink");
    Naming naming =
        site.around() instanceof FileIO.Write
            ? ofFileIo(new Peek(site.around()))
            : ofPolicy(sink.call("getDynamicDestinations"));
    boolean windowed = write.call("getWindowedWrites").isTrue();
    Integer shards = (Integer) write.call("getNumShardsProvider").provided().value();
    boolean byRunner =
        write.call("getNumShardsProvider").isNull()
            && write.call("getComputeNumShards").isNull()
            && !write.call("getWithAutoSharding").isTrue();
    boolean local =
        sink.call("getTempDirectoryProvider").provided().value() instanceof ResourceId temporary
            && temporary.getScheme().equals("file");
    if (naming == null) {
      return new FileSink(windowed, null, shards, byRunner, local, null);
    }
    String template = naming.template();
    Set<NamePart> parts =
        Stream.of(NamePart.values())
            .filter(part -> template.indexOf(part.name().charAt(0)) >= 0)
            .collect(toSet());
    if (naming.path() == null) {
      return new FileSink(windowed, parts, shards, byRunner, local, null);
    }
    WindowFn<?, ?> windows = requireNonNull(site.windows());
    List<@Nullable Object> files =
        Arrays.asList(
            naming,
            sink.call("getWritableByteChannelFactory").call("getSuggestedFilenameSuffix").value(),
            template.contains("N") ? shards : null,
            windowed && parts.contains(NamePart.WINDOW)
                ? List.of(windows.getClass(), new TreeMap<>(Shown.by(windows, "")))
                : null);
    return new FileSink(
        windowed,
        parts,
        shards,
        byRunner,
        local || LOCAL_PATH.matcher(naming.path()).matches(),
        new Peek(files).fingerprint());
  }

  /** Returns null for a naming policy of the user's, which is never called. */
  private static @Nullable Naming ofPolicy(Peek destinations) {
    String type = destinations.as(Object.class).getClass().getName();
    if (!(ClassKind.isBeams(type)
        && type.contains("Constant")
        && destinations.call("getFilenamePolicy", (Object) null).value()
            instanceof DefaultFilenamePolicy policy)) {
      return null;
    }
    Map<String, String> shown = Shown.by(policy::populateDisplayData, "");
    String path = requireNonNull(shown.get("filenamePattern"));
    // Beam puts a prefix that is not known yet in parentheses.
    return new Naming(
        requireNonNull(shown.get("shardNameTemplate")), path.startsWith("(") ? null : path);
  }

  /** Returns null for dynamic destinations, and for a naming of the user's. */
  private static @Nullable Naming ofFileIo(Peek write) {
    if (write.call("getDynamic").isTrue() || !write.call("getConstantFileNaming").isNull()) {
      return null;
    }
    List<Peek> parts =
        Stream.of("getOutputDirectory", "getFilenamePrefix", "getFilenameSuffix")
            .map(write::call)
            .toList();
    boolean known = !parts.get(0).isNull() && parts.stream().noneMatch(Peek::comesLater);
    return new Naming(
        "W-P-S-of-N",
        known
            ? parts.stream()
                .map(part -> Objects.toString(part.provided().value(), ""))
                .collect(joining("|"))
            : null);
  }
}
