package io.github.dataflowintent.dsl.internal.graph;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a coder is sent with, by serializing it as the runner will: other coders, classes and
 * lambdas.
 */
final class CoderScanner extends ObjectOutputStream {
  final List<Coder<?>> coders = new ArrayList<>();
  final Set<String> references = new TreeSet<>();

  /** Whether the coders may have come in an order that differs between JVMs. */
  boolean metHashTable;

  private @Nullable Object root;

  private CoderScanner() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  static CoderScanner scan(Coder<?> coder) {
    try {
      CoderScanner scanner = new CoderScanner();
      scanner.writeObject(coder);
      for (Class<?> own = coder.getClass(); own != null; own = own.getSuperclass()) {
        scanner.references.remove(own.getName());
      }
      return scanner;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot serialize " + coder.getClass().getName(), e);
    }
  }

  @Override
  protected void annotateClass(Class<?> type) {
    String name = type.getName();
    if (!type.isArray() && !SerialForms.isJdks(type) && !name.startsWith("org.apache.beam.")) {
      references.add(name);
    }
  }

  @Override
  protected @Nullable Object replaceObject(Object object) {
    if (root == null) {
      root = object;
    } else if (object instanceof Coder<?> coder) {
      coders.add(coder);
      return null;
    } else if (object instanceof SerializedLambda lambda) {
      references.add(lambda.getImplClass().replace('/', '.') + "::" + lambda.getImplMethodName());
      return null;
    }
    // The JDK's immutable sets and maps are written as a CollSer.
    metHashTable |=
        object instanceof Map
            || object instanceof Set
            || object.getClass().getName().equals("java.util.CollSer");
    // What cannot be serialized is for the runner to report.
    return object instanceof Serializable ? object : null;
  }
}
