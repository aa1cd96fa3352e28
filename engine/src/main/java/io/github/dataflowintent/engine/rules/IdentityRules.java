package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Projects, job names, service accounts, keys and labels. */
final class IdentityRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Names, accounts and keys");

  private static final Rule PROJECT = RULES.refusedValue("project-id", Docs.BEAM_RUNNER);
  private static final Rule JOB_NAME = RULES.refusedValue("job-name", Docs.BEAM_RUNNER);
  private static final Rule SERVICE_ACCOUNT = RULES.badValue("service-account", Docs.SECURITY);
  private static final Rule LABEL = RULES.badValue("label", Docs.LABELS);
  private static final Rule KEY_FORMAT = RULES.badValue("kms-key-format", Docs.ENCRYPTION);
  private static final Rule KEY_LOCATION = RULES.error("kms-key-location", Docs.ENCRYPTION);
  private static final Rule KEY_BUCKET = RULES.error("kms-key-temp-location", Docs.ENCRYPTION);
  private static final Rule PROJECT_MISSING = RULES.warning("project-missing", Docs.BEAM_RUNNER);

  private static final int LONGEST_JOB_NAME = 1024;
  private static final int LONGEST_LABEL = 63;
  private static final int MOST_LABELS = 64;

  private IdentityRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting project = job.get(Keys.PROJECT);
    Setting runner = job.directLaunch();
    if (project != null && !project.value().matches("[a-z][-a-z0-9:.]+[a-z0-9]")) {
      out.report(PROJECT.warningIf(!job.inputs().launchesFromJava()), project)
          .problem(
              "%s is not a project ID. Beam refuses a project's number or display name.", project)
          .fix("Give the ID, in lower case, such as my-project-123.");
    } else if (project == null && runner != null) {
      out.report(PROJECT_MISSING, runner)
          .problem(
              "%s has no project. Beam will take whichever one gcloud is configured with, and fail"
                  + " if there is none.",
              runner)
          .fix("Add --project=<project ID>.");
    }
    Setting name = job.get(Keys.JOB_NAME);
    // Published launches of classic templates have names that Beam would refuse.
    if (name != null
        && !job.inputs().launcher().isClassic()
        && (name.value().length() > LONGEST_JOB_NAME
            || !Text.lower(name.value()).matches("[a-z]([-a-z0-9]*[a-z0-9])?"))) {
      String plain =
          cut(
                  Text.lower(name.value())
                      .replaceAll("[^a-z0-9]+", "-")
                      .replaceFirst("^[^a-z]+", ""),
                  LONGEST_LABEL)
              .replaceFirst("-$", "");
      // Beam checks the characters, and leaves the length to the service.
      boolean tooLong = name.value().length() > LONGEST_JOB_NAME;
      out.report(tooLong ? JOB_NAME.waivable(Rule.Waivable.ALWAYS) : JOB_NAME, name)
          .problem(
              "Beam refuses %s. A job's name starts with a letter, has at most %d letters, digits"
                  + " and hyphens, and does not end in a hyphen.",
              name, LONGEST_JOB_NAME)
          .fix("Write %s.", name.rewrite(plain.isEmpty() ? "my-job" : plain));
    }
    Setting account = job.get(Keys.SERVICE_ACCOUNT);
    if (account != null
        && !account.value().matches("[\\w.+-]{1,200}@[\\w-]{1,200}\\.[\\w.-]{1,200}")) {
      out.report(SERVICE_ACCOUNT, account)
          .problem("%s is not an email address.", account)
          .fix("Write %s.", account.rewrite("<name>@<project>.iam.gserviceaccount.com"));
    }
    Setting key = job.get(Keys.KMS_KEY);
    if (key != null) {
      checkKey(job, key, out);
    }
    if (key != null
        && runner != null
        && job.get(Keys.TEMP_LOCATION) == null
        && job.get(Keys.GCP_TEMP_LOCATION) == null) {
      out.report(KEY_BUCKET, key)
          .problem(
              "Beam refuses %s without a temporary location, because it makes no default bucket for"
                  + " an encrypted job.",
              key)
          .fix("Add --tempLocation=gs://<bucket>/temp.");
    }
    checkLabels(job.settings().entries(Key.LABELS), out);
  }

  private static void checkKey(ResolvedJob job, Setting key, Reporter out) {
    Matcher path =
        Pattern.compile("projects/[^/]+/locations/([^/]+)/keyRings/[^/]+/cryptoKeys/[^/]+")
            .matcher(key.value());
    Setting region = LocationRules.region(job);
    if (!path.matches()) {
      out.report(KEY_FORMAT, key)
          .problem("%s is not a key's resource name.", key)
          .fix(
              "Write %s.",
              key.rewrite(
                  "projects/<project>/locations/<region>/keyRings/<ring>/cryptoKeys/<key>"));
    } else if (region != null ? !region.is(path.group(1)) : !path.group(1).matches(".*-.*[0-9]")) {
      out.report(KEY_LOCATION, key)
          .problem(
              "%s is in %s. Only a regional key in the job's own region is supported.",
              key, Text.excerpt(path.group(1)))
          .fix("Use a key in %s.", region == null ? "the job's region" : region.value());
    }
  }

  private static void checkLabels(List<Setting> labels, Reporter out) {
    if (labels.size() > MOST_LABELS) {
      out.report(LABEL, labels.get(MOST_LABELS))
          .problem("There are %d labels, and a job can have %d.", labels.size(), MOST_LABELS)
          .fix("Remove some.");
    }
    for (Setting label : labels) {
      String name = label.key().entry();
      if (!Names.isLabelKey(name)
          || !label.value().matches("[" + Names.LABEL_CHARACTERS + "]{0,63}")) {
        String validName = validLabel(name).replaceFirst("^[^\\p{Ll}\\p{Lo}]+", "");
        out.report(LABEL, label)
            .problem(
                "%s is not a valid label. Key and value have at most %d lower-case letters, digits,"
                    + " hyphens and underscores, and the key starts with a letter.",
                label, LONGEST_LABEL)
            .fix(
                "Use the key \"%s\" and the value \"%s\".",
                validName.isEmpty() ? "name" : validName, validLabel(label.value()));
      }
    }
  }

  private static String validLabel(String text) {
    return cut(Text.lower(text), LONGEST_LABEL)
        .replaceAll("[^" + Names.LABEL_CHARACTERS + "]", "_");
  }

  private static String cut(String text, int longest) {
    return text.substring(0, Math.min(longest, text.length()));
  }
}
