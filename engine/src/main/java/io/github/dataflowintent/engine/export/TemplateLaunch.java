package io.github.dataflowintent.engine.export;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What every way of launching a Flex Template needs.
 *
 * @param launcherMachineType empty for Dataflow's default
 * @param parameters the values of the user's own options
 * @param otherOptions those of options that are neither the user's nor in the catalogue, such as a
 *     connector's
 */
public record TemplateLaunch(
    String jobName,
    String templateFile,
    String launcherMachineType,
    ResolvedJob job,
    Map<String, String> parameters,
    Map<String, String> otherOptions) {

  public static TemplateLaunch of(
      ResolvedJob job, String templateFile, Map<String, String> userTexts) {
    if (!templateFile.strip().matches("gs://[^/\\s]+/.+")) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          "\"" + Text.excerpt(templateFile) + "\" is not a file on Cloud Storage.",
          "Give the template's path as gs://<bucket>/<file>.json.");
    }
    for (Key key : List.of(Keys.TEMPLATE_LOCATION, Keys.EXPLAIN)) {
      Setting setting = job.on(key);
      if (setting != null) {
        throw BuildRules.NOT_EXPORTABLE.failure(
            setting + " would keep the launcher from getting the job that it waits for.",
            "Remove " + setting + ".");
      }
    }
    Setting save = job.get(Keys.SAVE_BASELINE);
    if (save != null) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          save + " would be written by the launcher, before Dataflow has taken the job.",
          "Remove it, and save the baseline with --explain once the launch has succeeded.");
    }
    Map<String, String> parameters = new TreeMap<>();
    Map<String, String> otherOptions = new TreeMap<>();
    userTexts.forEach(
        (name, text) -> {
          UserOption option = job.inputs().userOptions().byName().get(name);
          (option == null || option.own() ? parameters : otherOptions).put(name, text);
        });
    return new TemplateLaunch(
        jobName(job),
        templateFile.strip(),
        job.intent().valueOr(Attribute.LAUNCHER_MACHINE_TYPE, "").strip(),
        job,
        parameters,
        otherOptions);
  }

  boolean updates() {
    return job.on(Keys.UPDATE) != null;
  }

  private static String jobName(ResolvedJob job) {
    Setting name = job.get(Keys.JOB_NAME);
    String fromClass =
        requireNonNullElse(job.inputs().name(), "").replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-");
    if (name == null && !fromClass.matches("[A-Za-z][-A-Za-z0-9]*")) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          "A Flex Template launch needs a job name.", "Add .jobName(\"my-job\").");
    }
    return Text.lower(name == null ? fromClass : name.raw());
  }

  /** The parameters may be secrets. */
  @Override
  public String toString() {
    return "the launch of " + jobName;
  }
}
