package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.model.Text;
import java.util.List;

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
      body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
      h2 { font-size: 1.1rem; margin-top: 2rem; }
      table { border-collapse: collapse; width: 100%; }
      th, td { text-align: left; vertical-align: top; padding: .35rem .75rem .35rem 0; border-bottom: 1px solid #dde2ea; }
      td, li, p { overflow-wrap: anywhere; }
      code, svg { font: 13px ui-monospace, monospace; }
      .finding { border-left: 4px solid #8a94a6; background: #f5f7fa; padding: .5rem .75rem; }
      .ERROR { border-color: #c62828; }
      .WARNING { border-color: #d98200; }
      .picture { overflow-x: auto; }
      rect { fill: #f5f7fa; stroke: #8a94a6; }
      rect.hinted { fill: #fff4e0; stroke: #d98200; }
      path { fill: none; stroke: #8a94a6; stroke-width: 1.5; }
      path.inserted { stroke: #1565c0; stroke-width: 3; }
      text.title { font-weight: bold; }
      text.hint { fill: #8a5200; }
      text.inserted { fill: #1565c0; }
      </style>
      """;

  private final StringBuilder html = new StringBuilder(HEAD);

  private PlanPage() {}

  public static String of(Plan plan) {
    PlanPage page = new PlanPage();
    page.element("title", "Plan: " + plan.title());
    page.element("h1", plan.title());
    page.element("p", plan.size().sentence());
    page.findings(plan.findings());
    GraphPlan graph = plan.graph();
    if (graph != null) {
      page.element("h2", "Fused stages (an estimate)");
      page.html
          .append("<div class=\"picture\">")
          .append(StagePicture.svg(graph.stages()))
          .append("</div>\n");
      page.list("Inserted", graph.insertionLines());
      page.list("Not needed", graph.needlessLines());
      page.list("Renamed", graph.renameLines());
    }
    page.settings(plan.settings());
    return page.html.append("</html>\n").toString();
  }

  private void findings(List<Finding> findings) {
    element("h2", "Findings");
    if (findings.isEmpty()) {
      element("p", "None.");
    }
    for (Finding finding : findings) {
      html.append("<p class=\"finding ").append(finding.severity()).append("\">");
      element("b", finding.severity().name());
      element("code", finding.rule());
      html.append("<br>")
          .append(escape(finding.message()))
          .append("<br>Fix: ")
          .append(escape(finding.fix()))
          .append("</p>\n");
    }
  }

  private void settings(List<Plan.Row> rows) {
    element("h2", "Settings");
    html.append("<table>\n<tr><th>Flag</th><th>From</th><th>Why</th></tr>\n");
    for (Plan.Row row : rows) {
      html.append("<tr><td><code>").append(escape(row.flag())).append("</code></td>");
      element("td", row.origin());
      element("td", row.reason());
      html.append("</tr>\n");
    }
    html.append("</table>\n");
  }

  private void list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      element("h2", heading);
      html.append("<ul>\n");
      items.forEach(item -> element("li", item));
      html.append("</ul>\n");
    }
  }

  private void element(String tag, String text) {
    html.append('<')
        .append(tag)
        .append('>')
        .append(escape(text))
        .append("</")
        .append(tag)
        .append(">\n");
  }

  static String escape(String text) {
    return Text.visible(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
