package io.github.dataflowintent.engine.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the catalogue's tab-separated files. */
final class Table {
  private Table() {}

  /** Returns the cells of each line that is not a comment. */
  static List<List<String>> rows(String file) {
    try (InputStream in = requireNonNull(Table.class.getResourceAsStream(file), file)) {
      List<List<String>> rows = new ArrayList<>();
      for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
        if (!line.isEmpty() && !line.startsWith("#")) {
          rows.add(List.of(line.split("\t")));
        }
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the only cell of each line. */
  static List<String> column(String file) {
    return rows(file).stream().map(row -> row.get(0)).toList();
  }

  /** Returns the comma-separated items of a cell, in which a dash means none. */
  static List<String> items(String cell) {
    return cell.equals("-") ? List.of() : List.of(cell.split(","));
  }
}
