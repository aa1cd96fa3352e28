package io.github.dataflowintent.engine.update;

import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.model.ClassKind;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds how serializable classes differ. Java reads old bytes despite added and removed fields. */
final class SerialChanges {
  private static final String UID = DataType.UID + " ";

  private SerialChanges() {}

  static Stream<Change> between(Map<String, String> was, Map<String, String> is) {
    return was.entrySet().stream()
        .map(member -> of(member.getKey(), member.getValue(), is))
        .filter(Objects::nonNull);
  }

  private static @Nullable Change of(String name, String before, Map<String, String> is) {
    String after = is.get(name);
    if (after == null) {
      boolean constant =
          before.equals(DataType.CONSTANT)
              && is.containsKey(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
      return constant
          ? change(
              "The enum constant " + name + " is renamed or gone",
              "Keep it until the running job holds none")
          : null;
    }
    if (number(before).equals(number(after))) {
      return null;
    }
    if (before.startsWith(UID) && after.startsWith(UID)) {
      return change(
          name
              + " has another serialVersionUID"
              + (after.endsWith(DataType.COMPUTED) ? ", which Java computes from its members" : ""),
          pin(before, name));
    }
    return change(
        Members.difference(name, before, after),
        "Keep it as it was, and add what is new under another name");
  }

  private static Change change(String what, String fix) {
    return new Change(
        UpdateRules.SERIAL_FORM,
        what,
        "Dataflow may not notice, and the stored objects then fail to deserialize.",
        fix + ", or " + UpdateRules.RELAUNCH + ".");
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
