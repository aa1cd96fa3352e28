package io.github.dataflowintent.dsl.internal.cli;

import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Text;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The checker's command line, split into its own options and the pipeline's flags.
 *
 * @param switches those of its options that take no value
 */
record Invocation(Set<String> switches, List<TeamFile> files, List<String> flags) {
  private static final List<String> SWITCHES = List.of("--json", "--help", "-h");

  /**
   * A pipeline may have flags with these names, so they are the checker's only before {@code --}.
   */
  private static final Map<String, TeamFile.Kind> FILE_OPTIONS =
      Map.of("--policy", TeamFile.Kind.POLICY, "--prices", TeamFile.Kind.PRICES);

  /** A command line that cannot be acted on. */
  static final class WrongUsage extends Exception {
    private static final long serialVersionUID = 1L;

    WrongUsage(String message) {
      super(message);
    }
  }

  static Invocation parse(List<String> args) throws WrongUsage {
    int end = args.indexOf("--");
    Invocation parsed = new Invocation(new HashSet<>(), new ArrayList<>(), new ArrayList<>());
    if (end < 0) {
      args.forEach(arg -> (SWITCHES.contains(arg) ? parsed.switches : parsed.flags).add(arg));
    } else {
      parsed.takeOptions(new ArrayDeque<>(args.subList(0, end)));
      parsed.flags.addAll(args.subList(end + 1, args.size()));
    }
    if (end < 0
        && !parsed.asksForHelp()
        && parsed.flags.stream().anyMatch(Invocation::namesAPolicyFile)) {
      throw new WrongUsage(
          "--policy names a properties file among the pipeline's flags, where it would bind"
              + " nothing. Write --policy FILE -- FLAG...");
    }
    if (!parsed.asksForHelp() && String.join("", parsed.flags).isBlank()) {
      throw new WrongUsage("There are no flags to check.");
    }
    return parsed;
  }

  private void takeOptions(Deque<String> options) throws WrongUsage {
    boolean help = options.contains("--help") || options.contains("-h");
    while (!options.isEmpty()) {
      String option = options.pop();
      String[] nameAndValue = option.split("=", 2);
      TeamFile.Kind kind = FILE_OPTIONS.get(nameAndValue[0]);
      if (SWITCHES.contains(option) || help) {
        switches.add(option);
      } else if (option.startsWith("--" + Key.WAIVERS + "=")) {
        flags.add(option);
      } else if (kind != null) {
        files.add(
            read(
                kind, nameAndValue[0], nameAndValue.length > 1 ? nameAndValue[1] : options.poll()));
      } else {
        throw new WrongUsage(
            "Only --json, --policy, --prices, --allowRules and --help can come before --.");
      }
    }
  }

  private static TeamFile read(TeamFile.Kind kind, String option, @Nullable String path)
      throws WrongUsage {
    if (path == null || path.isBlank()) {
      throw new WrongUsage(option + " needs a file.");
    }
    try {
      return TeamFile.read(kind, path, new FileInputStream(path));
    } catch (IOException e) {
      throw new WrongUsage(
          "Cannot read the file of "
              + option
              + ": "
              + Text.visible(String.valueOf(e.getMessage())));
    }
  }

  /**
   * A pipeline's own file would be on Cloud Storage, since its workers cannot see this machine's.
   */
  private static boolean namesAPolicyFile(String flag) {
    return flag.matches("--policy=(?!\\w+://).*\\.properties");
  }

  boolean asksForHelp() {
    return switches.contains("--help") || switches.contains("-h");
  }

  /**
   * Returns the flags that may have been meant for the checker, though they stand among the
   * pipeline's.
   */
  List<String> misplaced() {
    return flags.stream()
        .map(flag -> flag.split("=", 2)[0])
        .filter(FILE_OPTIONS::containsKey)
        .distinct()
        .toList();
  }
}
