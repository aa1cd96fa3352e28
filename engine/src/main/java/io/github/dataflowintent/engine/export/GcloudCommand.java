package io.github.dataflowintent.engine.export;

import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes {@code gcloud dataflow flex-template run}, one flag on each line. */
public final class GcloudCommand {
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");

  private final StringBuilder command = new StringBuilder("gcloud dataflow flex-template run ");

  private GcloudCommand() {}

  public static String of(TemplateLaunch launch) {
    GcloudCommand out = new GcloudCommand();
    Unwritten settings = new Unwritten(launch);
    out.command.append(launch.jobName());
    out.flag("template-file-gcs-location", Optional.of(launch.templateFile()));
    out.flag("project", settings.take(Keys.PROJECT));
    out.flag("region", settings.take(Keys.REGION));
    out.flag("launcher-machine-type", Optional.of(launch.launcherMachineType()));
    out.flag("num-workers", settings.take(Keys.NUM_WORKERS));
    out.flag("max-workers", settings.take(Keys.MAX_WORKERS));
    out.flag("worker-machine-type", settings.take(Keys.MACHINE_TYPE));
    out.flag("worker-zone", settings.takeZone());
    out.flag("worker-region", settings.take(Keys.WORKER_REGION));
    out.flag("flexrs-goal", settings.takeFlexRsGoal());
    out.flag("network", settings.take(Keys.NETWORK));
    out.flag("subnetwork", settings.take(Keys.SUBNETWORK));
    out.flag("service-account-email", settings.take(Keys.SERVICE_ACCOUNT));
    out.flag("dataflow-kms-key", settings.take(Keys.KMS_KEY));
    out.flag("temp-location", settings.take(Keys.TEMP_LOCATION));
    out.flag("staging-location", settings.take(Keys.STAGING_LOCATION));
    out.toggle("enable-streaming-engine", settings.take(Keys.STREAMING_ENGINE, "true"));
    out.toggle("disable-public-ips", settings.take(Keys.PUBLIC_IPS, "false"));
    if (settings.take(Keys.UPDATE, "true")) {
      out.toggle("update", true);
      out.renames(settings.takeRenames());
    }
    out.list("additional-experiments", settings.takeExperiments());
    out.list("additional-user-labels", pairs(settings.takeLabels()));
    for (String option : settings.takePipelineOptions()) {
      out.list("additional-pipeline-options", List.of(option));
    }
    out.list("parameters", pairs(launch.parameters()));
    return out.command.append('\n').toString();
  }

  private void renames(Map<String, String> renames) {
    for (String step : renames.keySet()) {
      if (step.contains("=")) {
        throw BuildRules.NOT_EXPORTABLE.failure(
            "gcloud cannot rename the step \"" + step + "\", whose name holds an equals sign.",
            "Launch with the request body instead.");
      }
    }
    list("transform-name-mappings", pairs(renames));
  }

  private static List<String> pairs(Map<String, String> map) {
    return map.entrySet().stream().map(pair -> pair.getKey() + "=" + pair.getValue()).toList();
  }

  /** gcloud splits a list at commas, unless it starts with another delimiter between carets. */
  private void list(String name, List<String> items) {
    String text = String.join("", items);
    String delimiter = ",";
    for (int i = 0; text.contains(delimiter) || (i == 0 && text.startsWith("^")); i++) {
      delimiter = i == 0 ? "~" : "<" + i + ">";
    }
    String prefix = delimiter.equals(",") ? "" : "^" + delimiter + "^";
    flag(name, Optional.of(prefix + String.join(delimiter, items)));
  }

  private void flag(String name, Optional<String> value) {
    if (value.isPresent() && !value.get().isEmpty()) {
      command.append(" \\\n  --").append(name).append('=').append(quoted(name, value.get()));
    }
  }

  private void toggle(String name, boolean on) {
    command.append(on ? " \\\n  --" + name : "");
  }

  private static String quoted(String name, String value) {
    if (value.indexOf('\0') >= 0) {
      throw BuildRules.NOT_EXPORTABLE.failure(
          "A value for --" + name + " holds a NUL character, which no command line can.",
          "Remove it, or launch with the request body instead.");
    }
    return NEEDS_NO_QUOTES.matcher(value).matches()
        ? value
        : "'" + value.replace("'", "'\\''") + "'";
  }
}
