package io.github.dataflowintent.dsl.internal.graph;

import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.dsl.internal.connector.Peek;
import io.github.dataflowintent.dsl.internal.connector.Shown;
import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.baseline.Encoding;
import io.github.dataflowintent.engine.model.ClassKind;
import io.github.dataflowintent.engine.model.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.DelegateCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringDelegateCoder;
import org.apache.beam.sdk.coders.StructuredCoder;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/** Describes coders and windowings in terms that are the same in every JVM. */
final class Encodings {
  // These extensions of Beam's may be absent.
  private static final String AVRO_CODER = "org.apache.beam.sdk.extensions.avro.coders.AvroCoder";
  private static final String PROTO_CODER = "org.apache.beam.sdk.extensions.protobuf.ProtoCoder";

  /**
   * The windows are described by themselves, and a change to them is not one to each coder as well.
   */
  private static final Encoding WINDOW = Encoding.of("WindowCoder");

  private final IdentityHashMap<Coder<?>, Encoding> known = new IdentityHashMap<>();

  Encoding of(Coder<?> coder) {
    Encoding encoding = known.get(coder);
    if (encoding == null) {
      // The coder of a recursive type holds itself.
      known.put(coder, Encoding.of(coder.getClass().getName()));
      encoding = describe(coder);
      known.put(coder, encoding);
    }
    return encoding;
  }

  private Encoding describe(Coder<?> coder) {
    Class<?> type = coder.getClass();
    if (coder instanceof GlobalWindow.Coder
        || coder instanceof IntervalWindow.IntervalWindowCoder) {
      return WINDOW;
    }
    if (coder instanceof SchemaCoder<?> schema) {
      String name = coder instanceof RowCoder ? DataType.ROW : encodedClass(coder);
      return Encoding.of(
          "SchemaCoder",
          Encoding.of(name, DataType.Kind.SCHEMA, SchemaFields.of(schema.getSchema())));
    }
    Encoding encoded = encodedType(coder);
    List<Encoding> parts = encoded == null ? partsOf(coder) : List.of(encoded);
    if (!ClassKind.isBeams(type.getName())) {
      return custom(type.getName(), coder, SerialForms.ofCoder(type), parts);
    }
    return coder instanceof DelegateCoder
        ? custom(nameOf(type), coder, Map.of(), parts)
        : new Encoding(new Peek(coder).is(AVRO_CODER) ? "AvroCoder" : nameOf(type), null, parts);
  }

  /**
   * Describes the class or the schema by which one of Beam's general coders, or a subclass of it,
   * encodes.
   */
  private static @Nullable Encoding encodedType(Coder<?> coder) {
    if (coder instanceof SerializableCoder<?> serializable) {
      Class<?> record = serializable.getRecordType();
      return Encoding.of(
          record.getName(), DataType.Kind.SERIALIZABLE, SerialForms.reachedFrom(record));
    }
    if (new Peek(coder).is(AVRO_CODER)) {
      return AvroFields.of(coder);
    }
    return new Peek(coder).is(PROTO_CODER) || coder instanceof StringDelegateCoder
        ? Encoding.of(encodedClass(coder))
        : null;
  }

  private static String encodedClass(Coder<?> coder) {
    return coder.getEncodedTypeDescriptor().getRawType().getName();
  }

  /** Several of Beam's are named just Coder, inside the class that they encode. */
  private static String nameOf(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    boolean vague = type.getSimpleName().isEmpty() || type.getSimpleName().equals("Coder");
    return outer != null && vague ? outer.getSimpleName() + ".Coder" : type.getSimpleName();
  }

  private List<Encoding> partsOf(Coder<?> coder) {
    List<? extends Coder<?>> declared =
        coder instanceof StructuredCoder<?> structured
            ? structured.getComponents()
            : coder.getCoderArguments();
    if (declared != null && !declared.isEmpty()) {
      return declared.stream().map(this::of).toList();
    }
    // Many coders do not declare their parts.
    CoderScanner scanned = CoderScanner.scan(coder);
    Stream<Encoding> found = scanned.coders.stream().map(this::of);
    return (scanned.metHashTable ? found.sorted(Comparator.comparing(Encodings::outline)) : found)
        .toList();
  }

  private static String outline(Encoding encoding) {
    return encoding.parts().stream()
        .map(Encodings::outline)
        .collect(joining(",", encoding.name() + "(", ")"));
  }

  /**
   * Describes a coder with the user's code in it. The values of its fields may be secrets, and are
   * left out.
   */
  private static Encoding custom(
      String name, Coder<?> coder, Map<String, String> serialForm, List<Encoding> parts) {
    Map<String, String> members = new HashMap<>(serialForm);
    Set<String> references = CoderScanner.scan(coder).references;
    if (!references.isEmpty()) {
      members.put(DataType.REFERS_TO, Text.list(references));
    }
    return new Encoding(name, new DataType(DataType.Kind.CODER, members), parts);
  }

  /** Returns null for the global window with the default trigger. */
  @Nullable Encoding of(WindowingStrategy<?, ?> windows) {
    WindowFn<?, ?> fn = windows.getWindowFn();
    boolean beams = ClassKind.isBeams(fn.getClass().getName());
    Map<String, String> members = new HashMap<>();
    // What the user's own function displays may be a secret.
    if (beams) {
      members.putAll(Shown.by(fn, ""));
    }
    if (!(fn.windowCoder() instanceof GlobalWindow.Coder)) {
      members.put(DataType.WINDOW, nameOf(fn.windowCoder().getClass()));
    }
    if (!(windows.getTrigger() instanceof DefaultTrigger)) {
      members.put(DataType.TRIGGER, windows.getTrigger().toString());
    }
    if (windows.getMode() != WindowingStrategy.AccumulationMode.DISCARDING_FIRED_PANES) {
      members.put("mode", windows.getMode().name());
    }
    if (windows.getTimestampCombiner() != TimestampCombiner.END_OF_WINDOW) {
      members.put("timestampCombiner", windows.getTimestampCombiner().name());
    }
    if (windows.getAllowedLateness().getMillis() != 0) {
      members.put("allowedLateness", Long.toString(windows.getAllowedLateness().getMillis()));
    }
    return members.isEmpty() && fn instanceof GlobalWindows
        ? null
        : Encoding.of(
            beams ? nameOf(fn.getClass()) : fn.getClass().getName(),
            DataType.Kind.WINDOWS,
            members);
  }
}
