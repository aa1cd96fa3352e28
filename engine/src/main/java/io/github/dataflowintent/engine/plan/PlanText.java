package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import java.util.function.Consumer;

/** Writes a plan for a terminal. */
public final class PlanText {
  /** The columns of a terminal that does not say how many it has. */
  public static final int USUAL_WIDTH = 80;

  private static final int LEAST_WIDTH = 40;

  private final Lines out;
  private final int width;

  private PlanText(int width) {
    this.width = width;
    this.out = new Lines(width);
  }

  public static String of(JobPlan plan, int columns) {
    PlanText text = new PlanText(Math.max(LEAST_WIDTH, columns));
    text.out.add("", plan.title(), 2);
    text.section("Findings", plan.findings(), text::finding);
    if (plan.update() != null) {
      text.section("Update", List.of(plan.update().sentence()), text::item);
    }
    int column = text.flagColumn(plan.settings());
    text.section("Settings", plan.settings(), row -> text.setting(row, column));
    text.section("Size", List.of(plan.size().sentence()), text::item);
    text.cost(new CostWords(plan.cost()));
    GraphPlan graph = plan.graph();
    if (graph != null) {
      text.section("Inserted", graph.insertionLines(), text::item);
      if (!graph.needless().isEmpty()) {
        text.section("Not needed", graph.needlessLines(), text::item);
      }
      text.section("Renamed", graph.renameLines(), text::item);
      text.section("Fused stages (an estimate)", graph.stages(), text::stage);
    }
    return text.out.toString();
  }

  private <T> void section(String heading, List<T> items, Consumer<T> write) {
    out.add("", "", 0);
    out.add("", heading, 0);
    items.forEach(write);
    if (items.isEmpty()) {
      item("none");
    }
  }

  private void item(String text) {
    out.add("  ", text, 4);
  }

  private void finding(Finding finding) {
    item(finding.severity() + " " + finding.problem());
    out.add("    ", "Fix: " + finding.fix(), 4);
  }

  /** Returns where the origins start: after the longest flag that leaves them half of the line. */
  private int flagColumn(List<JobPlan.Row> rows) {
    return rows.stream()
        .mapToInt(row -> row.value().shortFlag().length() + 4)
        .filter(end -> end <= width / 2)
        .max()
        .orElse(6);
  }

  private void setting(JobPlan.Row row, int column) {
    String flag = "  " + row.value().shortFlag();
    boolean beside = flag.length() + 2 <= column && flag.equals(Text.visible(flag));
    if (!beside) {
      item(row.value().shortFlag());
    }
    String margin = " ".repeat(column);
    out.add(
        beside ? flag + margin.substring(flag.length()) : margin,
        "from " + row.value().origin() + (row.reason() == null ? "" : ": " + row.reason()),
        column + 2);
    for (JobPlan.Value lost : row.overrode()) {
      out.add("    ", "overrides " + lost.shortFlag() + " from " + lost.origin(), 6);
    }
  }

  private void cost(CostWords cost) {
    section("Cost", List.of(cost.headline()), this::item);
    List<List<String>> table = cost.table();
    for (List<String> row : table) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        int column = i;
        int cells =
            table.stream().mapToInt(other -> other.get(column).length()).max().orElseThrow();
        String padding = " ".repeat(cells - row.get(i).length());
        line.append(i == 0 ? row.get(i) + padding : "  " + padding + row.get(i));
      }
      out.add("    ", line.toString(), 6);
    }
    cost.remarks().forEach(this::item);
  }

  private void stage(ShownStage stage) {
    item(
        "Stage "
            + stage.number()
            + (stage.feeds().isEmpty() ? "" : ": " + String.join("; ", stage.feedLines()))
            + (stage.hints().isEmpty() ? "" : ", with " + Text.list(stage.hints())));
    Step heading = null;
    for (Step step : stage.steps()) {
      Step composite = step.parent();
      if (composite == null || (!composite.equals(heading) && step.name().length() + 4 <= width)) {
        out.add("    ", step.name(), 8);
        heading = null;
        continue;
      }
      // Names that are too long for a line share one for the composites around them.
      if (!composite.equals(heading)) {
        out.add("    ", ShortNames.ofComposite(composite, Integer.MAX_VALUE), 8);
        heading = composite;
      }
      out.add("      ", ShortNames.own(step), 8);
    }
  }
}
