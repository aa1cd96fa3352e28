package io.github.dataflowintent.integration.update;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A change to the job in {@code updates/Job.java.txt}, from {@code edits.txt} beside it. After its
 * title, a line starts with one of these marks, and a digit after the mark keeps it to Runner v1 or
 * v2.
 *
 * <ul>
 *   <li>{@code -} and {@code +}: a text, and what replaces it everywhere
 *   <li>{@code =}: the findings; {@code silent} for none, or {@code same} if no byte of the
 *       baseline changes either
 *   <li>{@code >}: the mapping that they offer
 *   <li>{@code ~}: the findings that remain with that mapping
 * </ul>
 */
record Edit(String title, List<String> lines) {
  static final Path FOLDER = Path.of("src/test/resources/updates");

  static List<Edit> all() throws IOException {
    return Stream.of(Files.readString(FOLDER.resolve("edits.txt")).split("\n\n"))
        .map(block -> block.lines().toList())
        .map(lines -> new Edit(lines.get(0).substring(2), lines.subList(1, lines.size())))
        .toList();
  }

  String applyTo(String source) {
    String edited = source;
    for (int i = 0; lines.get(i).startsWith("-"); i += 2) {
      String before = lines.get(i).substring(2);
      assertThat(edited).contains(before);
      edited = edited.replace(before, lines.get(i + 1).replaceFirst("^\\+ ?", ""));
    }
    return edited;
  }

  Optional<String> marked(char mark, int runner) {
    return lines.stream()
        .filter(line -> line.startsWith(mark + " ") || line.startsWith("" + mark + runner + " "))
        .map(line -> line.split(" ", 2)[1])
        .findFirst();
  }

  List<String> findings(char mark, int runner) {
    return marked(mark, runner)
        .filter(text -> !text.matches("same|silent"))
        .map(text -> List.of(text.split(", ")))
        .orElse(List.of());
  }
}
