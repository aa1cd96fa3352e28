package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.model.GraphFact;
import io.github.dataflowintent.engine.model.GraphFact.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.io.Compression;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.TFRecordIO;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.schemas.transforms.Group;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.util.construction.External;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Recognises the shapes in a graph that rules have something to say about. It changes nothing. */
final class Shapes {

  private static final List<Class<?>> AGGREGATIONS =
      List.of(
          GroupByKey.class,
          Combine.PerKey.class,
          Combine.PerKeyWithHotKeyFanout.class,
          Combine.Globally.class,
          Combine.GloballyAsSingletonView.class,
          CoGroupByKey.class);
  private static final List<Class<?>> FILE_READS =
      List.of(
          TextIO.Read.class, TFRecordIO.Read.class, FileIO.Match.class, FileIO.ReadMatches.class);

  private final Steps steps;
  private final Set<PCollection<?>> redistributed;
  private final List<GraphFact> facts = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();

  private Shapes(Steps steps, Set<PCollection<?>> redistributed) {
    this.steps = steps;
    this.redistributed = redistributed;
  }

  static List<GraphFact> find(Steps steps, Set<PCollection<?>> redistributed) {
    Shapes shapes = new Shapes(steps, redistributed);
    for (Step leaf : steps.leaves) {
      if (isUnbounded(leaf.outputs()) && !isUnbounded(leaf.node.getInputs().values())) {
        shapes.add(Kind.UNBOUNDED_SOURCE, leaf);
      }
    }
    for (Step step : steps.all) {
      shapes.inspectAnywhere(step);
      if (step.isAppliedByUser()) {
        shapes.inspectAppliedByUser(step);
      }
    }
    return shapes.facts;
  }

  private static boolean isUnbounded(Collection<PCollection<?>> collections) {
    for (PCollection<?> collection : collections) {
      if (collection.isBounded() == PCollection.IsBounded.UNBOUNDED) {
        return true;
      }
    }
    return false;
  }

  private void inspectAnywhere(Step step) {
    Kind sink = BigQuerySink.kindOfPart(step.name());
    if (sink != null
        && step.parent != null
        && step.parent.transform() instanceof BigQueryIO.Write<?> write) {
      boolean failuresRead =
          step.outputs().stream().anyMatch(failures -> !steps.consumers(failures).isEmpty())
              || step.children.stream()
                  .anyMatch(part -> part.name().endsWith(BigQuerySink.ERROR_HANDLER));
      boolean ownMethod = write.getMethod() != BigQueryIO.Write.Method.DEFAULT;
      facts.add(
          step.visible()
              .fact(
                  sink,
                  BigQuerySink.traits(
                      step.parent.displayData(),
                      ownMethod,
                      isUnbounded(step.mainInputs()),
                      failuresRead)));
    }
    if (step.isStateful()) {
      add(Kind.STATEFUL, step);
    }
    if (step.transform() instanceof External.ExpandableTransform) {
      add(Kind.CROSS_LANGUAGE, step);
    }
    if (step.transform() instanceof GroupIntoBatches.WithShardedKey) {
      add(Kind.AUTO_SHARDING, step);
    }
  }

  private void inspectAppliedByUser(Step step) {
    if (hasDefaultName(step)) {
      add(Kind.UNNAMED_STEP, step);
    }
    if (step.isAny(AGGREGATIONS)
        || Steps.isCountPerElement(step)
        || step.transform().getClass().getEnclosingClass() == Group.class) {
      add(Kind.AGGREGATION, step);
    }
    if (step.transform() instanceof Combine.GroupedValues) {
      PCollection<?> grouped = step.mainInputs().get(0);
      Step producer = steps.producer(grouped);
      if (producer != null
          && producer.transform() instanceof GroupByKey
          && producer.isAppliedByUser()
          && steps.consumers(grouped).size() == 1) {
        add(Kind.GROUP_THEN_COMBINE, step);
      }
    }
    String compression = readsFiles(step) ? compressionOf(step) : null;
    if (compression != null && !spreadsAfterReading(step)) {
      facts.add(step.fact(Kind.COMPRESSED_READ, List.of(compression)));
    }
    ResourceHints byHand = step.transform().getResourceHints();
    if (!byHand.hints().isEmpty()) {
      facts.add(step.fact(Kind.HINTS_SET_BY_HAND, StepHints.describe(byHand)));
    }
  }

  /** A match that is not followed by a read only lists files. */
  private boolean readsFiles(Step step) {
    return step.isAny(FILE_READS)
        && (!(step.transform() instanceof FileIO.Match)
            || step.outputs().stream()
                .flatMap(output -> steps.consumers(output).stream())
                .anyMatch(next -> next.visible().transform() instanceof FileIO.ReadMatches));
  }

  private static boolean hasDefaultName(Step step) {
    String given =
        step.parent == null
            ? step.name()
            : step.name()
                .substring(Math.min(step.name().length(), step.parent.name().length() + 1));
    String fallback = step.transform().getName();
    // A composite that passes a name to its superclass has named itself.
    boolean derived =
        !step.isUsersOwn() || fallback.endsWith(step.transform().getClass().getSimpleName());
    return derived
        && given.startsWith(fallback)
        && given.substring(fallback.length()).chars().allMatch(Character::isDigit)
        && !Redistributed.inserted(step);
  }

  private static @Nullable String compressionOf(Step read) {
    Map<String, String> shown = read.displayData();
    String declared =
        shown.getOrDefault("compressionType", shown.getOrDefault("compression", "AUTO"));
    String compression =
        declared.equals("AUTO")
            ? Compression.detect(shown.getOrDefault("filePattern", "")).name()
            : declared;
    return compression.equals("UNCOMPRESSED") ? null : compression;
  }

  /**
   * Follows a chain such as match, readMatches, readFiles to its end, and looks for a fusion break
   * there.
   */
  private boolean spreadsAfterReading(Step read) {
    for (PCollection<?> output : read.outputs()) {
      boolean spreads =
          redistributed.contains(output)
              || steps.endsFusion(output)
              || steps.consumers(output).stream()
                  .map(Step::visible)
                  .allMatch(
                      next ->
                          next.transform()
                                  .getClass()
                                  .getName()
                                  .matches(
                                      "org\\.apache\\.beam\\.sdk\\.io\\..*\\$Read(Matches|Files)")
                              && spreadsAfterReading(next));
      if (!spreads) {
        return false;
      }
    }
    return true;
  }

  private void add(Kind kind, Step step) {
    Step visible = step.visible();
    if (seen.add(kind + visible.name())) {
      facts.add(visible.fact(kind, List.of()));
    }
  }
}
