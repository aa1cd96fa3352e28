package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.input.TeamFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a team's files in every jar and folder of a class path. */
public final class ClassPathFiles {
  private ClassPathFiles() {}

  public static List<TeamFile> of(@Nullable ClassLoader loader) {
    if (loader == null) {
      return List.of();
    }
    List<TeamFile> files = new ArrayList<>();
    try {
      for (TeamFile.Kind kind : TeamFile.Kind.values()) {
        for (URL url : Collections.list(loader.getResources(kind.resource()))) {
          URLConnection resource = url.openConnection();
          // A build daemon would otherwise keep the jar open, and go on reading its old contents.
          resource.setUseCaches(false);
          files.add(TeamFile.read(kind, url.toString(), resource.getInputStream()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }
}
