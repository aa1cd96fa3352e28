package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.read.ClassPathFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** The team's files that a processor can reach. */
final class VisibleFiles {
  private VisibleFiles() {}

  /**
   * Returns all that are on the processor path, and the first that is in a folder on the class
   * path. javac shows no more, and nothing under a jar's {@code META-INF}.
   */
  static List<TeamFile> in(ProcessingEnvironment environment) {
    List<TeamFile> files = new ArrayList<>();
    for (TeamFile.Kind kind : TeamFile.Kind.values()) {
      try {
        FileObject file =
            environment.getFiler().getResource(StandardLocation.CLASS_PATH, "", kind.resource());
        files.add(TeamFile.read(kind, file.toUri().toString(), file.openInputStream()));
      } catch (FileNotFoundException | NoSuchFileException absent) {
        // Both files are optional.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    files.addAll(ClassPathFiles.of(VisibleFiles.class.getClassLoader()));
    return files;
  }
}
