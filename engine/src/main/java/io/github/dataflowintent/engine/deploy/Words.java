package io.github.dataflowintent.engine.deploy;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits the one text in which a build tool takes a program's arguments, as that tool does. */
final class Words {
  private static final Pattern QUOTED_OR_PLAIN =
      Pattern.compile("'([^']*+)'|\"([^\"]*+)\"|([^'\" ]++)|( ++)|['\"]");
  private static final Pattern SBT_WORD =
      Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\S++", Pattern.DOTALL);

  private Words() {}

  /** Maven and Gradle split at spaces alone, take both kinds of quote away, and know no escape. */
  static List<String> ofMavenOrGradle(String text, String property) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    Matcher part = QUOTED_OR_PLAIN.matcher(text + " ");
    while (part.find()) {
      if (part.group(4) != null) {
        words.add(word.toString());
        word.setLength(0);
      } else if (part.group().length() == 1 && part.group(3) == null) {
        throw new UnreadableException(property + " has a quote that is never closed.");
      } else {
        word.append(
            part.group(3) != null
                ? part.group(3)
                : part.group().substring(1, part.group().length() - 1));
      }
    }
    words.removeIf(String::isEmpty);
    return words;
  }

  /** sbt splits at any white space, and knows double quotes only around a whole word. */
  static List<String> ofSbt(String text) {
    return SBT_WORD
        .matcher(text)
        .results()
        .map(
            word ->
                word.group(1) == null
                    ? word.group()
                    : word.group(1).replaceAll("\\\\([\"'\\\\])", "$1"))
        .toList();
  }
}
