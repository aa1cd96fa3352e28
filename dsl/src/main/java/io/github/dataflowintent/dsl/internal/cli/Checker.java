package io.github.dataflowintent.dsl.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.plan.FindingsJson;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** Checks launch flags from the command line. */
public final class Checker {
  private static final int CLEAN = 0;
  private static final int ERRORS = 1;
  private static final int WRONG_USAGE = 2;
  private static final List<String> OPTIONS = List.of("--json", "--help", "-h");
  private static final String HELP =
      """
      Usage: java -jar dataflow-intent-dsl-checker.jar [--json] [--] FLAG...

      Checks the flags of an Apache Beam Java pipeline against Dataflow's rules.
      It submits nothing, and uses no network and no credentials.

        FLAG               as the pipeline gets it, such as --maxNumWorkers=10
        --allowRules=ID    waives a rule, here and in a builder
        --json             prints the findings as JSON
        --help             prints this text
        --                 ends these options: all that follows is the pipeline's

      Exit status: 0 without errors, 1 with errors, 2 for wrong usage.
      """;

  private Checker() {}

  /** Prints the findings, and exits with a status that says whether any is an error. */
  public static void main(String[] args) {
    System.exit(run(List.of(args), new PrintStream(System.out, true, UTF_8), System.err));
  }

  static int run(List<String> args, PrintStream out, PrintStream err) {
    int end = args.indexOf("--");
    List<String> options = new ArrayList<>();
    List<String> flags = new ArrayList<>();
    for (int i = 0; i < args.size(); i++) {
      if (i != end) {
        String arg = args.get(i);
        boolean option =
            end < 0 ? OPTIONS.contains(arg) : i < end && !arg.startsWith("--" + Key.WAIVERS + "=");
        (option ? options : flags).add(arg);
      }
    }
    if (options.contains("--help") || options.contains("-h")) {
      out.print(HELP);
      return CLEAN;
    }
    if (!OPTIONS.containsAll(options) || String.join("", flags).isBlank()) {
      err.println(
          OPTIONS.containsAll(options)
              ? "There are no flags to check.\n"
              : "Only --json, --allowRules and --help can come before --.\n");
      err.print(HELP);
      return WRONG_USAGE;
    }
    JobInputs job = JobInputs.EMPTY.with(LaunchInputs.NONE.plusArgs(flags));
    Verdict verdict = Engine.judge(job, Moment.SCRIPT);
    out.print(options.contains("--json") ? json(verdict) : text(verdict));
    return verdict.hasErrors() ? ERRORS : CLEAN;
  }

  private static String text(Verdict verdict) {
    return (verdict.findings().isEmpty()
            ? "No findings."
            : verdict.findings().stream().map(Finding::line).collect(joining("\n")))
        + "\n";
  }

  private static String json(Verdict verdict) {
    JsonObject root = new JsonObject();
    FindingsJson.addTo(root, verdict.findings());
    return Json.document(root);
  }
}
