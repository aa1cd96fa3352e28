package io.github.dataflowintent.processor.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import io.github.dataflowintent.processor.IntentProcessor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Compiles test sources with real javac and the processor, and loads what comes out. */
public final class Sources {
  /** On one line, so that line 1 of a test's text is line 1 of its file. */
  private static final String IMPORTS =
      Stream.of(
              "io.github.dataflowintent.annotations",
              "io.github.dataflowintent.dsl",
              "java.util",
              "org.apache.beam.sdk",
              "org.apache.beam.sdk.io",
              "org.apache.beam.sdk.options",
              "org.apache.beam.sdk.transforms",
              "org.apache.beam.sdk.transforms.resourcehints",
              "org.apache.beam.sdk.values")
          .map(name -> "import " + name + ".*; ")
          .collect(joining());

  private Sources() {}

  /** Returns a source file with its package declaration and the usual imports. */
  public static JavaFileObject file(String className, String body) {
    return JavaFileObjects.forSourceString(className, text(className, body));
  }

  public static String text(String className, String body) {
    int dot = className.lastIndexOf('.');
    return (dot < 0 ? "" : "package " + className.substring(0, dot) + "; ") + IMPORTS + body;
  }

  public static com.google.testing.compile.Compiler javac(String... options) {
    return com.google.testing.compile.Compiler.javac()
        .withProcessors(new IntentProcessor())
        .withOptions(List.of(options));
  }

  /** Compiles the one class {@code test.Job}. */
  public static Compilation compile(String job) {
    return javac().compile(file("test.Job", job));
  }

  /** Compiles sources that must have no errors, and returns a loader for their classes. */
  public static ClassLoader load(JavaFileObject... files) {
    return load(javac().compile(files));
  }

  public static ClassLoader load(Compilation compilation) {
    assertThat(compilation.errors()).isEmpty();
    return new ClassLoader(Sources.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        JavaFileObject file =
            compilation
                .generatedFile(StandardLocation.CLASS_OUTPUT, name.replace('.', '/') + ".class")
                .orElseThrow(() -> new ClassNotFoundException(name));
        byte[] bytes = bytes(file);
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
  }

  public static Class<?> classIn(ClassLoader loader, String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException e) {
      throw new LinkageError(name, e);
    }
  }

  /** Calls the one static method of this name. */
  public static Object call(
      ClassLoader loader, String className, String method, Object... arguments) {
    Method found =
        Arrays.stream(classIn(loader, className).getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(method))
            .findFirst()
            .orElseThrow();
    found.setAccessible(true);
    return withContext(loader, () -> found.invoke(null, arguments));
  }

  /** Beam makes its proxies in the context class loader. */
  public static Object withContext(ClassLoader loader, Callable<?> action) {
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return action.call();
    } catch (Exception e) {
      throw (e instanceof InvocationTargetException ? e.getCause() : e)
              instanceof RuntimeException thrown
          ? thrown
          : new IllegalStateException(e);
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }

  public static String generatedSource(Compilation compilation, String className) {
    return new String(bytes(compilation.generatedSourceFile(className).orElseThrow()), UTF_8);
  }

  public static byte[] bytes(JavaFileObject file) {
    try (InputStream in = file.openInputStream()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns each diagnostic as "line: message". */
  public static List<String> messages(List<? extends Diagnostic<?>> diagnostics) {
    return diagnostics.stream()
        .map(diagnostic -> diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT))
        .toList();
  }
}
