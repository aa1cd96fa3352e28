package io.github.dataflowintent.engine.update;

import io.github.dataflowintent.engine.baseline.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Finds how a Beam schema differs. Dataflow takes added fields, and fields that become nullable.
 */
record SchemaChanges(String oldName, Map<String, String> was, String name, Map<String, String> is) {
  List<Change> all(boolean inKey, boolean runnerV2) {
    if (was.equals(is) && (!runnerV2 || oldName.equals(name))) {
      return List.of();
    }
    List<String> broken = new ArrayList<>();
    List<String> renumbered = new ArrayList<>();
    String reported = null;
    for (Map.Entry<String, String> member : was.entrySet()) {
      String path = member.getKey();
      String before = member.getValue();
      String after = is.get(path);
      if (before.equals(after)
          || (before + DataType.NULLABLE).equals(after)
          || (reported != null && isInside(path, reported))) {
        continue;
      }
      String difference = Members.difference(path, before, after);
      if (isConstant(before)) {
        renumbered.add(difference);
      } else {
        broken.add(difference);
        reported = path;
      }
    }
    List<Change> changes = new ArrayList<>();
    if (!broken.isEmpty()) {
      changes.add(
          new Change(
              UpdateRules.SCHEMA,
              "The schema of " + name + " changed (" + Members.listed(broken) + ")",
              "Dataflow takes only added fields, and fields that become nullable.",
              "Keep the old fields and add new ones beside them, or "
                  + UpdateRules.RELAUNCH
                  + "."));
    }
    if (!renumbered.isEmpty()) {
      changes.add(
          new Change(
              UpdateRules.ENUM,
              "An enum of " + name + " is numbered anew (" + Members.listed(renumbered) + ")",
              "The data holds only the numbers, so old values would be read as other constants.",
              "Keep the constants in their order, and add new ones at the end."));
    }
    return changes.isEmpty() ? risks(inKey, runnerV2) : changes;
  }

  private static boolean isConstant(String value) {
    return value.matches("-?[0-9]+");
  }

  private static boolean isInside(String path, String field) {
    return path.startsWith(field)
        && path.length() > field.length()
        && ".[{=".indexOf(path.charAt(field.length())) >= 0;
  }

  /** Returns what can go wrong with a change that Dataflow's rules allow. */
  private List<Change> risks(boolean inKey, boolean runnerV2) {
    if (inKey
        && is.entrySet().stream()
            .anyMatch(
                member -> !was.containsKey(member.getKey()) && !isConstant(member.getValue()))) {
      return List.of(
          new Change(
              UpdateRules.SCHEMA_UNSURE,
              "The key " + name + " has a new field",
              "Keys are matched by their bytes, so new elements may not meet the data that is held"
                  + " for their key.",
              "Keep the key as it was, or " + UpdateRules.RELAUNCH + "."));
    }
    if (runnerV2 && !(name.equals(DataType.ROW) && oldName.equals(DataType.ROW))) {
      return List.of(
          new Change(
              UpdateRules.SCHEMA_UNSURE,
              "The schema class " + name + " changed",
              "Dataflow's rules allow that change, but Runner v2 gets such a coder as opaque bytes,"
                  + " and may not apply them.",
              "Try the update on a copy of the job, or " + UpdateRules.RELAUNCH + "."));
    }
    return List.of();
  }
}
