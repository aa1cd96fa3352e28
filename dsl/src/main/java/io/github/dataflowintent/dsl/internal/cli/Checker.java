package io.github.dataflowintent.dsl.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.plan.FindingsJson;
import io.github.dataflowintent.engine.read.ClassPathFiles;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.io.PrintStream;
import java.util.List;

/** Checks launch flags from the command line. */
public final class Checker {
  private static final int CLEAN = 0;
  private static final int ERRORS = 1;
  private static final int WRONG_USAGE = 2;

  private static final String HELP =
      """
      Usage: java -jar dataflow-intent-dsl-checker.jar [OPTION... --] FLAG...

      Checks the flags of an Apache Beam Java pipeline against Dataflow's rules.
      It submits nothing, and uses no network and no credentials.

        FLAG               as the pipeline gets it, such as --maxNumWorkers=10
        --allowRules=ID    waives a rule, here and in a builder
        --policy FILE      holds the launch to a team's policy; needs --
        --prices FILE      adds or replaces prices; needs --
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
    Invocation invocation;
    try {
      invocation = Invocation.parse(args);
    } catch (Invocation.WrongUsage wrong) {
      err.println(wrong.getMessage() + "\n");
      err.print(HELP);
      return WRONG_USAGE;
    }
    if (invocation.asksForHelp()) {
      out.print(HELP);
      return CLEAN;
    }
    if (!args.contains("--")) {
      invocation
          .misplaced()
          .forEach(
              flag ->
                  err.println(
                      flag
                          + " counts as the pipeline's flag, and its file is not read. For the"
                          + " checker's option, put -- after it."));
    }
    JobInputs job =
        JobInputs.EMPTY
            .with(LaunchInputs.NONE.plusArgs(invocation.flags()))
            .plusFiles(invocation.files())
            .plusFiles(ClassPathFiles.of(Checker.class.getClassLoader()));
    Verdict verdict = Engine.judge(job, Moment.SCRIPT);
    out.print(invocation.switches().contains("--json") ? json(verdict) : text(verdict));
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
