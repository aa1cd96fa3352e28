package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.RefusedException;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Detail;
import io.github.dataflowintent.engine.graph.Fault;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.StepNames;
import io.github.dataflowintent.engine.graph.Windowing;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What Beam or its Dataflow runner would refuse at {@code run()}, mostly without naming the step.
 */
public final class StartRules {
  static final RuleSet RULES = new RuleSet("Starting");

  private static final Rule NOT_SERIALIZABLE = RULES.error("step-not-serializable", Docs.STARTING);
  private static final Rule NO_CODER = RULES.invalid("step-no-coder", Docs.STARTING);
  private static final Rule GROUPING_CODER = RULES.invalid("grouping-coder", Docs.STARTING);
  private static final Rule SHARED_NAME = RULES.invalid("step-name-shared", Docs.BEAM_PIPELINE);
  private static final Rule OPEN_HANDLER = RULES.invalid("error-handler-open", Docs.BEAM_PIPELINE);
  private static final Rule NEEDS_V2 = RULES.badValue("step-needs-runner-v2", Docs.BEAM_RUNNER);
  private static final Rule NO_PARTS = RULES.badValue("step-empty", Docs.BEAM_TRANSLATOR);
  private static final Rule UNTRANSLATABLE = RULES.badValue("step-untranslatable", Docs.STARTING);
  private static final Rule NOT_JSON = RULES.invalid("option-not-serializable", Docs.STARTING);
  private static final Rule MISSING_FILE = RULES.badValue("staged-file-missing", Docs.BEAM_RUNNER);
  private static final Rule NESTED_JAR = RULES.badValue("nested-jar", Docs.STARTING);

  private StartRules() {}

  /**
   * Returns the refusal of a graph that Beam does not show, because a step's output has no coder.
   */
  public static RefusedException noCoder(String step, Exception thrown) {
    RefusedException refusal =
        new RefusedException(
            List.of(
                NO_CODER
                    .finding(
                        "Beam cannot infer a coder for an output of "
                            + StepNames.quoted(step)
                            + ".",
                        "Call setCoder(...) on that output, or give its class a schema or a"
                            + " @DefaultCoder. If it has a TupleTag, write that with braces: new"
                            + " TupleTag<Order>() {}.")
                    .about(step)));
    refusal.initCause(thrown);
    return refusal;
  }

  /** Returns the refusal of options that no runner could send to its workers. */
  public static RefusedException notJson(String option) {
    return NOT_JSON.failure(
        "The value of the option "
            + option
            + " cannot be written as JSON and read back, as every runner does.",
        "Put @JsonIgnore on its getter, or give its class a constructor and properties that Jackson"
            + " can use.");
  }

  static void check(ResolvedJob job, Reporter out) {
    Graph graph = job.graph();
    // The parts of a transform can all hold the same function.
    Set<List<?>> reported = new HashSet<>();
    for (Fault fault : graph.faults()) {
      Step leaf = fault.step() == null ? null : graph.named(fault.step());
      if (leaf == null) {
        checkWithoutAStep(job, fault, out);
      } else if (reported.add(
              List.of(fault.kind(), fault.kind() == Fault.Kind.NESTED_JAR ? "" : leaf.visible()))
          && !isRepeat(fault, graph)) {
        checkStep(job, fault, leaf, out);
      }
    }
    graph.having(Detail.State.class).keySet().forEach(leaf -> checkWindowsOfState(job, leaf, out));
  }

  /** The trial of the translation stumbles again over what was only a warning, or waived. */
  private static boolean isRepeat(Fault fault, Graph graph) {
    return fault.kind() == Fault.Kind.UNTRANSLATABLE
        && graph.faults().stream()
            .anyMatch(
                other ->
                    other.kind() == Fault.Kind.FUNCTION || other.kind() == Fault.Kind.MAIN_TAG);
  }

