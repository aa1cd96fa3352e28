package io.github.dataflowintent.dsl.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.annotate.Annotated;
import io.github.dataflowintent.engine.deploy.Deployment;
import io.github.dataflowintent.engine.deploy.Outcomes;
import io.github.dataflowintent.engine.deploy.UnreadableException;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.plan.FindingsJson;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;

/** The checker's {@code main}. */
public final class Checker {
  private static final int CLEAN = 0;
  private static final int ERRORS = 1;
  private static final int WRONG_USAGE = 2;

  private static final String HELP =
      """
      Usage: java -jar checker.jar check [OPTION...] -- COMMAND...
             java -jar checker.jar check [OPTION...] --terraform FILE
             java -jar checker.jar check [OPTION...] --request FILE
             java -jar checker.jar annotate -- COMMAND...
             java -jar checker.jar [OPTION... --] FLAG...

      Checks a launch of Apache Beam against Dataflow's rules. It runs nothing, and
      uses no network and no credentials.

        check              prints each job's findings and cost
        annotate           prints the annotations that say what a launch says
        COMMAND            gcloud dataflow flex-template run or jobs run, mvn
                           exec:java, gradle run, sbt, java, or a pipeline's flags
        FLAG               as the pipeline gets it, such as --maxNumWorkers=10

      For check and annotate:
        --terraform FILE   reads what terraform show -json prints; - is standard input
        --request FILE     reads the body of a request that launches a template
        --job ADDRESS      takes only this resource or module of the plan
        --region REGION    the region, if a URL or Terraform's provider has it

      For check:
        --pipeline CLASS   judges the launch with this class's annotations and options
        --class-path PATH  where that class is, and any policy or prices beside it

      For check and for flags:
        --policy FILE      holds the launch to a team's policy
        --prices FILE      adds or replaces prices
        --allowRules=ID    waives a rule
        --json             prints JSON
        --                 ends these options; flags need it after --policy or --prices

      Exit status: 0 without errors, 1 with errors, 2 for wrong usage, which includes
      a launch that cannot be read.
      """;

  private Checker() {}

  /** Prints what was asked for, and exits with a status that says whether there is an error. */
  public static void main(String[] args) {
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.exit(
        run(
            List.of(args),
            new Terminal(System.in, new PrintStream(System.out, true, UTF_8), System.err)));
  }

  /** Does the same on other streams, and returns the status. */
  public static int run(List<String> args, Terminal terminal) {
    try {
      Invocation invocation = Invocation.parse(args);
      if (invocation.has(Option.HELP)) {
        terminal.out().print(HELP);
        return CLEAN;
      }
      boolean errors =
          switch (invocation.command()) {
            case FLAGS -> checkFlags(invocation, terminal);
            case CHECK -> check(invocation, terminal);
            case ANNOTATE -> annotate(invocation, terminal);
          };
      return errors ? ERRORS : CLEAN;
    } catch (UnreadableException wrong) {
      terminal.err().println(wrong.getMessage() + "\n");
      terminal.err().print(HELP.substring(0, HELP.indexOf("\n\n") + 1));
      terminal.err().println("--help lists the options.");
      return WRONG_USAGE;
    }
  }

  private static boolean checkFlags(Invocation invocation, Terminal terminal) {
    invocation
        .misplaced()
        .forEach(
            flag ->
                terminal
                    .err()
                    .println(
                        flag
                            + " counts as the pipeline's flag, and its file is not read. For the"
                            + " checker's option, put -- after it."));
    JobInputs declared = Inputs.declared(invocation);
    Verdict verdict =
        Engine.judge(declared.with(declared.launch().plusArgs(invocation.words())), Moment.SCRIPT);
    if (invocation.has(Option.JSON)) {
      JsonObject root = new JsonObject();
      FindingsJson.addTo(root, verdict.findings());
      terminal.out().print(Json.document(root));
    } else {
      terminal
          .out()
          .print(
              (verdict.findings().isEmpty()
                      ? "No findings."
                      : verdict.findings().stream().map(Finding::line).collect(joining("\n")))
                  + "\n");
    }
    return verdict.hasErrors();
  }

  private static boolean check(Invocation invocation, Terminal terminal) {
    List<Deployment> deployments = Inputs.deployments(invocation, terminal.in());
    JobInputs declared = Inputs.declared(invocation);
    Outcomes outcomes = Outcomes.of(deployments, declared);
    terminal.out().print(invocation.has(Option.JSON) ? outcomes.json() : outcomes.text());
    return outcomes.hasErrors();
  }

  private static boolean annotate(Invocation invocation, Terminal terminal) {
    List<Deployment> deployments = Inputs.deployments(invocation, terminal.in());
    if (deployments.size() != 1) {
      throw new UnreadableException(
          "annotate takes one job, and the plan has "
              + deployments.size()
              + ". Choose one with --job ADDRESS.");
    }
    Annotated annotated = new Annotated(deployments.get(0));
    terminal.out().print(annotated.source());
    return annotated.hasErrors();
  }

  /** The three standard streams. */
  public record Terminal(InputStream in, PrintStream out, PrintStream err) {}
}
