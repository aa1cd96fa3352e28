package io.github.dataflowintent.engine.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Draws stages as boxes, each one row below the last stage that feeds it. */
final class StagePicture {
  private static final int WIDTH = 300;
  private static final int LINE = 19;
  private static final int PADDING = 10;
  private static final int GAP = 36;
  private static final int MOST_CHARACTERS = 35;

  private record Line(String style, String text) {}

  private record Box(ShownStage stage, List<Line> lines, int row, int column) {
    int height() {
      return lines.size() * LINE + 2 * PADDING;
    }

    int left() {
      return 1 + column * (WIDTH + GAP);
    }
  }

  private StagePicture() {}

  static String svg(List<ShownStage> stages) {
    List<Box> boxes = new ArrayList<>();
    int[] columns = new int[stages.size() + 1];
    int[] heights = new int[stages.size() + 1];
    for (ShownStage stage : stages) {
      int row =
          stage.inputs().stream().mapToInt(input -> boxes.get(input - 1).row() + 1).max().orElse(0);
      Box box = new Box(stage, lines(stage), row, columns[row]++);
      heights[row] = Math.max(heights[row], box.height() + GAP);
      boxes.add(box);
    }
    int[] tops = new int[heights.length];
    for (int row = 1; row < tops.length; row++) {
      tops[row] = tops[row - 1] + heights[row - 1];
    }

    StringBuilder svg =
        new StringBuilder(
            "<svg role=\"img\" aria-label=\"Fused stages\" width=\""
                + Arrays.stream(columns).max().orElse(0) * (WIDTH + GAP)
                + "\" height=\""
                + Math.max(0, tops[tops.length - 1] - GAP + 2)
                + "\">\n");
    for (Box box : boxes) {
      for (int input : box.stage().inputs()) {
        svg.append(edge(boxes.get(input - 1), box, tops));
      }
    }
    boxes.forEach(box -> svg.append(box(box, tops[box.row()] + 1)));
    return svg.append("</svg>").toString();
  }

  private static List<Line> lines(ShownStage stage) {
    List<Line> lines = new ArrayList<>();
    lines.add(new Line("title", stage.title()));
    if (stage.afterRedistribute()) {
      lines.add(new Line("inserted", "Redistribute (inserted)"));
    }
    stage.steps().forEach(step -> lines.add(new Line("step", step.name())));
    stage.hints().forEach(hint -> lines.add(new Line("hint", hint)));
    return lines;
  }

  private static String edge(Box from, Box to, int[] tops) {
    int startY = tops[from.row()] + from.height();
    int endY = tops[to.row()];
    // An edge that skips a row runs down the gap beside the boxes.
    int gapX = from.left() + WIDTH + GAP / 2;
    String detour =
        to.row() - from.row() > 1 ? " V" + (tops[from.row() + 1] - GAP * 2 / 3) + " H" + gapX : "";
    return "<path class=\""
        + (to.stage().afterRedistribute() ? "inserted" : "edge")
        + "\" d=\"M"
        + (from.left() + WIDTH / 2)
        + " "
        + startY
        + detour
        + " V"
        + (endY - GAP / 3)
        + " H"
        + (to.left() + WIDTH / 2)
        + " V"
        + (endY + 1)
        + "\"/>\n";
  }

  private static String box(Box box, int top) {
    StringBuilder svg =
        new StringBuilder(
            "<rect class=\""
                + (box.stage().hints().isEmpty() ? "plain" : "hinted")
                + "\" rx=\"6\" x=\""
                + box.left()
                + "\" y=\""
                + top
                + "\" width=\""
                + WIDTH
                + "\" height=\""
                + box.height()
                + "\"/>\n");
    int baseline = top + PADDING - 5;
    for (Line line : box.lines()) {
      baseline += LINE;
      String text = line.text();
      String shown =
          text.codePointCount(0, text.length()) <= MOST_CHARACTERS
              ? text
              : text.substring(0, text.offsetByCodePoints(0, MOST_CHARACTERS - 1)) + "…";
      svg.append(
          "<text class=\""
              + line.style()
              + "\" x=\""
              + (box.left() + PADDING)
              + "\" y=\""
              + baseline
              + "\"><title>"
              + PlanPage.escape(text)
              + "</title>"
              + PlanPage.escape(shown)
              + "</text>\n");
    }
    return svg.toString();
  }
}
