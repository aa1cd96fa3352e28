package io.github.dataflowintent.engine.deploy;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.plan.CostJson;
import io.github.dataflowintent.engine.plan.CostWords;
import io.github.dataflowintent.engine.plan.FindingsJson;
import io.github.dataflowintent.engine.read.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is found about all the jobs of one deployment, as text and as JSON. */
public record Outcomes(List<Outcome> jobs) {
  public boolean hasErrors() {
    return jobs.stream().anyMatch(Outcome::hasErrors)
        || aboutFiles().stream().anyMatch(Finding::isError);
  }

  private List<Finding> aboutFiles() {
    return jobs.stream().flatMap(job -> job.aboutFiles().stream()).distinct().toList();
  }

  private List<String> policies() {
    return jobs.stream().flatMap(job -> job.policies().stream()).distinct().toList();
  }

  /** Each line about a job starts with its name, so that it stands by itself in a log. */
  public String text() {
    if (jobs.isEmpty()) {
      return "The plan has no Dataflow job.\n";
    }
    StringBuilder text = new StringBuilder();
    aboutFiles().forEach(finding -> text.append(finding.line()).append('\n'));
    for (Outcome job : jobs) {
      String name = Text.visible(Text.excerpt(job.name())) + ": ";
      job.findings().forEach(finding -> text.append(name).append(finding.line()).append('\n'));
      text.append(name)
          .append(job.findings().isEmpty() ? "No findings. " : "")
          .append(job.cost().bill().isKnown() ? "" : "Cost: ")
          .append(Text.visible(new CostWords(job.cost()).headline()))
          .append('\n');
    }
    long failed = jobs.stream().filter(Outcome::hasErrors).count();
    return text
        + Text.count(jobs.size(), "job")
        + ", "
        + (failed == 0 ? "none" : failed)
        + " with errors. "
        + (policies().isEmpty()
            ? "No team policy applies."
            : "The team's policy is " + Text.visible(Text.series(policies())) + ".")
        + "\n";
  }

  public String json() {
    JsonArray findings = new JsonArray();
    JsonArray summaries = new JsonArray();
    aboutFiles().forEach(finding -> findings.add(json(finding, null)));
    for (Outcome job : jobs) {
      job.findings().forEach(finding -> findings.add(json(finding, job.name())));
      JsonObject summary = new JsonObject();
      summary.addProperty("name", job.name());
      summary.addProperty("hasErrors", job.hasErrors());
      summary.add("cost", CostJson.of(job.cost()));
      summary.add("policies", Json.tree(job.policies()));
      summaries.add(summary);
    }
    JsonObject root = new JsonObject();
    root.addProperty("hasErrors", hasErrors());
    root.add("findings", findings);
    root.add("jobs", summaries);
    return Json.document(root);
  }

  private static JsonObject json(Finding finding, @Nullable String job) {
    JsonObject json = FindingsJson.of(finding);
    json.addProperty("job", job);
    return json;
  }
}
