package io.github.dataflowintent.dsl.internal.graph;

import static java.util.Map.entry;

import io.github.dataflowintent.dsl.internal.connector.Connectors;
import io.github.dataflowintent.engine.graph.Operation;
import java.util.Map;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.TFRecordIO;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.WriteFiles;
import org.apache.beam.sdk.schemas.transforms.Group;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Deduplicate;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.construction.External;

/** Tells the engine's {@link Operation} from a transform's class. */
final class Operations {
  private static final Map<Class<?>, Operation> KNOWN =
      Map.ofEntries(
          entry(ParDo.SingleOutput.class, Operation.PAR_DO),
          entry(ParDo.MultiOutput.class, Operation.DO_FN),
          entry(MapElements.class, Operation.MAP),
          entry(FlatMapElements.class, Operation.FLAT_MAP),
          entry(FlatMapElements.FlatMapWithFailures.class, Operation.FLAT_MAP_WITH_FAILURES),
          entry(Flatten.Iterables.class, Operation.FLATTEN_ITERABLES),
          entry(Flatten.PCollections.class, Operation.FLATTEN),
          entry(Window.Assign.class, Operation.ASSIGN_WINDOWS),
          entry(GroupByKey.class, Operation.GROUP_BY_KEY),
          entry(CoGroupByKey.class, Operation.JOIN),
          entry(Combine.PerKey.class, Operation.COMBINE_PER_KEY),
          entry(Combine.PerKeyWithHotKeyFanout.class, Operation.COMBINE_WITH_FANOUT),
          entry(Combine.Globally.class, Operation.COMBINE_GLOBALLY),
          entry(Combine.GroupedValues.class, Operation.COMBINE_GROUPED_VALUES),
          entry(Combine.GloballyAsSingletonView.class, Operation.COMBINE_TO_VIEW),
          entry(Distinct.class, Operation.DISTINCT),
          entry(Deduplicate.Values.class, Operation.DEDUPLICATE_VALUES),
          entry(GroupIntoBatches.class, Operation.BATCH),
          entry(GroupIntoBatches.WithShardedKey.class, Operation.BATCH_WITH_SHARDED_KEY),
          entry(Reshuffle.class, Operation.REDISTRIBUTE_BY_KEY),
          entry(Redistribute.RedistributeByKey.class, Operation.REDISTRIBUTE_BY_KEY),
          entry(Reshuffle.ViaRandomKey.class, Operation.REDISTRIBUTE),
          entry(Redistribute.RedistributeArbitrarily.class, Operation.REDISTRIBUTE),
          entry(View.AsSingleton.class, Operation.SINGLETON_VIEW),
          entry(View.AsIterable.class, Operation.COLLECTION_VIEW),
          entry(View.AsList.class, Operation.COLLECTION_VIEW),
          entry(View.AsMap.class, Operation.COLLECTION_VIEW),
          entry(View.AsMultimap.class, Operation.COLLECTION_VIEW),
          entry(Create.Values.class, Operation.SOURCE),
          entry(Read.Bounded.class, Operation.SOURCE),
          entry(Read.Unbounded.class, Operation.SOURCE),
          entry(TextIO.Read.class, Operation.READ_FILES),
          entry(TFRecordIO.Read.class, Operation.READ_FILES),
          entry(FileIO.Match.class, Operation.MATCH_FILES),
          entry(FileIO.ReadMatches.class, Operation.OPEN_MATCHES),
          entry(WriteFiles.class, Operation.WRITE_FILES),
          entry(External.ExpandableTransform.class, Operation.CROSS_LANGUAGE),
          entry(Rewired.class, Operation.REWIRED),
          entry(Lanes.class, Operation.LANES));

  private static final ClassValue<Operation> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Operation computeValue(Class<?> type) {
          return classify(type);
        }
      };

  private Operations() {}

  static Operation of(PTransform<?, ?> transform) {
    return BY_CLASS.get(transform.getClass());
  }

  private static Operation classify(Class<?> type) {
    for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
      Operation known = KNOWN.get(ancestor);
      if (known != null) {
        return known;
      }
      // Each file format has such a class.
      if (Connectors.owns(ancestor) && ancestor.getName().matches(".*\\$Read(Matches|Files)")) {
        return Operation.READ_OPENED_FILES;
      }
    }
    // Beam keeps these classes private, or has many of them.
    if (type.getEnclosingClass() == Count.class) {
      return Operation.COUNT_PER_ELEMENT;
    }
    return type.getEnclosingClass() == Group.class ? Operation.GROUP_BY_FIELDS : Operation.OTHER;
  }
}
