package io.github.dataflowintent.engine.graph;

import java.util.List;
import java.util.StringJoiner;

/** Names steps in a message, which stays readable however many and however long they are. */
public final class StepNames {
  private static final int MOST_CHARACTERS = 400;
  private static final int LONGEST_NAME = 120;

  private StepNames() {}

  /** Quotes a name. A long one keeps its end, which is where steps differ. */
  public static String quoted(String name) {
    int extra = name.length() - LONGEST_NAME;
    return "\""
        + (extra <= 0
            ? name
            : name.substring(0, LONGEST_NAME / 3)
                + "..."
                + name.substring(LONGEST_NAME / 3 + extra))
        + "\"";
  }

  public static String quoted(List<String> names) {
    StringJoiner listed = new StringJoiner(", ");
    int count = 0;
    while (count < names.size() && listed.length() < MOST_CHARACTERS) {
      listed.add(quoted(names.get(count++)));
    }
    return listed + (count < names.size() ? " and " + (names.size() - count) + " more" : "");
  }

  /** Returns the names by which the user knows these steps, each once. */
  public static List<String> visible(List<Step> steps) {
    return steps.stream().map(step -> step.visible().name()).distinct().toList();
  }
}
