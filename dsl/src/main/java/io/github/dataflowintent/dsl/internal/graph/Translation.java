package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.graph.Fault;
import java.io.IOException;
import java.io.NotSerializableException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.runners.AppliedPTransform;
import org.apache.beam.sdk.util.construction.Environments;
import org.apache.beam.sdk.util.construction.SdkComponents;

/**
 * Has Beam put each step into the form in which Dataflow's runner sends it, and throws the result
 * away. That changes nothing and stages nothing, but it takes as long as the runner will.
 */
final class Translation {
  private static final Pattern CLASS_NAME = Pattern.compile("(?s)([\\w.$]+)(\\n.*)?");

  private final Pipeline pipeline;
  private final SdkComponents components = SdkComponents.create();

  private Translation(Pipeline pipeline) {
    this.pipeline = pipeline;
    components.registerEnvironment(Environments.createDockerEnvironment("unused"));
  }

  /** Returns the first fault, if there is one. A bad coder would repeat it for each later step. */
  static Optional<Fault> tryOut(List<Application> nodes, Pipeline pipeline) {
    return new Translation(pipeline)
        .firstIn(nodes.stream().filter(node -> node.parent == null).toList());
  }

  private Optional<Fault> firstIn(List<Application> siblings) {
    for (Application node : siblings) {
      Optional<Fault> fault = firstIn(node.parts).or(() -> register(node));
      if (fault.isPresent()) {
        return fault;
      }
    }
    return Optional.empty();
  }

  private Optional<Fault> register(Application node) {
    try {
      components.registerPTransform(
          applied(node),
          node.parts.stream().<AppliedPTransform<?, ?, ?>>map(this::applied).toList());
      return Optional.empty();
    } catch (IOException
        | RuntimeException
        | LinkageError
        | ServiceConfigurationError
        | StackOverflowError thrown) {
      return Optional.of(new Fault(Fault.Kind.UNTRANSLATABLE, node.name(), describe(thrown)));
    }
  }

  private AppliedPTransform<?, ?, ?> applied(Application node) {
    return node.node.toAppliedPTransform(pipeline);
  }

  /** Beam's messages print the step's objects, which may hold secrets. */
  private static String describe(Throwable thrown) {
    Throwable root =
        Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
            .limit(100)
            .reduce((outer, inner) -> inner)
            .orElseThrow();
    // The JVM gives just a class's name, unless it is asked for more.
    Matcher type = CLASS_NAME.matcher(String.valueOf(root.getMessage()));
    if (root instanceof NotSerializableException && type.matches()) {
      return "an instance of " + type.group(1) + " cannot be serialized";
    }
    if (root instanceof CannotProvideCoderException) {
      return "it finds no coder, as for a CombineFn without getAccumulatorCoder";
    }
    return root.getClass().getSimpleName()
        + " is thrown"
        + Stream.of(root.getStackTrace())
            .filter(
                frame ->
                    !frame
                        .getClassName()
                        .matches(
                            "(java|jdk|org\\.apache\\.beam\\.(vendor|sdk\\.transforms\\.display))\\..*"))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }
}
