package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.List;

/** Writes a plan for a terminal. */
public final class PlanText {
  private static final int WIDEST_FLAG_COLUMN = 48;

  private final StringBuilder text = new StringBuilder();

  private PlanText() {}

  public static String of(Plan plan) {
    PlanText out = new PlanText();
    out.line(plan.title());
    int width =
        plan.settings().stream()
            .mapToInt(row -> row.flag().length())
            .filter(length -> length <= WIDEST_FLAG_COLUMN)
            .max()
            .orElse(0);
    out.section(
        "Settings",
        plan.settings().stream()
            .map(
                row ->
                    row.flag()
                        + " ".repeat(Math.max(0, width - row.flag().length()))
                        + "  from "
                        + row.origin()
                        + (row.reason().isEmpty() ? "" : ": " + row.reason()))
            .toList());
    out.section("Size", List.of(plan.size().sentence()));
    GraphPlan graph = plan.graph();
    if (graph != null) {
      List<String> stages = new ArrayList<>();
      for (ShownStage stage : graph.stages()) {
        stages.add(
            stage.title()
                + (stage.afterRedistribute() ? " and an inserted Redistribute" : "")
                + (stage.hints().isEmpty() ? "" : ", with " + Text.list(stage.hints())));
        stage.steps().forEach(step -> stages.add("  " + step.name()));
      }
      out.section("Fused stages (an estimate)", stages);
      out.section("Inserted", graph.insertionLines());
      if (!graph.needlessLines().isEmpty()) {
        out.section("Not needed", graph.needlessLines());
      }
      out.section("Renamed", graph.renameLines());
    }
    out.section(
        "Findings",
        plan.findings().stream().map(finding -> finding.severity() + " " + finding).toList());
    return out.text.toString();
  }

  private void section(String heading, List<String> lines) {
    line("");
    line(heading);
    (lines.isEmpty() ? List.of("none") : lines).forEach(line -> line("  " + line));
  }

  private void line(String line) {
    text.append(Text.visible(line)).append('\n');
  }
}
