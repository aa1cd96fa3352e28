package io.github.dataflowintent.engine.testing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.rules.Topic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One rule's example, from {@code src/test/resources/rules}. It reads as a diff: the lines marked
 * with a minus draw the finding, and those marked with a plus are its passing neighbour. A line is
 * an annotation on the pipeline class, a member of it, flags, configuration or a statement. A rule
 * that needs a whole build to trigger has one line of prose instead, and a test of its own.
 */
public record RuleExample(String id, List<String> lines) {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  public static List<RuleExample> of(RuleSet topic) {
    String name = Text.lower(topic.title()).replaceAll("[^\\w -]", "").replace(' ', '-');
    try {
      return Stream.of(
              Files.readString(Path.of("../engine/src/test/resources/rules", name + ".cases"))
                  .split("\n\n"))
          .map(block -> block.lines().toList())
          .map(lines -> new RuleExample(lines.get(0).substring(2), lines.subList(1, lines.size())))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Stream<RuleExample> all() {
    return Topic.ALL.stream().flatMap(topic -> of(topic.rules()).stream());
  }

  public boolean isProse() {
    return lines.get(0).startsWith(">");
  }

  /** Returns the lines, without their marks, that have one of these marks. */
  public List<String> marked(String marks) {
    return lines.stream()
        .filter(line -> marks.indexOf(line.charAt(0)) >= 0)
        .map(line -> line.substring(2))
        .toList();
  }

  /** Returns whether the engine can run the example by itself, with neither javac nor Beam. */
  public boolean isOnlyALaunch() {
    return !isProse() && marked(" -+").stream().allMatch(line -> isFlags(line) || isConfig(line));
  }

  /** Returns the flags among the lines, split as a shell would. */
  public static List<String> args(List<String> lines) {
    return lines.stream()
        .filter(RuleExample::isFlags)
        .flatMap(line -> WORD.matcher(line).results())
        .map(word -> requireNonNullElse(word.group(1), word.group()))
        .toList();
  }

  public static Map<String, String> config(List<String> lines) {
    return lines.stream()
        .filter(RuleExample::isConfig)
        .map(line -> line.split("=", 2))
        .collect(toMap(pair -> pair[0], pair -> pair[1]));
  }

  private static boolean isConfig(String line) {
    return !isFlags(line) && !isAnnotation(line) && !isMember(line) && !isStatement(line);
  }

  public static boolean isMember(String line) {
    return line.endsWith("}") && !isFlags(line);
  }

  public static boolean isAnnotation(String line) {
    return line.startsWith("@") && !isMember(line);
  }

  public static boolean isStatement(String line) {
    return line.endsWith(";");
  }

  public static boolean isFlags(String line) {
    return line.startsWith("--") || line.startsWith("'");
  }
}
