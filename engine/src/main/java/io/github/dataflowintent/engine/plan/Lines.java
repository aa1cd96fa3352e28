package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Text that is wrapped to a terminal's width. */
final class Lines {
  /** What people copy, and a line break would spoil. */
  private static final Pattern TO_COPY = Pattern.compile("'?--|https://");

  /** A flag in a shell's quotes is one word, whatever spaces it holds. */
  private static final Pattern WORD = Pattern.compile("(?<=^| )(?:'--\\w++=\\{[^']*+')?[^ ]*+");

  private final int width;
  private final StringBuilder text = new StringBuilder();

  Lines(int width) {
    this.width = width;
  }

  /** Adds a paragraph after a lead, such as an indent, and indents its later lines. */
  void add(String lead, String paragraph, int indent) {
    StringBuilder line = new StringBuilder(Text.visible(lead));
    boolean started = false;
    for (String word :
        WORD.matcher(Text.visible(paragraph)).results().map(MatchResult::group).toList()) {
      String gap = " ";
      for (String piece : pieces(word, width - indent)) {
        if (started && length(line) + gap.length() + length(piece) > width) {
          text.append(line.toString().stripTrailing()).append('\n');
          line = new StringBuilder(" ".repeat(indent));
        } else if (started) {
          line.append(gap);
        }
        line.append(piece);
        started = true;
        gap = "";
      }
    }
    text.append(line).append('\n');
  }

  /**
   * Returns the word whole if it fits on a line, and otherwise cut after its slashes or wherever it
   * must be.
   */
  private static List<String> pieces(String word, int room) {
    if (length(word) <= room || TO_COPY.matcher(word).lookingAt()) {
      return List.of(word);
    }
    return Pattern.compile("[^/]{1," + (room - 1) + "}/?|/")
        .matcher(word)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private static int length(CharSequence text) {
    return Character.codePointCount(text, 0, text.length());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
