package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.graph.Step;

/** Fits names into a box. Steps share their starts and differ at their ends, so the end stays. */
final class ShortNames {
  private static final String CUT = "…";

  private ShortNames() {}

  /** Returns the step's name without that of the composite around it. */
  static String own(Step step) {
    String prefix = step.parent() == null ? "" : step.parent().name() + "/";
    return step.name().startsWith(prefix) ? step.name().substring(prefix.length()) : step.name();
  }

  /**
   * Returns the path to a composite. One that applies itself again and again is named once, with a
   * count.
   */
  static String ofComposite(Step composite, int most) {
    String path = "";
    Step step = composite;
    while (step != null && path.length() <= most) {
      String name = own(step);
      int count = 0;
      for (; step != null && own(step).equals(name); step = step.parent()) {
        count++;
      }
      path = name + (count == 1 ? "" : "[x" + count + "]") + "/" + path;
    }
    return end(path, most);
  }

  static String end(String text, int most) {
    int extra = text.codePointCount(0, text.length()) - most;
    return extra <= 0 ? text : CUT + text.substring(text.offsetByCodePoints(0, extra + 1));
  }

  /** For what is not a name, and says most at its start. */
  static String start(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + CUT;
  }
}
