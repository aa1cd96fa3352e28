package io.github.dataflowintent.dsl.internal.classfile;

import io.github.dataflowintent.engine.deploy.UnreadableException;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.ClassPathFiles;
import io.github.dataflowintent.engine.read.IntentWalk;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** The class files of a class path. None of them is ever loaded. */
public final class ClassFiles {
  private final URLClassLoader finder;
  private final Map<String, Optional<ClassNode>> read = new HashMap<>();

  private ClassFiles(URLClassLoader finder) {
    this.finder = finder;
  }

  /**
   * Returns the team's files on the path, with the intent and the options of a class there if one
   * is named.
   */
  public static JobInputs describe(List<String> paths, @Nullable String pipeline) {
    try (URLClassLoader finder = new URLClassLoader(entries(paths), null)) {
      return (pipeline == null ? JobInputs.EMPTY : new ClassFiles(finder).describe(pipeline))
          .plusFiles(ClassPathFiles.of(finder));
    } catch (IOException | UncheckedIOException e) {
      throw new UnreadableException("Cannot read --class-path: " + e.getMessage(), e);
    }
  }

  /**
   * Takes a path as {@code java} does, but refuses an entry that it would pass over, since that may
   * hold the policy.
   */
  private static URL[] entries(List<String> paths) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry :
        String.join(File.pathSeparator, paths).strip().split(File.pathSeparator, -1)) {
      File file = new File(entry.isEmpty() ? "." : entry);
      File[] files =
          file.getName().equals("*")
              ? file.getAbsoluteFile()
                  .getParentFile()
                  .listFiles((folder, name) -> Text.lower(name).endsWith(".jar"))
              : new File[] {file};
      if (files == null) {
        throw new FileNotFoundException(entry + " is in no folder");
      }
      Arrays.sort(files);
      for (File found : files) {
        if (!found.isDirectory()) {
          requireJar(found);
        }
        urls.add(found.toURI().toURL());
      }
    }
    return urls.toArray(URL[]::new);
  }

  private static void requireJar(File file) {
    try {
      new ZipFile(file).close();
    } catch (IOException e) {
      throw new UnreadableException(
          "--class-path has " + file + ", which is neither a jar nor a folder.", e);
    }
  }

  private JobInputs describe(String name) {
    CompiledClass pipeline = new CompiledClass(named(name), this, true);
    ClassIntent intent = IntentWalk.of(pipeline);
    List<ClassIntent> steps = IntentWalk.stepsOf(pipeline);
    if (intent.isEmpty() && steps.isEmpty()) {
      throw new UnreadableException(
          name + " declares no intent. Name the class that has the annotations.");
    }
    if (intent.owner().kind().isStep()) {
      throw new UnreadableException(name + " is a step. Name the pipeline's class.");
    }
    String options = pipeline.optionsInterface();
    return JobInputs.of(intent, steps)
        .with(options == null ? UserOptions.UNKNOWN : CompiledOptions.read(options, this));
  }

  /** A nested class may be named with dots. */
  private ClassNode named(String name) {
    for (String path = name.replace('.', '/');
        path.matches("[\\p{javaJavaIdentifierPart}/]+");
        path = path.replaceFirst("/([^/]*)$", "\\$$1")) {
      ClassNode found = find(path);
      if (found != null) {
        return found;
      }
      if (!path.contains("/")) {
        break;
      }
    }
    throw new UnreadableException(
        "There is no class "
            + Text.excerpt(name)
            + " on --class-path. A jar that nests its classes, as Spring Boot's does, must be"
            + " unpacked.");
  }

  /** Returns a class by its internal name, unless it is the JDK's or is not on the path. */
  @Nullable ClassNode find(String name) {
    return read.computeIfAbsent(
            name,
            unused ->
                finder.findResource(name + ".class") == null
                    ? Optional.empty()
                    : parse(name, finder))
        .orElse(null);
  }

  /** Does the same for a class that may carry intent or options, as the JDK's and Beam's do not. */
  @Nullable ClassNode require(String name) {
    ClassNode found = find(name);
    if (found == null
        && !ClassKind.isBeams(name.replace('/', '.'))
        && ClassLoader.getPlatformClassLoader().getResource(name + ".class") == null) {
      throw new UnreadableException(
          "The pipeline needs the class "
              + name.replace('/', '.')
              + ". Add its jar to --class-path.");
    }
    return found;
  }

  @Nullable ClassNode ofTheJdk(String name) {
    return parse(name, ClassLoader.getPlatformClassLoader()).orElse(null);
  }

  private static Optional<ClassNode> parse(String name, ClassLoader from) {
    try (InputStream in = from.getResourceAsStream(name + ".class")) {
      if (in == null) {
        return Optional.empty();
      }
      ClassNode node = new ClassNode();
      new ClassReader(in).accept(node, ClassReader.SKIP_CODE);
      return node.name.equals(name) ? Optional.of(node) : Optional.empty();
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new UnreadableException(
          "The class file of "
              + name.replace('/', '.')
              + " is damaged, or is from a newer Java than this checker knows.",
          e);
    }
  }
}
