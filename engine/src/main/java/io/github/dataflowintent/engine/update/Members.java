package io.github.dataflowintent.engine.update;

import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words for how the members of two {@link DataType}s differ. */
final class Members {
  private static final int MOST_LISTED = 8;

  private Members() {}

  /** Returns a clause for each member that differs, apart from the named ones. */
  static List<String> differences(
      Map<String, String> was, Map<String, String> is, String... apartFrom) {
    return Stream.concat(was.keySet().stream(), is.keySet().stream())
        .distinct()
        .sorted()
        .filter(
            name ->
                !List.of(apartFrom).contains(name) && !Objects.equals(was.get(name), is.get(name)))
        .map(name -> difference(name, was.get(name), is.get(name)))
        .toList();
  }

  static String difference(String name, @Nullable String was, @Nullable String is) {
    return Text.excerpt(name)
        + (is == null
            ? " is renamed or removed"
            : was == null
                ? " is added"
                : " was " + Text.excerpt(was) + " and is " + Text.excerpt(is));
  }

  /** Joins as many clauses as belong in a message. */
  static String listed(List<String> clauses) {
    return clauses.stream().limit(MOST_LISTED).collect(joining("; "))
        + (clauses.size() > MOST_LISTED ? "; and " + (clauses.size() - MOST_LISTED) + " more" : "");
  }
}
