package io.github.dataflowintent.engine.deploy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** gcloud's syntax for lists and maps, as {@code gcloud topic escaping} gives it. */
final class GcloudLists {
  private static final Pattern OTHER_DELIMITER = Pattern.compile("\\^([^^]*+)\\^");

  private GcloudLists() {}

  /** Returns the items, or null if the text names an empty delimiter. */
  static @Nullable List<String> items(String text) {
    Matcher other = OTHER_DELIMITER.matcher(text);
    boolean named = other.lookingAt();
    String delimiter = named ? other.group(1) : ",";
    if (delimiter.isEmpty()) {
      return null;
    }
    List<String> items =
        List.of(text.substring(named ? other.end() : 0).split(Pattern.quote(delimiter), -1));
    // One delimiter may end the list.
    return items.get(items.size() - 1).isEmpty() ? items.subList(0, items.size() - 1) : items;
  }

  /** Returns the entries, or null unless every item has a key and an equals sign. */
  static @Nullable Map<String, String> entries(List<String> items) {
    Map<String, String> entries = new LinkedHashMap<>();
    for (String item : items) {
      int equals = item.indexOf('=');
      if (equals < 1) {
        return null;
      }
      entries.put(item.substring(0, equals), item.substring(equals + 1));
    }
    return entries;
  }
}
