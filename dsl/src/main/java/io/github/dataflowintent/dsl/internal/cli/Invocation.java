package io.github.dataflowintent.dsl.internal.cli;

import io.github.dataflowintent.engine.deploy.UnreadableException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checker's command line.
 *
 * @param words the launch that follows the checker's own options
 * @param misplaced those of its flags that may have been meant for the checker
 */
record Invocation(
    Command command,
    Map<Option, List<String>> options,
    List<String> words,
    List<String> misplaced) {
  private static final List<String> SWITCHES = List.of("--json", "--help", "-h");

  /** What the checker can do. Flags need no command's name before them. */
  enum Command {
    FLAGS,
    CHECK,
    ANNOTATE;

    List<Option> options() {
      return switch (this) {
        case FLAGS ->
            List.of(Option.JSON, Option.POLICY, Option.PRICES, Option.ALLOW_RULES, Option.HELP);
        case CHECK -> List.of(Option.values());
        case ANNOTATE ->
            List.of(Option.TERRAFORM, Option.REQUEST, Option.JOB, Option.REGION, Option.HELP);
      };
    }
  }

  static Invocation parse(List<String> args) {
    return switch (args.isEmpty() ? "" : args.get(0)) {
      case "check" -> parse(Command.CHECK, args.subList(1, args.size()), List.of());
      case "annotate" -> parse(Command.ANNOTATE, args.subList(1, args.size()), List.of());
      default ->
          requireFlags(
              args.contains("--")
                  ? parse(Command.FLAGS, args, List.of())
                  : parseWithoutSeparator(args));
    };
  }

  /**
   * A pipeline may have flags with the names of the other options, so those are the checker's only
   * before {@code --}.
   */
  private static Invocation parseWithoutSeparator(List<String> args) {
    List<String> flags = args.stream().filter(arg -> !SWITCHES.contains(arg)).toList();
    List<String> misplaced =
        flags.stream()
            .map(flag -> flag.split("=", 2)[0])
            .filter(List.of("--policy", "--prices")::contains)
            .distinct()
            .toList();
    Invocation parsed =
        parse(
            Command.FLAGS,
            Stream.of(
                    args.stream().filter(SWITCHES::contains).distinct(),
                    Stream.of("--"),
                    flags.stream())
                .flatMap(part -> part)
                .toList(),
            misplaced);
    // A pipeline's own file would be on Cloud Storage, since its workers cannot see this machine's.
    if (!parsed.has(Option.HELP)
        && flags.stream().anyMatch(flag -> flag.matches("--policy=(?!\\w+://).*\\.properties"))) {
      throw new UnreadableException(
          "--policy names a properties file among the pipeline's flags, where it would bind"
              + " nothing. Write --policy FILE -- FLAG...");
    }
    return parsed;
  }

  private static Invocation requireFlags(Invocation parsed) {
    if (!parsed.has(Option.HELP) && !parsed.hasWords()) {
      throw new UnreadableException("There are no flags to check.");
    }
    return parsed;
  }

  private static Invocation parse(Command command, List<String> args, List<String> misplaced) {
    int end = args.contains("--") ? args.indexOf("--") : args.size();
    // picocli's messages quote arguments, and a launch's may be secrets. It is also slow to start.
    Map<Option, List<String>> options =
        end == 0 ? Map.of() : OptionParser.parse(args.subList(0, end), command.options());
    return new Invocation(
        command, options, args.subList(Math.min(end + 1, args.size()), args.size()), misplaced);
  }

  boolean hasWords() {
    return !String.join("", words).isBlank();
  }

  boolean has(Option option) {
    return options.containsKey(option);
  }

  List<String> all(Option option) {
    return options.getOrDefault(option, List.of());
  }

  @Nullable String one(Option option) {
    List<String> values = all(option);
    if (values.size() > 1) {
      throw new UnreadableException(option + " can be given only once.");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  /** The launch may hold secrets. */
  @Override
  public String toString() {
    return command.toString();
  }
}
