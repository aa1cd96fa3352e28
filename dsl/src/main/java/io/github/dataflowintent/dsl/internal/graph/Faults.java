package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.dsl.internal.connector.Peek;
import io.github.dataflowintent.engine.graph.Fault;
import io.github.dataflowintent.engine.graph.Operation;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Finds what Beam would refuse in a live graph, by looking. It calls no {@code validate} but that
 * of {@code GroupByKey}, because the others ask servers or are the user's own code.
 */
final class Faults {
  /** Spring Boot gives the first form since 3.2, and the second before. */
  private static final Pattern INSIDE_A_JAR =
      Pattern.compile("(jar:)?nested:.*|jar:file:.*!/(BOOT|WEB)-INF/.*");

  private static final ClassValue<Boolean> IS_NESTED =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          CodeSource source = type.getProtectionDomain().getCodeSource();
          return source != null
              && INSIDE_A_JAR.matcher(String.valueOf(source.getLocation())).matches();
        }
      };

  private final List<Fault> found = new ArrayList<>();

  private Faults() {}

  static List<Fault> in(List<Application> nodes, Marks marks, Pipeline pipeline) {
    Faults faults = new Faults();
    Set<String> sharedNames = UsedNames.shared(pipeline, nodes.size());
    for (Application node : nodes) {
      if (node.transform instanceof ParDo.MultiOutput<?, ?> parDo) {
        faults.checkParDo(node, parDo, marks);
      } else if (node.operation == Operation.GROUP_BY_KEY) {
        faults.checkGrouping(node, pipeline);
      }
      faults.addIf(node.usersOwn && node.primitive, Fault.Kind.NO_PARTS, node);
      faults.addIf(sharedNames.contains(node.name()), Fault.Kind.SHARED_NAME, node);
    }
    faults.checkErrorHandlers(nodes, pipeline);
    return faults.found;
  }

  private void checkParDo(Application node, ParDo.MultiOutput<?, ?> parDo, Marks marks) {
    DoFn<?, ?> fn = parDo.getFn();
    if (marks.stumbledOver(fn)) {
      trySerializing(fn, Fault.Kind.FUNCTION, node);
    }
    checkTag(parDo.getMainOutputTag(), Fault.Kind.MAIN_TAG, node);
    parDo
        .getAdditionalOutputTags()
        .getAll()
        .forEach(tag -> checkTag(tag, Fault.Kind.OTHER_TAG, node));
    if (DoFnSignatures.isStateful(fn)) {
      addIf(DoFnSignatures.requiresTimeSortedInput(fn), Fault.Kind.SORTED_INPUT, node);
      addIf(DoFnSignatures.usesBundleFinalizer(fn), Fault.Kind.FINALIZER, node);
    }
    addIf(IS_NESTED.get(fn.getClass()), Fault.Kind.NESTED_JAR, node);
  }

  /** A tag is usually an anonymous class, which holds the object that made it. */
  private void checkTag(TupleTag<?> tag, Fault.Kind kind, Application node) {
    if (tag.getClass() != TupleTag.class) {
      trySerializing(tag, kind, node);
    }
  }

  private void trySerializing(Object part, Fault.Kind kind, Application node) {
    String cause = Unserializable.in(part);
    if (cause != null) {
      found.add(new Fault(kind, node.name(), cause));
    }
  }

  private void checkGrouping(Application node, Pipeline pipeline) {
    try {
      node.transform.validate(pipeline.getOptions(), node.node.getInputs(), node.node.getOutputs());
    } catch (IllegalStateException refused) {
      found.add(new Fault(Fault.Kind.GROUPING_CODER, node.name(), ""));
    }
  }

  private void checkErrorHandlers(List<Application> nodes, Pipeline pipeline) {
    if (Peek.attempt(() -> new Peek(pipeline).field("errorHandlers").value())
        instanceof List<?> handlers) {
      for (Object handler : handlers) {
        if (handler instanceof ErrorHandler<?, ?> errors && !errors.isClosed()) {
          found.add(new Fault(Fault.Kind.OPEN_ERROR_HANDLER, firstFeeding(errors, nodes), ""));
        }
      }
    }
  }

  private static @Nullable String firstFeeding(
      ErrorHandler<?, ?> handler, List<Application> nodes) {
    return Peek.attempt(() -> new Peek(handler).field("errorCollections").value())
            instanceof List<?> errors
        ? nodes.stream()
            .filter(
                node ->
                    node.primitive
                        && node.node.getOutputs().values().stream().anyMatch(errors::contains))
            .map(Application::name)
            .findFirst()
            .orElse(null)
        : null;
  }

  private void addIf(boolean present, Fault.Kind kind, Application node) {
    if (present) {
      found.add(new Fault(kind, node.name(), ""));
    }
  }
}
