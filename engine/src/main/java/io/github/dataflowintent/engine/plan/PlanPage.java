package io.github.dataflowintent.engine.plan;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a plan as one HTML page that loads nothing and runs no script. */
public final class PlanPage {
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; margin: 2rem; }
      h2 { font-size: 1.1rem; margin-top: 2rem; }
      p, ul, table { max-width: 64rem; }
      table { border-collapse: collapse; width: 100%; table-layout: fixed; }
      th, td { text-align: left; vertical-align: top; padding: .35rem .75rem .35rem 0; border-bottom: 1px solid #dde2ea; }
      table.cost { width: auto; } .cost th + th, .cost td + td { text-align: right; padding-left: 1.5rem; }
      td, li, p { overflow-wrap: anywhere; } td code { word-break: break-all; }
      code, svg { font: 13px ui-monospace, monospace; }
      small { display: block; color: #566174; }
      .finding { border-left: 4px solid #8a94a6; background: #f5f7fa; padding: .5rem .75rem; }
      p.ERROR { border-color: #c62828; } p.WARNING { border-color: #d98200; }
      .legend span { margin-right: 1.5rem; white-space: nowrap; }
      .picture { overflow-x: auto; }
      rect { fill: #f5f7fa; stroke: #8a94a6; } rect.hinted { fill: #e8f5ec; stroke: #2e7d46; }
      rect.mark { fill: none; stroke: none; scroll-margin: 30vh 20vw; }
      rect.ERROR { fill: #ffd3d3; } rect.WARNING { fill: #ffe3b0; } rect.NOTE { fill: #dde2ea; }
      rect:target { stroke: #1c2430; stroke-width: 2; }
      path { fill: none; stroke: #8a94a6; stroke-width: 1; }
      path.SHUFFLE { stroke: #1c2430; stroke-width: 3; } path.INSERTED { stroke: #1e88e5; stroke-width: 5; }
      path.LANES { stroke: #d98200; stroke-width: 5; }
      path.SIDE_INPUT { stroke: #8e24aa; stroke-width: 2; stroke-dasharray: 6 4; }
      text.title { font-weight: bold; } text.feed, text.composite { fill: #566174; } text.feed { font-style: italic; }
      text.part { transform: translateX(14px); } text.hint { fill: #1d5c31; }
      </style>
      """;

  private final StringBuilder html = new StringBuilder(HEAD);

  private PlanPage() {}

  public static String of(JobPlan plan) {
    PlanPage page = new PlanPage();
    GraphPlan graph = plan.graph();
    Anchors anchors = graph == null ? null : new Anchors(graph, plan.findings());
    page.element("title", "Plan: " + plan.title());
    page.element("h1", plan.title());
    page.element("h2", "Findings");
    plan.findings()
        .forEach(finding -> page.finding(finding, anchors == null ? null : anchors.idFor(finding)));
    if (plan.findings().isEmpty()) {
      page.element("p", "None.");
    }
    if (plan.update() != null) {
      page.element("h2", "Update");
      page.element("p", plan.update().sentence());
    }
    page.settings(plan.settings());
    page.element("h2", "Size");
    page.element("p", plan.size().sentence());
    page.cost(new CostWords(plan.cost()));
    if (graph != null && anchors != null) {
      page.list("Inserted", graph.insertionLines());
      page.list("Not needed", graph.needlessLines());
      page.list("Renamed", graph.renameLines());
      page.element("h2", "Fused stages (an estimate)");
      page.line("<p class=\"legend\">" + StagePicture.legend() + "</p>");
      page.line("<div class=\"picture\">" + StagePicture.svg(graph.stages(), anchors) + "</div>");
    }
    return page.html + "</html>\n";
  }

  private void finding(Finding finding, @Nullable String stepId) {
    line(
        "<p class=\"finding "
            + finding.severity()
            + "\">"
            + Html.element("b", finding.severity().name()));
    line(
        "<a href=\""
            + Html.escape(finding.link())
            + "\" rel=\"noreferrer\">"
            + Html.element("code", finding.rule())
            + "</a>");
    if (stepId != null) {
      line(
          "at <a href=\"#"
              + stepId
              + "\">"
              + Html.element("code", ShortNames.end(requireNonNull(finding.step()), 80))
              + "</a>");
    }
    line(
        "<br>"
            + Html.escape(finding.message())
            + "<br>Fix: "
            + Html.escape(finding.fix())
            + "</p>");
  }

  private void settings(List<JobPlan.Row> rows) {
    element("h2", "Settings");
    line("<table><tr><th>Flag</th><th>From</th></tr>");
    for (JobPlan.Row row : rows) {
      line(
          "<tr><td>"
              + Html.element("code", row.value().shortFlag())
              + "</td><td>"
              + Html.escape(
                  row.value().origin() + (row.reason() == null ? "" : ": " + row.reason())));
      row.overrode()
          .forEach(
              lost -> element("small", "overrides " + lost.shortFlag() + " from " + lost.origin()));
      line("</td></tr>");
    }
    line("</table>");
  }

  private void cost(CostWords cost) {
    element("h2", "Cost");
    element("p", cost.headline());
    line("<table class=\"cost\">");
    String tag = "th";
    for (List<String> row : cost.table()) {
      line("<tr>");
      for (String cell : row) {
        element(tag, cell);
      }
      line("</tr>");
      tag = "td";
    }
    line("</table>");
    cost.remarks().forEach(remark -> element("p", remark));
  }

  private void list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      element("h2", heading);
      line("<ul>");
      items.forEach(item -> element("li", item));
      line("</ul>");
    }
  }

  private void element(String tag, String text) {
    line(Html.element(tag, text));
  }

  private void line(String markup) {
    html.append(markup).append('\n');
  }
}
