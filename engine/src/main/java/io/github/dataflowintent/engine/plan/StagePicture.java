package io.github.dataflowintent.engine.plan;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.wiring.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws stages as boxes, with a line of its own kind for each way from one to the next. */
final class StagePicture {
  private static final int LINE = 18;
  private static final int PADDING = 10;
  private static final int MOST_CHARACTERS = 40;

  /** One line of a box. It shows {@code text}, and all of {@code title} under the pointer. */
  private record Line(String style, String text, String title, @Nullable Step step) {}

  private final Anchors anchors;
  private final Set<Step> drawn = new HashSet<>();
  private final StringBuilder svg = new StringBuilder();

  private StagePicture(Anchors anchors) {
    this.anchors = anchors;
  }

  static String svg(List<ShownStage> stages, Anchors anchors) {
    List<List<Line>> lines = stages.stream().map(StagePicture::lines).toList();
    StageLayout layout =
        new StageLayout(stages, stage -> lines.get(stage.number() - 1).size() * LINE + 2 * PADDING);
    StagePicture picture = new StagePicture(anchors);
    picture.tag(
        "<svg aria-label=\"Fused stages\" width=\"%1$d\" height=\"%2$d\" viewBox=\"-1 -1 %1$d"
            + " %2$d\">",
        layout.width() + 2, layout.height() + 2);
    layout.rows.forEach(row -> row.forEach(slot -> picture.arrowsInto(slot, layout)));
    for (int i = 0; i < stages.size(); i++) {
      StageLayout.Slot box = layout.boxes.get(i);
      picture.box(stages.get(i), lines.get(i), box, layout.top(box.row));
    }
    return picture.svg + "</svg>";
  }

  static String legend() {
    return Stream.of(Stage.Link.values())
        .map(
            link ->
                "<span><svg width=\"36\" height=\"10\"><path class=\""
                    + link
                    + "\" d=\"M0 5H36\"/></svg> "
                    + ShownStage.nameOf(link)
                    + "</span>")
        .collect(joining("\n"));
  }

  /** A step has a line for its own name, under one for the composites around it. */
  private static List<Line> lines(ShownStage stage) {
    List<Line> lines = new ArrayList<>();
    lines.add(new Line("title", "Stage " + stage.number(), "", null));
    stage
        .feedLines()
        .forEach(
            feed ->
                lines.add(new Line("feed", ShortNames.start(feed, MOST_CHARACTERS), feed, null)));
    Step composite = null;
    for (Step step : stage.steps()) {
      Step parent = step.parent();
      if (parent != null && !parent.equals(composite)) {
        lines.add(
            new Line(
                "composite", ShortNames.ofComposite(parent, MOST_CHARACTERS), parent.name(), null));
      }
      composite = parent;
      lines.add(
          new Line(
              parent == null ? "step" : "step part",
              ShortNames.end(ShortNames.own(step), MOST_CHARACTERS - 2),
              step.name(),
              step));
    }
    stage
        .hints()
        .forEach(
            hint ->
                lines.add(new Line("hint", ShortNames.start(hint, MOST_CHARACTERS), hint, null)));
    return lines;
  }

  private void arrowsInto(StageLayout.Slot slot, StageLayout layout) {
    for (int i = 0; i < slot.arrows.size(); i++) {
      StageLayout.Arrow arrow = slot.arrows.get(i);
      StageLayout.Slot from = arrow.from();
      // Links of each kind leave a box at a place of their own.
      int startX =
          from.centre()
              + (from.isLane() || arrow.link() != Stage.Link.SIDE_INPUT ? 0 : from.width / 4);
      int endX = slot.left + slot.width * (i + 1) / (slot.arrows.size() + 1);
      int bottom = layout.bottom(from.row);
      int top = layout.top(slot.row);
      tag(
          "<path class=\"%1$s\" d=\"M%2$d %3$d V%4$d C%2$d %5$d %6$d %5$d %6$d %7$d\"/>",
          arrow.link(),
          startX,
          layout.top(from.row) + from.height,
          bottom,
          (bottom + top) / 2,
          endX,
          top);
    }
  }

  private void box(ShownStage stage, List<Line> lines, StageLayout.Slot box, int top) {
    tag(
        "<rect class=\"%s\" rx=\"6\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
        stage.hints().isEmpty() ? "plain" : "hinted", box.left, top, box.width, box.height);
    int lineTop = top + PADDING;
    for (Line line : lines) {
      Step step = line.step();
      if (step != null && drawn.add(step)) {
        tag(
            "<rect id=\"%s\" class=\"mark %s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
            anchors.idOf(step),
            Objects.toString(anchors.severityOf(step), "clean"),
            box.left + 4,
            lineTop,
            box.width - 8,
            LINE);
      }
      tag(
          "<text class=\"%s\" x=\"%d\" y=\"%d\">%s%s</text>",
          line.style(),
          box.left + PADDING,
          lineTop + LINE - 5,
          Html.element("title", line.title()),
          Html.escape(line.text()));
      lineTop += LINE;
    }
  }

  @FormatMethod
  private void tag(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
