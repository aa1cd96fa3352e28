package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.model.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the launch in a command that a shell has already split and expanded. It runs nothing. */
public final class ShellCommand {
  private static final Pattern EXEC_JAVA =
      Pattern.compile("(exec|.*:exec-maven-plugin(:[^:]+)?):java(@.*)?");
  private static final Pattern SBT_RUN =
      Pattern.compile("(?s)(?:^|;)\\s*+(?:[\\w.-]++\\s*+[/:]\\s*+)*+(runMain|run-main|run)\\s(.*)");
  private static final Pattern FLAG = Pattern.compile("--(\\w{1,200})=");

  /** The options of {@code java} whose value is the next word. */
  private static final Pattern JVM_OPTION =
      Pattern.compile(
          "-cp|-classpath|-p|--(class-path|module-path|upgrade-module-path|source|enable-native-access|limit-modules|patch-module|add-(modules|opens|exports|reads))");

  private ShellCommand() {}

  /**
   * Reads a command, or flags that stand by themselves.
   *
   * @throws UnreadableException if it is no launch, or its flags are somewhere else
   */
  public static Deployment read(List<String> words) {
    String first = words.get(0);
    List<String> rest = words.subList(1, words.size());
    if (first.isBlank() || first.strip().startsWith("-")) {
      return new Deployment(Deployment.NAMELESS, words, List.of());
    }
    String program =
        first
            .substring(Math.max(first.lastIndexOf('/'), first.lastIndexOf('\\')) + 1)
            .replaceFirst("\\.(cmd|bat|exe)$", "");
    return switch (program) {
      case "gcloud" -> GcloudLine.read(rest);
      case "mvn", "mvnw", "mvnd" -> maven(rest);
      case "gradle", "gradlew" -> gradle(rest);
      case "sbt", "sbtn" -> sbt(rest);
      case "java" -> java(rest);
      default ->
          throw new UnreadableException(
              "The command must start with gcloud, mvn, gradle, sbt, java or a flag, and each of"
                  + " its words must be an argument of its own.");
    };
  }

  private static Deployment maven(List<String> words) {
    if (words.stream().noneMatch(word -> EXEC_JAVA.matcher(word).matches())) {
      throw new UnreadableException("Of Maven's goals, only exec:java can be read.");
    }
    String line = property(words, "exec.args");
    String list = property(words, "exec.arguments");
    List<String> flags =
        line != null
            ? Words.ofMavenOrGradle(line, "-Dexec.args")
            : list != null ? List.of(list.split(",")) : List.of();
    requireNoStrayFlag(words, "-Dexec.args");
    String name =
        launch(
                property(words, "exec.mainClass"),
                flags,
                "in -Dexec.args. Those in a POM cannot be read")
            .name();
    return new Deployment(
        name,
        flags.stream().filter(flag -> !flag.contains("${")).toList(),
        flags.stream()
            .filter(flag -> flag.contains("${"))
            .map(ShellCommand::filledInByMaven)
            .toList());
  }

  private static Unknown filledInByMaven(String word) {
    Matcher flag = FLAG.matcher(word);
    if (!flag.lookingAt()) {
      throw new UnreadableException(
          "-Dexec.args has a ${property} in place of flags, which only Maven can fill in.");
    }
    return new Unknown(
        Key.of(flag.group(1)), "--" + flag.group(1), "holds a property that Maven fills in");
  }

  /** Without their quotes, all flags but the first go to the build tool. */
  private static void requireNoStrayFlag(List<String> words, String quoted) {
    for (int i = 0; i < words.size(); i++) {
      Matcher flag = FLAG.matcher(words.get(i));
      if (flag.lookingAt()
          && BeamOptions.type(flag.group(1)) != null
          && !(i > 0 && words.get(i - 1).equals("--args"))) {
        throw new UnreadableException(
            "--"
                + flag.group(1)
                + " stands outside "
                + quoted
                + ". Put all the pipeline's flags in one pair of quotes.");
      }
    }
  }

  private static Deployment gradle(List<String> words) {
    List<String> lines = valuesOf(words, "--args");
    // Beam's quickstart has a task that reads this property.
    String property = property(words, "exec.args");
    if (lines.size() > 1) {
      throw new UnreadableException(
          "The command has --args for several tasks. Check each by itself.");
    }
    if (lines.isEmpty() && property != null && property.matches("(?s).*['\"].*")) {
      throw new UnreadableException(
          "Only the build script knows what the quotes in -Dexec.args mean. Use --args.");
    }
    List<String> flags =
        !lines.isEmpty()
            ? Words.ofMavenOrGradle(lines.get(0), "--args")
            : property != null ? Words.ofSbt(property) : List.of();
    requireNoStrayFlag(words, lines.isEmpty() ? "-Dexec.args" : "--args");
    return launch(
        property(words, "mainClass"), flags, "in --args. Those in a build script cannot be read");
  }

  private static Deployment sbt(List<String> words) {
    List<Matcher> runs = words.stream().map(SBT_RUN::matcher).filter(Matcher::find).toList();
    if (runs.size() != 1) {
      throw new UnreadableException(
          "sbt must have one command such as \"runMain com.example.Job --region=...\", in quotes.");
    }
    List<String> run = Words.ofSbt(runs.get(0).group(2));
    int named = runs.get(0).group(1).equals("run") || run.isEmpty() ? 0 : 1;
    if (run.stream().anyMatch(word -> word.matches(";.*|[^=]*;|.*;\\s*"))) {
      throw new UnreadableException("The command that launches the job must be the last of sbt's.");
    }
    return launch(
        named == 0 ? null : run.get(0), run.subList(named, run.size()), "in sbt's command");
  }

  private static Deployment java(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (word.startsWith("@")) {
        throw new UnreadableException(
            "The arguments in an @file of java's cannot be read. Give them on the command line.");
      }
      if (JVM_OPTION.matcher(word).matches()) {
        i++;
      } else if (!word.startsWith("-") || word.startsWith("--module=")) {
        return launch(
            word.substring(word.lastIndexOf('/') + 1),
            words.subList(i + 1, words.size()),
            "after the main class or the jar");
      }
    }
    throw new UnreadableException("The java command names no main class and no jar.");
  }

  private static Deployment launch(@Nullable String main, List<String> flags, String where) {
    if (flags.stream().allMatch(String::isBlank)) {
      throw new UnreadableException("There are no flags " + where + ".");
    }
    return new Deployment(
        main != null && main.matches("[\\w$.-]+") ? main : Deployment.NAMELESS, flags, List.of());
  }

  /** Returns the last value of a system property. */
  private static @Nullable String property(List<String> words, String name) {
    String last = null;
    for (int i = 0; i < words.size(); i++) {
      boolean apart =
          i > 0 && List.of("-D", "--define", "--system-prop").contains(words.get(i - 1));
      String word =
          apart ? "-D" + words.get(i) : words.get(i).replaceFirst("^--(define|system-prop)=", "-D");
      last = word.startsWith("-D" + name + "=") ? word.substring(word.indexOf('=') + 1) : last;
    }
    return last;
  }

  private static List<String> valuesOf(List<String> words, String option) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).startsWith(option + "=")) {
        values.add(words.get(i).substring(option.length() + 1));
      } else if (i > 0 && words.get(i - 1).equals(option)) {
        values.add(words.get(i));
      }
    }
    return values;
  }
}
