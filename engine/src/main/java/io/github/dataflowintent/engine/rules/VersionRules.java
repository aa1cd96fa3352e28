package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.BeamModule;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.input.Sdk;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Versions of Beam and of Java that do not go together. */
public final class VersionRules {
  public static final RuleSet RULES = new RuleSet("Versions");

  private static final Rule TOO_OLD = RULES.error("beam-version", Docs.SETUP);
  private static final Rule RUNNER = RULES.badValue("beam-runner-version", Docs.SETUP);
  private static final Rule MODULE = RULES.warning("beam-module-version", Docs.SETUP);
  private static final Rule IMAGE = RULES.warning("container-image-version", Docs.CONTAINERS);
  private static final Rule DEPRECATED = RULES.note("beam-deprecated", Docs.SDK_SUPPORT);

  private static final int OLDEST_BEAM = 66;

  /** As of the end of 2026. */
  private static final int NEWEST_DEPRECATED_BEAM = 70;

  private static final Pattern APACHES_IMAGE =
      Pattern.compile(
          "(?:(?:index\\.)?docker\\.io/)?apache/beam_java([0-9]{1,2})_sdk(?::([^@]*))?(?:@.*)?");
  private static final Origin CLASS_PATH = Origin.of(Channel.CODE, "the class path");
  private static final String ALIGN =
      "Give every org.apache.beam dependency one version, as beam-sdks-java-bom does";

  private VersionRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Integer core = job.inputs().sdk().minor();
    if (core != null) {
      checkClassPath(job, core, out);
    }
    Setting image = job.containerImage();
    if (image != null) {
      checkImage(image, job.inputs().sdk(), out);
    }
  }

  private static void checkClassPath(ResolvedJob job, int core, Reporter out) {
    Map<BeamModule, Integer> modules = new TreeMap<>(job.inputs().sdk().modules());
    int runner = modules.getOrDefault(BeamModule.DATAFLOW_RUNNER, core);
    List<String> others =
        modules.entrySet().stream()
            .filter(
                module ->
                    module.getValue() != core
                        && matters(module.getKey(), module.getValue() > core, job.graph()))
            .map(module -> module.getKey().artifact() + " is 2." + module.getValue())
            .toList();
    if (core < OLDEST_BEAM) {
      out.report(TOO_OLD, CLASS_PATH)
          .problem(
              "Beam 2.%d is on the class path, and dataflow-intent needs 2.%d.0 or later.",
              core, OLDEST_BEAM)
          .fix("Upgrade every org.apache.beam dependency.");
    } else if (runner != core) {
      out.report(RUNNER, CLASS_PATH)
          .problem(
              "Beam's core is 2.%d, but its Dataflow runner is 2.%d. Such a pair can fail with a"
                  + " NoSuchMethodError or the like.",
              core, runner)
          .fix("%s.", ALIGN);
    } else if (!others.isEmpty()) {
      out.report(MODULE, CLASS_PATH)
          .problem(
              "Beam's core is 2.%d, but %s. That can fail with a NoSuchMethodError, at the launch"
                  + " or on a worker.",
              core, Text.list(others))
          .fix("%s.", ALIGN);
    }
    if (core >= OLDEST_BEAM
        && core <= NEWEST_DEPRECATED_BEAM
        && runner == core
        && job.onDataflow() != null) {
      out.report(DEPRECATED, CLASS_PATH)
          .problem(
              "Google has deprecated Beam 2.%d on Dataflow. It still runs, until it is"
                  + " decommissioned.",
              core)
          .fix("Upgrade when you can.");
    }
  }

  /**
   * A newer connector can throw as soon as it is applied. An older one that no step uses is
   * harmless.
   */
  private static boolean matters(BeamModule module, boolean newer, Graph graph) {
    String transforms = module.transforms();
    return newer
        || transforms == null
        || graph.steps().stream()
            .anyMatch(
                step -> step.has(Step.Trait.CONNECTOR) && step.transform().startsWith(transforms));
  }

  /** Only the names of Apache's own images tell what is in them. */
  private static void checkImage(Setting image, Sdk sdk, Reporter out) {
    Matcher name = APACHES_IMAGE.matcher(image.value());
    if (!name.matches()) {
      return;
    }
    Integer java = sdk.java();
    Integer beam = Sdk.minorOf(requireNonNullElse(name.group(2), ""));
    List<String> clashes = new ArrayList<>();
    if (java != null && Integer.parseInt(name.group(1)) < java) {
      clashes.add(
          "Java "
              + name.group(1)
              + ", which cannot load classes that are compiled for this launcher's "
              + java);
    }
    if (beam != null && sdk.minor() != null && !beam.equals(sdk.minor())) {
      clashes.add("Beam 2." + beam + ", where the job is built with 2." + sdk.minor());
    }
    if (!clashes.isEmpty()) {
      out.report(IMAGE, image)
          .problem("%s gives the workers %s.", image, String.join(", and ", clashes))
          .fix("Remove it, so that Beam picks the image that matches.");
    }
  }
}
