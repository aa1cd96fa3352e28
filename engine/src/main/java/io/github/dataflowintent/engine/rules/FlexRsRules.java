package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.FlexRsSaving;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Flexible Resource Scheduling cannot be combined with. */
final class FlexRsRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("FlexRS");

  private static final Rule STREAMING = RULES.error("flexrs-streaming", Docs.FLEXRS);
  private static final Rule DEADLINE = RULES.invalid("flexrs-deadline", Docs.FLEXRS);
  private static final Rule AUTOSCALING = RULES.error("flexrs-autoscaling", Docs.FLEXRS);
  private static final Rule ZONE = RULES.error("flexrs-zone", Docs.FLEXRS);
  private static final Rule PRIME = RULES.error("flexrs-prime", Docs.PRIME);
  private static final Rule HINTS = RULES.error("flexrs-hints", Docs.RIGHT_FITTING);
  private static final Rule GPU = RULES.error("flexrs-gpu", Docs.FLEXRS);
  private static final Rule MACHINE = RULES.error("flexrs-machine", Docs.FLEXRS);
  private static final Rule RESERVATION = RULES.error("flexrs-reservation", Docs.FLEXRS);
  private static final Rule NO_FIT = RULES.error("flexrs-no-machine-fits", Docs.ANNOTATIONS);
  private static final Rule UNDOCUMENTED = RULES.warning("flexrs-undocumented", Docs.FLEXRS);
  private static final Rule DELAY = RULES.note("flexrs-delay", Docs.FLEXRS);
  private static final Rule CHOSEN_MACHINE =
      RULES.note("flexrs-machine-chosen", Docs.RIGHT_FITTING);

  private final Setting flexRs;
  private final Reporter out;

  private FlexRsRules(Setting flexRs, Reporter out) {
    this.flexRs = flexRs;
    this.out = out;
  }

  static void check(ResolvedJob job, Reporter out) {
    Setting flexRs = job.flexRs();
    if (flexRs != null) {
      new FlexRsRules(flexRs, out).check(job);
    }
  }

  private void check(ResolvedJob job) {
    AttributeValue<FlexRs> declared = job.intent().get(Attribute.FLEX_RS);
    if (declared != null && declared.value() == FlexRs.OFF) {
      out.report(IntentRules.DEFEATED, flexRs)
          .problem("%s defeats %s, which rules FlexRS out.", flexRs, declared)
          .fix("Remove %s, or change %s.", flexRs, declared);
    }
    if (job.streaming() != null) {
      out.report(STREAMING, flexRs)
          .problem(
              "%s turns FlexRS on, but %s makes this a streaming job. FlexRS is not supported in"
                  + " streaming.",
              flexRs, job.streaming())
          .fix("%s.", turnOff());
      return;
    }
    exclude(
        DEADLINE,
        job.intent().origin(IntentKind.TIME_CRITICAL),
        "FlexRS may delay the start by six hours");
    exclude(
        AUTOSCALING,
        job.get(Keys.AUTOSCALING),
        "A fixed pool, or any autoscalingAlgorithm, is not supported with FlexRS");
    exclude(
        ZONE,
        job.get(Keys.WORKER_ZONE),
        "A zone is not supported with FlexRS, which picks its own");
    exclude(PRIME, job.on(Keys.PRIME), "Prime is not supported with FlexRS");
    exclude(RESERVATION, job.on(Keys.RESERVATION), "Reservations are not supported with FlexRS");
    exclude(
        UNDOCUMENTED,
        job.shuffleOff(),
        "FlexRS turns Dataflow Shuffle on, and Google does not say which wins");
    exclude(UNDOCUMENTED, job.arm(), "Google does not say whether FlexRS supports Arm machines");
    Series series = job.series();
    if (series != null && series.has(Series.Trait.NO_FLEXRS)) {
      exclude(
          MACHINE, job.get(Keys.MACHINE_TYPE), "This machine series is not supported with FlexRS");
    }
    List<Setting> gpus = job.gpus();
    for (Setting gpu : gpus) {
      exclude(GPU, gpu, "GPUs are not supported with FlexRS");
    }
    for (Setting hint : job.hints()) {
      exclude(
          HINTS,
          hint.key().equals(Keys.ACCELERATOR) && !ResolvedJob.accelerator(hint).isTpu()
              ? null
              : hint,
          "Resource hints are not supported with FlexRS, which needs a machine type instead");
    }
    checkMinResources(job);
    if (flexRs.derived()) {
      out.report(DELAY, flexRs)
          .problem(
              "%s turns FlexRS on, which saves %s. The job may wait up to 6 hours to start, and"
                  + " needs quota for preemptible VMs.",
              flexRs, FlexRsSaving.words(job))
          .fix("Nothing, unless the job has a deadline. Then %s.", alternative());
    }
  }

  private void checkMinResources(ResolvedJob job) {
    Origin resources = job.intent().origin(IntentKind.MIN_RESOURCES);
    Setting machine = job.get(Keys.MACHINE_TYPE);
    if (resources == null || DeclaredHints.size(job.intent()).isEmpty()) {
      return;
    }
    if (machine == null && Machine.smallestFor(job.intent()) == null) {
      out.report(NO_FIT, resources)
          .problem(
              "No N2 standard or highmem machine fits %s. %s turns FlexRS on, which takes a machine"
                  + " type instead of hints.",
              resources, flexRs)
          .fix("Ask for less, or %s.", alternative());
    } else if (machine != null && machine.derived()) {
      out.report(CHOSEN_MACHINE, resources)
          .problem(
              "%s becomes the machine type %s, because FlexRS takes no resource hints.",
              resources, machine.value())
          .fix("Nothing, unless Dataflow should choose the machine. Then %s.", alternative());
    }
  }

  private void exclude(Rule rule, @Nullable HasOrigin other, String why) {
    if (other != null) {
      out.report(rule, other)
          .problem("%s conflicts with %s, which turns FlexRS on. %s.", other, flexRs, why)
          .fix("%s, or remove %s.", turnOff(), other);
    }
  }

  /** Returns {@link #turnOff} for the middle of a sentence. */
  private String alternative() {
    return Text.lower(turnOff().substring(0, 1)) + turnOff().substring(1);
  }

  private String turnOff() {
    return flexRs.derived()
        ? "Write "
            + flexRs
                .origin()
                .wording("@CostOptimized(flexRs = FlexRs.OFF)", ".costOptimized(FlexRs.OFF)", "")
        : "Remove " + flexRs;
  }
}
