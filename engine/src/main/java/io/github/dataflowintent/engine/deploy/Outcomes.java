package io.github.dataflowintent.engine.deploy;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.plan.CostJson;
import io.github.dataflowintent.engine.plan.CostPlan;
import io.github.dataflowintent.engine.plan.CostWords;
import io.github.dataflowintent.engine.plan.FindingsJson;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.rules.Engine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is found about all the jobs of one deployment, as text and as JSON.
 *
 * @param aboutFiles the faults in the team's files, which are no one job's
 */
public record Outcomes(List<Finding> aboutFiles, List<Outcome> jobs) {
  public static Outcomes of(List<Deployment> deployments, JobInputs declared) {
    List<Finding> aboutFiles =
        declared.teamFiles().isEmpty()
            ? List.of()
            : Engine.judge(declared, Moment.SCRIPT).violations().stream()
                .filter(found -> TeamFiles.isAboutAFile(found.rule()))
                .map(Violation::finding)
                .toList();
    return new Outcomes(
        aboutFiles, deployments.stream().map(job -> Judgement.of(job, declared)).toList());
  }

  public boolean hasErrors() {
    return jobs.stream().anyMatch(Outcome::hasErrors)
        || aboutFiles.stream().anyMatch(Finding::isError);
  }

  private List<String> policies() {
    return jobs.stream().flatMap(job -> job.policies().stream()).distinct().toList();
  }

  /** Each line about a job starts with its name, so that it stands by itself in a log. */
  public String text() {

    StringBuilder text = new StringBuilder();
    aboutFiles.forEach(finding -> text.append(finding.line()).append('\n'));
    if (jobs.isEmpty()) {
      return text + "The plan has no Dataflow job.\n";
    }
    for (Outcome job : jobs) {
      String name = Text.visible(Text.excerpt(job.name())) + ": ";
      job.findings().forEach(finding -> text.append(name).append(finding.line()).append('\n'));
      text.append(name)
          .append(job.findings().isEmpty() ? "No findings. " : "")
          .append(Text.visible(words(job.cost())))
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

  private static String words(CostPlan cost) {
    Bill bill = cost.bill();
    String headline = new CostWords(cost).headline();
    return !bill.isKnown()
        ? "Cost: " + headline
        : bill.isCeiling() ? headline : headline + " " + CostWords.estimate(bill);
  }

  public String json() {
    JsonArray findings = new JsonArray();
    JsonArray summaries = new JsonArray();
    aboutFiles.forEach(finding -> findings.add(json(finding, null)));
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
