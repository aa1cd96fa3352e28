package io.github.dataflowintent.dsl.internal.cli;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.dsl.internal.classfile.ClassFiles;
import io.github.dataflowintent.engine.deploy.Deployment;
import io.github.dataflowintent.engine.deploy.JsonFile;
import io.github.dataflowintent.engine.deploy.RequestBody;
import io.github.dataflowintent.engine.deploy.ShellCommand;
import io.github.dataflowintent.engine.deploy.TerraformPlan;
import io.github.dataflowintent.engine.deploy.UnreadableException;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.ClassPathFiles;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads what the checker's options name. */
final class Inputs {
  private Inputs() {}

  /** Returns what holds for every job: the pipeline's class, the team's files and the waivers. */
  static JobInputs declared(Invocation invocation) {
    String pipeline = invocation.one(Option.PIPELINE);
    List<String> path = invocation.all(Option.CLASS_PATH);
    if (pipeline != null && path.isEmpty()) {
      throw new UnreadableException(
          "--pipeline needs --class-path, with the jar or the folder that holds the class.");
    }
    JobInputs declared = path.isEmpty() ? JobInputs.EMPTY : ClassFiles.describe(path, pipeline);
    List<String> waivers =
        invocation.all(Option.ALLOW_RULES).stream().map(Key.of(Key.WAIVERS)::flag).toList();
    return declared
        .with(LaunchInputs.NONE.plusArgs(waivers))
        .plusFiles(teamFiles(invocation, Option.POLICY, TeamFile.Kind.POLICY))
        .plusFiles(teamFiles(invocation, Option.PRICES, TeamFile.Kind.PRICES))
        .plusFiles(ClassPathFiles.of(Checker.class.getClassLoader()));
  }

  private static List<TeamFile> teamFiles(
      Invocation invocation, Option option, TeamFile.Kind kind) {
    List<TeamFile> files = new ArrayList<>();
    for (String path : invocation.all(option)) {
      try {
        files.add(TeamFile.read(kind, path, new FileInputStream(path)));
      } catch (IOException e) {
        throw cannotRead(option, e);
      }
    }
    return files;
  }

  static List<Deployment> deployments(Invocation invocation, InputStream in) {
    boolean hasCommand = invocation.hasWords();
    boolean hasPlan = invocation.has(Option.TERRAFORM);
    if (Stream.of(hasCommand, hasPlan, invocation.has(Option.REQUEST))
            .filter(given -> given)
            .count()
        != 1) {
      throw new UnreadableException(
          "Give one launch: a command after --, or --terraform FILE, or --request FILE.");
    }
    if ((invocation.has(Option.JOB) && !hasPlan) || (invocation.has(Option.REGION) && hasCommand)) {
      throw new UnreadableException(
          "--job goes with --terraform, and --region with that or --request.");
    }
    List<Deployment> jobs =
        hasCommand
            ? List.of(ShellCommand.read(invocation.words()))
            : hasPlan
                ? chosen(
                    TerraformPlan.read(json(invocation, Option.TERRAFORM, in)),
                    invocation.all(Option.JOB))
                : List.of(RequestBody.read(json(invocation, Option.REQUEST, in)));
    String region = invocation.one(Option.REGION);
    return region == null ? jobs : jobs.stream().map(job -> job.inRegion(region)).toList();
  }

  private static List<Deployment> chosen(List<Deployment> jobs, List<String> addresses) {
    for (String address : addresses) {
      if (jobs.stream().noneMatch(job -> isAt(job, address))) {
        throw new UnreadableException(
            "The plan has no Dataflow job at " + Text.excerpt(address) + ".");
      }
    }
    return addresses.isEmpty()
        ? jobs
        : jobs.stream()
            .filter(job -> addresses.stream().anyMatch(address -> isAt(job, address)))
            .toList();
  }

  /** As with Terraform's own -target, an address covers its instances and what is inside it. */
  private static boolean isAt(Deployment job, String address) {
    return Stream.of(".", "[").anyMatch(next -> (job.name() + ".").startsWith(address + next));
  }

  private static JsonFile json(Invocation invocation, Option option, InputStream standardInput) {
    String path = requireNonNull(invocation.one(option));
    JsonFile.requireWithinLimit(path, new File(path).length());
    try (InputStream in = path.equals("-") ? standardInput : new FileInputStream(path)) {
      return JsonFile.read(path.equals("-") ? "The standard input" : path, in);
    } catch (IOException e) {
      throw cannotRead(option, e);
    }
  }

  private static UnreadableException cannotRead(Option option, IOException e) {
    return new UnreadableException("Cannot read the file of " + option + ": " + e.getMessage(), e);
  }
}
