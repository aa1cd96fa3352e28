package io.github.dataflowintent.engine.catalog;

import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names and types of the options that Beam's Dataflow runner takes. */
public final class BeamOptions {
  private static final Map<String, OptionType> TYPES = new LinkedHashMap<>();

  static {
    for (List<String> row : Table.rows("options.tsv")) {
      TYPES.put(
          row.get(0),
          switch (row.get(1)) {
            case "TEXT_LIST" -> OptionType.of(ValueType.TEXT).inList();
            case "CHOICE" -> OptionType.choice(Table.items(row.get(2)));
            default -> OptionType.of(ValueType.valueOf(row.get(1)));
          });
    }
  }

  /**
   * Another tool's name for an option.
   *
   * @param name in lower case with underscores
   * @param impliedValue the value that the name alone stands for, as in {@code disable_public_ips}
   */
  public record Alias(String name, String option, @Nullable String impliedValue) {}

  private static final class Aliases {
    static final List<Alias> ALL =
        Table.rows("option-aliases.tsv").stream()
            .map(row -> new Alias(row.get(0), row.get(1), row.size() > 2 ? row.get(2) : null))
            .toList();

    static final Map<String, Alias> BY_SQUASHED_NAME = new HashMap<>();

    static {
      ALL.forEach(alias -> BY_SQUASHED_NAME.put(Text.squash(alias.name()), alias));
    }
  }

  private BeamOptions() {}

  public static Set<String> names() {
    return Collections.unmodifiableSet(TYPES.keySet());
  }

  public static @Nullable OptionType type(String name) {
    return TYPES.get(name);
  }

  public static List<Alias> aliases() {
    return Aliases.ALL;
  }

  /** Returns the alias that the name is, in any letter case and with any separators. */
  public static @Nullable Alias alias(String name) {
    return Aliases.BY_SQUASHED_NAME.get(Text.squash(name));
  }
}
