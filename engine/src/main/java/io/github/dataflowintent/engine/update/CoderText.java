package io.github.dataflowintent.engine.update;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A coder as a baseline writes it, such as {@code KvCoder(StringUtf8Coder, SchemaCoder(Row #2))}.
 */
record CoderText(String text) {
  private static final Pattern NUMBER = Pattern.compile(" #[0-9]+");

  static CoderText of(String name, List<String> parts) {
    return new CoderText(parts.isEmpty() ? name : name + "(" + String.join(", ", parts) + ")");
  }

  static String numbered(String name, int number) {
    return name + " #" + number;
  }

  /** Returns the outermost name, under which the baseline's types may describe it. */
  String key() {
    int open = text.indexOf('(');
    return open < 0 ? text : text.substring(0, open);
  }

  /** Returns the outermost name without its number, which says nothing across baselines. */
  String name() {
    return new CoderText(key()).toString();
  }

  List<CoderText> parts() {
    List<CoderText> parts = new ArrayList<>();
    int depth = 0;
    int start = key().length() + 1;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (depth == 0 && (c == ',' || c == ')')) {
        parts.add(new CoderText(text.substring(start, i).strip()));
        start = i + 1;
      }
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    }
    return parts;
  }

  /** Returns the text without numbers. */
  @Override
  public String toString() {
    return text.indexOf('#') < 0 ? text : NUMBER.matcher(text).replaceAll("");
  }
}
