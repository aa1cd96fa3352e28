package io.github.dataflowintent.integration;

import io.github.dataflowintent.engine.model.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The project's manual, as tests read it. */
public final class Manual {
  private static final Path ROOT = Path.of("..");

  private Manual() {}

  /** Returns the README's path and each page's, from the project's root. */
  static List<String> pages() {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md"),
              docs.map(page -> "docs/" + page.getFileName())
                  .filter(page -> page.endsWith(".md"))
                  .sorted())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String text(String page) {
    try {
      return Files.readString(ROOT.resolve(page));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the anchor that a link to the heading uses. */
  static String anchor(String heading) {
    return Text.lower(heading).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-');
  }

  /** Returns the page's code blocks in one language. */
  public static List<String> snippets(String page, String language) {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(text(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Returns the class at the top of the README. */
  public static String orders() {
    return snippets("README.md", "java").get(0);
  }

  /** Returns that class with the annotation that the README adds to show an error. */
  public static String invalidOrders() {
    return Pattern.compile("Add `(@.*)` and javac says")
            .matcher(text("README.md"))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1)
        + "\n"
        + orders();
  }

  /** Returns that error, on one line. */
  public static String errorOfInvalidOrders() {
    return snippets("README.md", "text")
        .get(0)
        .strip()
        .replace('\n', ' ')
        .replaceFirst("error: ", "");
  }
}
