package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.model.ClassKind;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds how serializable classes differ. Java reads old bytes despite added and removed fields. */
final class SerialChanges {
  private static final String UID = DataType.UID + " ";

  private static final String FAILS =
      "Dataflow may not notice, and stored objects can then fail to deserialize.";

  private SerialChanges() {}

  static Stream<Change> between(Map<String, String> was, Map<String, String> is) {
    return was.keySet().stream().map(member -> of(member, was, is)).filter(Objects::nonNull);
  }

  private static @Nullable Change of(String name, Map<String, String> was, Map<String, String> is) {
    String before = requireNonNull(was.get(name));
    String after = is.get(name);
    if (after == null) {
      return is.containsKey(ownerOf(name)) ? ofMissing(name, before, was, is) : null;
    }
    if (number(before).equals(number(after)) || addsOrDropsTypeArguments(before, after)) {
      return null;
    }
    if (before.startsWith(UID) && after.startsWith(UID)) {
      return change(
          name
              + " has another serialVersionUID"
              + (after.endsWith(DataType.COMPUTED) ? ", which Java computes from its members" : ""),
          FAILS,
          pin(before, name));
    }
    return change(
        Members.difference(name, before, after),
        FAILS,
        "Keep it as it was, and add what is new under another name");
  }

  /**
   * A field that is only removed does no harm, but one that gives way to another of its type was
   * probably renamed.
   */
  private static @Nullable Change ofMissing(
      String name, String type, Map<String, String> was, Map<String, String> is) {
    if (type.equals(DataType.CONSTANT)) {
      return change(
          "The enum constant " + name + " is renamed or gone",
          FAILS,
          "Keep it until the running job holds none");
    }
    boolean renamed =
        is.entrySet().stream()
            .anyMatch(
                added ->
                    !was.containsKey(added.getKey())
                        && added.getValue().equals(type)
                        && ownerOf(added.getKey()).equals(ownerOf(name)));
    return renamed
        ? change(
            "The field " + name + " looks to be renamed",
            "Stored objects then come back without its value.",
            "Keep its name")
        : null;
  }

  private static String ownerOf(String member) {
    return member.substring(0, Math.max(0, member.lastIndexOf('.')));
  }

  private static boolean addsOrDropsTypeArguments(String before, String after) {
    return after.startsWith(before + "<") || before.startsWith(after + "<");
  }

  private static Change change(String what, String consequence, String fix) {
    return new Change(
        UpdateRules.SERIAL_FORM, what, consequence, fix + ", or " + UpdateRules.RELAUNCH + ".");
  }

  /** Returns a UID without the words around it. */
  static String number(String uid) {
    return uid.replace(UID, "").replace(DataType.COMPUTED, "");
  }

  /** Returns how to give the class its old UID back. */
  static String pin(String uid, String type) {
    return ClassKind.isBeams(type)
        ? "Keep the Beam version"
        : "Declare private static final long serialVersionUID = " + number(uid) + "L in " + type;
  }
}
