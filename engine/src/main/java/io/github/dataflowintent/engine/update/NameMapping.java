package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.engine.graph.LambdaNames;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.wiring.Rename;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code --transformNameMapping}. An entry renames a step and all that is in it,
 * unless a longer one says otherwise.
 */
public record NameMapping(Map<String, String> entries) {
  /** The new name of a step that is gone. */
  static final String REMOVED = "";

  /** What a shell's single quotes or a terminal's encoding would spoil. JSON can escape each. */
  private static final Pattern UNSAFE = Pattern.compile("[^ -~]|'");

  public NameMapping {
    entries = Collections.unmodifiableMap(new TreeMap<>(entries));
  }

  /** Returns the job's mapping, with names as a baseline has them. */
  public static NameMapping of(ResolvedJob job) {
    Setting setting = job.get(Keys.NAME_MAPPING);
    Map<String, String> given = setting == null ? null : Json.textMap(setting.raw());
    Map<String, String> entries = new HashMap<>();
    if (given != null) {
      given.forEach((from, to) -> entries.put(LambdaNames.stable(from), LambdaNames.stable(to)));
    }
    return new NameMapping(entries);
  }

  /** Returns the longest of the names that is this one, or that of something around it. */
  static @Nullable String longestPrefix(String name, Set<String> names) {
    for (int end = name.length();
        end > 0 && !names.isEmpty();
        end = name.lastIndexOf('/', end - 1)) {
      String prefix = name.substring(0, end);
      if (names.contains(prefix)) {
        return prefix;
      }
    }
    return null;
  }

  /** Returns whether one of the names is this one, or that of something in it. */
  static boolean isPrefixOfAny(String prefix, NavigableSet<String> names) {
    String inner = names.ceiling(prefix + "/");
    return names.contains(prefix) || (inner != null && inner.startsWith(prefix + "/"));
  }

  boolean covers(String name) {
    return longestPrefix(name, entries.keySet()) != null;
  }

  /** Returns what Dataflow takes a step's new name to be. */
  String apply(String name) {
    String from = longestPrefix(name, entries.keySet());
    if (from == null) {
      return name;
    }
    String to = requireNonNull(entries.get(from));
    return to.equals(REMOVED) ? REMOVED : to + name.substring(from.length());
  }

  NameMapping plus(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(entries);
    all.putAll(more);
    return new NameMapping(all);
  }

  /**
   * Returns this mapping for a graph whose steps wiring then renames. The flag can be given only
   * once.
   */
  public NameMapping then(List<Rename> renames) {
    Map<String, String> all = new HashMap<>();
    renames.forEach(rename -> all.put(rename.from(), rename.heir()));
    Map<String, String> carried = new HashMap<>(entries);
    carried.replaceAll((from, to) -> all.getOrDefault(to, to));
    all.keySet().removeAll(new HashSet<>(entries.values()));
    all.putAll(carried);
    return new NameMapping(all);
  }

  NameMapping without(Predicate<String> from) {
    Map<String, String> kept = new HashMap<>(entries);
    kept.keySet().removeIf(from);
    return new NameMapping(kept);
  }

  /**
   * Returns the flag as one word for a POSIX shell. What stands between its quotes is the argument.
   */
  public String flag() {
    String json =
        UNSAFE
            .matcher(Json.object(entries))
            .replaceAll(
                unsafe ->
                    unsafe
                        .group()
                        .chars()
                        .mapToObj(c -> "\\\\u" + HexFormat.of().toHexDigits((char) c))
                        .collect(joining()));
    return "'" + Keys.NAME_MAPPING.flag(json) + "'";
  }
}