  private static void checkStep(ResolvedJob job, Fault fault, Step leaf, Reporter out) {
    Step step = leaf.visible();
    boolean runnerV1 = job.runnerV2On() == null;
    switch (fault.kind()) {
      case FUNCTION ->
          out.report(NOT_SERIALIZABLE, step)
              .problem("%s cannot be serialized, because %s.", step, fault.cause())
              .fix(
                  "Keep such an object in a transient field and make it in @Setup. Write inner"
                      + " classes and lambdas where they are static.");
      case MAIN_TAG, OTHER_TAG -> {
        if (runnerV1 || fault.kind() == Fault.Kind.MAIN_TAG) {
          out.report(NOT_SERIALIZABLE.onDataflowOnly(), step)
              .problem("An output tag of %s cannot be serialized, because %s.", step, fault.cause())
              .fix("Make the TupleTag a static field.");
        }
      }
      case NO_PARTS -> {
        if (runnerV1) {
          out.report(NO_PARTS, step)
              .problem(
                  "%s applies no transform, so Beam takes it for a primitive that it cannot"
                      + " translate.",
                  step)
              .fix("Do not apply it when it has nothing to do.");
        }
      }
      case SHARED_NAME -> {
        Setting strict = job.is(Key.of("stableUniqueNames"), "ERROR");
        if (strict != null) {
          out.report(SHARED_NAME, step)
              .problem("Several steps are named %s, which Beam refuses with %s.", leaf, strict)
              .fix("Give each its own name, as in apply(\"Parse orders\", ...).");
        }
      }
      case GROUPING_CODER ->
          out.report(GROUPING_CODER, step)
              .problem(
                  "The output of %s has been given a coder that does not follow from its input's."
                      + " Beam refuses that.",
                  step)
              .fix("Move setCoder(...) to the input.");
      case SORTED_INPUT -> {
        if (runnerV1 && job.streaming() != null) {
          reportNeedsV2(job, step, "has @RequiresTimeSortedInput in a stream", out);
        }
      }
      case FINALIZER -> {
        if (runnerV1 && job.streaming() == null) {
          reportNeedsV2(job, step, "has state and a BundleFinalizer in a batch job", out);
        }
      }
      case NESTED_JAR -> checkNested(job, step, out);
      case UNTRANSLATABLE ->
          out.report(UNTRANSLATABLE, step)
              .problem("Beam cannot translate %s for Dataflow: %s.", step, fault.cause())
              .fix(
                  "%s. A launch shows Beam's whole message, which may quote secrets.",
                  leaf.detail() instanceof Connector.JdbcPartitions
                      ? "Give withRowMapper a named class, since the connector fails on a lambda or"
                          + " an anonymous one"
                      : "Correct that in the step's function, coder, windows or display data");
      case OPEN_ERROR_HANDLER ->
          reportOpenHandler(out.report(OPEN_HANDLER, step), "The error handler of " + step);
      case MISSING_FILE -> checkWithoutAStep(job, fault, out);
    }
  }

  private static void checkWithoutAStep(ResolvedJob job, Fault fault, Reporter out) {
    Origin code = Origin.of(Channel.CODE, "the pipeline");
    if (fault.kind() == Fault.Kind.OPEN_ERROR_HANDLER) {
      reportOpenHandler(out.report(OPEN_HANDLER, code), "An error handler");
    } else if (job.onDataflow() != null) {
      out.report(MISSING_FILE, code)
          .problem(
              "The file that is %s of --%s does not exist.", fault.cause(), Keys.FILES_TO_STAGE)
          .fix("Correct the path, or build the file first.");
    }
  }

  private static void reportOpenHandler(Reporter.Draft draft, String handler) {
    draft
        .problem("%s is not closed, so Beam refuses to run.", handler)
        .fix("Call close() on it, after the last step that uses it is applied.");
  }

  /** Runner v1 makes a batch job's batches with a grouping, and so without state. */
  private static void checkWindowsOfState(ResolvedJob job, Step leaf, Reporter out) {
    Windowing windows = leaf.inputs().get(0).windowing();
    if (windows != null
        && windows.merges()
        && job.runnerV2On() == null
        && !(job.streaming() == null && leaf.isInShuffle())) {
      reportNeedsV2(
          job, leaf.visible(), "has state or timers in windows that merge, such as sessions", out);
    }
  }

  private static void reportNeedsV2(ResolvedJob job, Step step, String what, Reporter out) {
    out.report(NEEDS_V2, step)
        .problem("%s %s, which Beam refuses without Runner v2.", step, what)
        .fix("%s, or do without that.", RunnerRules.turnRunnerV2On(job));
  }

  /** A container of the user's may have the classes, and a detector of their own may find them. */
  private static void checkNested(ResolvedJob job, Step step, Reporter out) {
    if (job.onDataflow() != null
        && !job.settings().has(Keys.FILES_TO_STAGE)
        && job.containerImage() == null
        && !job.settings().has(Key.of("pipelineResourcesDetectorFactoryClass"))) {
      out.report(NESTED_JAR, step)
          .problem(
              "The code of %s is nested in another jar, as Spring Boot packs it. Beam stages only"
                  + " the outer jar, from which workers cannot load it.",
              step)
          .fix(
              "Launch from the extracted jar or from a shaded one, or list plain jars in --%s.",
              Keys.FILES_TO_STAGE);
    }
  }
}
