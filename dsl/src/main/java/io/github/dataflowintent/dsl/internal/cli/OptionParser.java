package io.github.dataflowintent.dsl.internal.cli;

import io.github.dataflowintent.engine.deploy.UnreadableException;
import io.github.dataflowintent.engine.model.Text;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Gives the checker's options to picocli in code, which starts faster than annotations do. */
final class OptionParser {
  private OptionParser() {}

  /** Returns the values of each option that is given. */
  static Map<Option, List<String>> parse(List<String> args, List<Option> allowed) {
    CommandSpec command = CommandSpec.create();
    allowed.forEach(option -> command.addOption(spec(option)));
    command
        .parser()
        .expandAtFiles(false)
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true);
    try {
      return values(new CommandLine(command).parseArgs(args.toArray(String[]::new)), allowed);
    } catch (MissingParameterException missing) {
      throw new UnreadableException(
          ((OptionSpec) missing.getMissing().get(0)).longestName() + " needs a value.", missing);
    } catch (ParameterException other) {
      throw new UnreadableException(
          "Only "
              + Text.series(allowed.stream().map(Option::toString).toList())
              + " can come before --, and the launch comes after it.",
          other);
    }
  }

  private static OptionSpec spec(Option option) {
    String name = option.toString();
    return switch (option) {
      case HELP -> OptionSpec.builder(name, "-h").arity("0").usageHelp(true).build();
      case JSON -> OptionSpec.builder(name).arity("0").build();
      case CLASS_PATH ->
          OptionSpec.builder(name, "--classpath", "-cp").type(String[].class).arity("1").build();
      default -> OptionSpec.builder(name).type(String[].class).arity("1").build();
    };
  }

  private static Map<Option, List<String>> values(ParseResult parsed, List<Option> allowed) {
    Map<Option, List<String>> values = new EnumMap<>(Option.class);
    for (Option option : allowed) {
      OptionSpec given = parsed.matchedOption(option.toString());
      if (given != null) {
        List<String> texts = given.isMultiValue() ? given.originalStringValues() : List.of();
        if (texts.stream().anyMatch(String::isBlank)) {
          throw new UnreadableException(option + " needs a value.");
        }
        values.put(option, texts);
      }
    }
    return values;
  }
}
