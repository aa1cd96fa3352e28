package io.github.dataflowintent.dsl.internal.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.baseline.StoredBaseline;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.update.UpdateRules;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.MoveOptions;
import org.apache.beam.sdk.io.fs.ResolveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.jspecify.annotations.Nullable;

/** The file that one of the baseline flags names, on any of Beam's file systems. */
public record BaselineFile(Setting flag) {
  private static final int MOST_MEGABYTES = 20;
  private static final int MOST_BYTES = MOST_MEGABYTES * 1_000_000;

  /** An upload to these shows whole or not at all, and their rename is only a copy. */
  private static final Set<String> OBJECT_STORES = Set.of("gs", "s3", "azfs");

  public StoredBaseline read() {
    try (InputStream in = Channels.newInputStream(FileSystems.open(resource()))) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      return bytes.length > MOST_BYTES
          ? new StoredBaseline.Unreadable("the file is over the limit of " + MOST_MEGABYTES + " MB")
          : BaselineJson.read(bytes);
    } catch (IOException | RuntimeException e) {
      // Java has the same exception for a folder, and for a file that may not be read.
      boolean missing =
          e instanceof FileNotFoundException && !(isLocal() && Files.exists(localPath()));
      return missing
          ? new StoredBaseline.Missing()
          : new StoredBaseline.Unreadable("reading it failed: " + reason(e));
    }
  }

  /** Refuses a file that plainly cannot be written, while there is no job yet. */
  public void requireWritable() {
    String obstacle;
    try {
      obstacle = isLocal() ? obstacleAt(localPath()) : null;
    } catch (IllegalArgumentException e) {
      obstacle = reason(e);
    }
    if (obstacle != null) {
      throw UpdateRules.UNWRITABLE.failure(
          flag + " cannot be written: " + obstacle + ".",
          "Name a file in a folder that this process can write to, or one on Cloud Storage.");
    }
  }

  private static @Nullable String obstacleAt(Path file) {
    if (Files.exists(file) && !(Files.isRegularFile(file) && Files.isWritable(file))) {
      return "it is read-only, or not a plain file";
    }
    Path folder = requireNonNull(file.getParent());
    while (!Files.exists(folder) && folder.getParent() != null) {
      folder = folder.getParent();
    }
    return Files.isDirectory(folder) && Files.isWritable(folder)
        ? null
        : Text.excerpt(folder.toString()) + " is not a folder that can be written to";
  }

  /** Writes the file whole, or else leaves it as it was. */
  void write(Baseline baseline) throws IOException {
    byte[] bytes = BaselineJson.write(baseline);
    ResourceId file = resource();
    if (OBJECT_STORES.contains(file.getScheme())) {
      write(bytes, file);
      return;
    }
    if (isLocal() && Files.isSymbolicLink(localPath())) {
      file = FileSystems.matchNewResource(localPath().toRealPath().toString(), false);
    }
    ResourceId draft =
        file.getCurrentDirectory()
            .resolve(
                ".baseline-" + UUID.randomUUID(),
                ResolveOptions.StandardResolveOptions.RESOLVE_FILE);
    try {
      write(bytes, draft);
      FileSystems.rename(List.of(draft), List.of(file));
    } catch (IOException e) {
      FileSystems.delete(List.of(draft), MoveOptions.StandardMoveOptions.IGNORE_MISSING_FILES);
      throw e;
    }
  }

  private static void write(byte[] bytes, ResourceId file) throws IOException {
    try (OutputStream out =
        Channels.newOutputStream(FileSystems.create(file, "application/json"))) {
      out.write(bytes);
    }
  }

  private ResourceId resource() {
    return FileSystems.matchNewResource(flag.raw(), false);
  }

  private Path localPath() {
    return Path.of(resource().toString()).toAbsolutePath();
  }

  private boolean isLocal() {
    return resource().getScheme().equals("file");
  }

  /** Returns the exception's words, with no more of the path than a finding shows. */
  private String reason(Exception failure) {
    String message = requireNonNullElse(failure.getMessage(), failure.getClass().getName());
    return Text.excerpt(
        message
            .replace(flag.raw(), flag.value())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("\\.$", ""));
  }
}
