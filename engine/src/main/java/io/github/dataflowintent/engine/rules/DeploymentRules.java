package io.github.dataflowintent.engine.rules;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.input.Launcher;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the tool that launches a job makes of it. */
public final class DeploymentRules {
  static final RuleSet RULES = new RuleSet("Deployments");

  private static final Rule REFUSED = RULES.error("launch-refused", Docs.CHECKER);
  private static final Rule PARAMETER = RULES.error("parameter-unknown", Docs.CHECKER);
  public static final Rule FLEX_RS_WAIT = RULES.error("terraform-flexrs", Docs.EXPORT);
  private static final Rule CANCELS = RULES.warning("terraform-cancels-stream", Docs.EXPORT);
  private static final Rule DOUBTFUL = RULES.warning("launch-doubtful", Docs.CHECKER);
  private static final Rule UNREAD = RULES.note("value-not-known", Docs.CHECKER);

  private static final Origin LAUNCH = Origin.of(Channel.CODE, "the launch");

  private DeploymentRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Launcher launcher = job.inputs().launcher();
    for (Launcher.Slip slip : launcher.slips()) {
      out.report(slip.refused() ? REFUSED : DOUBTFUL, LAUNCH)
          .problem("%s", slip.problem())
          .fix("%s", slip.fix());
    }
    if (!launcher.unread().isEmpty()) {
      out.report(UNREAD, LAUNCH)
          .problem(
              "Not every value is known, and nothing that rests on one of these is checked: %s.",
              String.join("; ", launcher.unread()))
          .fix("Nothing, unless they must be. Then give their values outright.");
    }
    checkParameters(job, out);
    if (launcher.format() == LaunchFormat.TERRAFORM_FLEX) {
      checkFlexRsWait(job, out);
    }
    Origin cancels = launcher.cancels();
    if (cancels != null && job.streaming() != null) {
      out.report(CANCELS, cancels)
          .problem(
              "%s makes Terraform cancel this stream when it replaces or destroys it, which drops"
                  + " the data in flight.",
              cancels)
          .fix("Apply on_delete = \"drain\" by itself, before any change that replaces the job.");
    }
  }

  /**
   * Only the metadata that the processor writes is known to list nothing but the class's own
   * options.
   */
  private static void checkParameters(ResolvedJob job, Reporter out) {
    Launcher launcher = job.inputs().launcher();
    boolean template = launcher.format() != null;
    boolean ourMetadata =
        template && !launcher.isClassic() && job.intent().has(IntentKind.FLEX_TEMPLATE);
    if (launcher.parameters().isEmpty()
        || !(ourMetadata || job.intent().has(IntentKind.USES_OPTIONS))) {
      return;
    }
    Map<String, UserOption> known = job.inputs().userOptions().byName();
    Set<Origin> reported =
        out.violations().stream().map(found -> found.at().origin().masked()).collect(toSet());
    job.userValues()
        .forEach(
            (name, value) -> {
              UserOption option = known.get(name);
              boolean listed =
                  option != null
                      ? option.own() || !template
                      : Keys.BASELINE_FLAGS.contains(Key.of(name)) && !template;
              if (launcher.parameters().contains(name)
                  && !listed
                  && !reported.contains(value.origin().masked())) {
                out.report(PARAMETER.warningIf(!ourMetadata), value)
                    .problem(
                        "%s is not one of the options that %s declares. %s.",
                        value,
                        job.inputs().name(),
                        template
                            ? "Dataflow refuses a parameter that the template does not list"
                            : "The launch fails unless a jar registers it with Beam")
                    .fix(
                        () -> {
                          String nearest =
                              option == null ? Text.nearest(name, known.keySet()) : null;
                          return nearest != null
                              ? "Rename it to " + nearest + "."
                              : template
                                  ? "Remove it, or if it is one of Beam's give it as an additional"
                                      + " pipeline option."
                                  : "Check the name.";
                        });
              }
            });
  }

  /** Refuses a job that Terraform's Flex resource would lose track of, unless that is waived. */
  public static void requireFitForTerraform(ResolvedJob job) {
    Reporter out = new Reporter();
    checkFlexRsWait(job, out);
    if (!job.waives(FLEX_RS_WAIT.id())) {
      new Verdict(job, out.violations(), List.of()).requireValid();
    }
  }

  private static void checkFlexRsWait(ResolvedJob job, Reporter out) {
    Setting flexRs = job.flexRs();
    if (flexRs != null) {
      out.report(FLEX_RS_WAIT, flexRs)
          .problem(
              "%s turns FlexRS on, which can queue the job for 6 hours. Terraform records a Flex"
                  + " Template's job only once it runs, so an apply that times out loses it, and"
                  + " the next one launches it again.",
              flexRs)
          .fix("Launch it with gcloud or a request instead, or turn FlexRS off.");
    }
  }
}
