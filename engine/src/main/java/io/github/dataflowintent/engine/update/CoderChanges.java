package io.github.dataflowintent.engine.update;

import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds how the coder of some data differs between two baselines, down to the types that it names.
 */
record CoderChanges(Baseline old, Baseline now) {

  /**
   * Where a coder is used.
   *
   * @param subject what to call it, at the start of a sentence
   * @param rule for a change to the coder itself
   */
  private record Use(String subject, Rule rule, String consequence, boolean inKey) {}

  /** Compares the coders of the elements that a step holds. */
  List<Change> ofElements(Baseline.Store before, Baseline.Store after) {
    Use use =
        new Use(
            "A coder",
            UpdateRules.CODER,
            "Dataflow refuses the update if it notices, and otherwise decodes the old data with the"
                + " new coder.",
            false);
    return between(
            new CoderText(before.coder()),
            new CoderText(after.coder()),
            use,
            after.kind().isKeyed())
        .toList();
  }

  /** Compares coders that belong to no collection, and that Dataflow may never look at. */
  List<Change> ofState(String subject, String before, String after) {
    Use use =
        new Use(
            subject,
            UpdateRules.STATE,
            "Dataflow may not notice, and the new code then cannot read what is stored.",
            false);
    return between(new CoderText(before), new CoderText(after), use, false).toList();
  }

  private Stream<Change> between(CoderText before, CoderText after, Use use, boolean keyed) {
    DataType was = old.types().get(before.key());
    DataType is = now.types().get(after.key());
    List<CoderText> wasParts = before.parts();
    List<CoderText> isParts = after.parts();
    if (was != null
        && is != null
        && was.kind() == DataType.Kind.SCHEMA
        && is.kind() == was.kind()) {
      return new SchemaChanges(before.name(), was.members(), after.name(), is.members())
          .all(use.inKey(), old.job().runnerV2()).stream();
    }
    boolean sameKind =
        Objects.equals(was == null ? null : was.kind(), is == null ? null : is.kind());
    if (!sameKind || !before.name().equals(after.name()) || wasParts.size() != isParts.size()) {
      return Stream.of(
          changed(
              use,
              "was "
                  + Text.excerpt(before.toString())
                  + " and is "
                  + Text.excerpt(after.toString()),
              "Keep the old coder"));
    }
    Stream<Change> own =
        was == null || is == null || was.equals(is)
            ? Stream.empty()
            : ofType(after.name(), was, is, use);
    Use key = new Use(use.subject(), use.rule(), use.consequence(), true);
    return Stream.concat(
        own,
        IntStream.range(0, isParts.size())
            .boxed()
            .flatMap(
                i ->
                    between(
                        wasParts.get(i),
                        isParts.get(i),
                        i == 0 && keyed && after.name().equals("KvCoder") ? key : use,
                        false)));
  }

  private static Change changed(Use use, String how, String undo) {
    return new Change(
        use.rule(),
        use.subject() + " " + how,
        use.consequence(),
        undo + ", or " + UpdateRules.RELAUNCH + ".");
  }

  private static Stream<Change> ofType(String name, DataType was, DataType is, Use use) {
    return switch (was.kind()) {
      case AVRO -> Stream.of(ofAvro(name, was.members(), is.members(), use));
      case SERIALIZABLE -> SerialChanges.between(was.members(), is.members());
      case CODER -> ofCustomCoder(name, was.members(), is.members(), use);
      case SCHEMA, WINDOWS -> Stream.empty();
    };
  }

  private static Change ofAvro(
      String name, Map<String, String> was, Map<String, String> is, Use use) {
    String fields = Members.listed(Members.differences(was, is, DataType.DIGEST));
    return changed(
        use,
        "has another Avro schema for "
            + name
            + " ("
            + (fields.isEmpty() ? "the order of its fields, a default or a doc string" : fields)
            + ")",
        "AvroCoder is sent with its schema's text, and does not resolve one schema against another."
            + " Keep the old schema");
  }

  private static Stream<Change> ofCustomCoder(
      String name, Map<String, String> was, Map<String, String> is, Use use) {
    String uid = was.getOrDefault(DataType.UID, "");
    String fields = Members.listed(Members.differences(was, is, DataType.UID, DataType.REFERS_TO));
    if (!fields.isEmpty()) {
      return Stream.of(
          changed(
              use,
              "is sent with another form of " + name + " (" + fields + ")",
              "Keep the old fields and UIDs, and make any new field transient"));
    }
    if (!SerialChanges.number(uid)
        .equals(SerialChanges.number(is.getOrDefault(DataType.UID, "")))) {
      return Stream.of(
          changed(
              use,
              "is sent with another serialVersionUID of " + name,
              SerialChanges.pin(uid, name)));
    }
    return Objects.equals(was.get(DataType.REFERS_TO), is.get(DataType.REFERS_TO))
        ? Stream.empty()
        : Stream.of(
            new Change(
                UpdateRules.CODER_FUNCTIONS,
                name + " refers to other classes or lambdas than it did",
                "They are sent as part of the coder, so Dataflow may refuse the update. A lambda's"
                    + " name shifts when a like one is written before it.",
                "Give the coder named classes, and keep their names. To see whether this update"
                    + " passes, "
                    + UpdateRules.ASK_GOOGLE
                    + "."));
  }
}
