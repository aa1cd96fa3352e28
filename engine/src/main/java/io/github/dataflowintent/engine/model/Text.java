package io.github.dataflowintent.engine.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Small operations on names and on text that users typed. */
public final class Text {
  public static final int LONGEST_QUOTE = 300;

  private Text() {}

  /** Returns the text on one line, with nothing that a terminal would hide or obey. */
  public static String visible(String text) {
    StringBuilder visible = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int type = Character.getType(c);
      boolean hidden =
          type == Character.CONTROL
              || type == Character.FORMAT
              || (Character.isSpaceChar(c) && c != ' ');
      visible.append(hidden ? "\\u" + HexFormat.of().toHexDigits(c) : String.valueOf(c));
    }
    return visible.toString();
  }

  /** Returns as much of the text as belongs in a message. */
  public static String excerpt(String text) {
    return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
  }

  /** Returns the text as one word of a POSIX shell. */
  public static String forShell(String text) {
    return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** Returns the name without case or separators, so that its spellings compare equal. */
  public static String squash(String name) {
    return lower(name).replace("_", "").replace("-", "").replace(".", "");
  }

  /** Returns {@code 16} for 16.0 and {@code 3.75} for 3.75, in every locale. */
  public static String number(double value) {
    return BigDecimal.valueOf(value)
        .setScale(2, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  /** Returns the items with commas between them. */
  public static String list(Collection<?> items) {
    return items.stream().map(String::valueOf).collect(joining(", "));
  }

  /** Returns the candidate that {@code typed} is most likely a slip for, if any is close. */
  public static @Nullable String nearest(String typed, Collection<String> candidates) {
    String wanted = lower(typed);
    int fewestEdits = wanted.length() < 8 ? 2 : 3;
    String nearest = null;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - wanted.length()) < fewestEdits) {
        int edits = edits(wanted, lower(candidate));
        if (edits < fewestEdits) {
          fewestEdits = edits;
          nearest = candidate;
        }
      }
    }
    return nearest;
  }

  /** Counts the insertions, deletions, substitutions and swaps of neighbours from a to b. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int substitute = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(substitute, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }

  /** Returns "a", "a and b" or "a, b and c". */
  public static String series(List<String> items) {
    int last = items.size() - 1;
    return last < 1 ? list(items) : list(items.subList(0, last)) + " and " + items.get(last);
  }

  /** Returns "1 worker" or "2 workers". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
