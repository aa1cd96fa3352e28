package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.policy.Policy;
import io.github.dataflowintent.engine.policy.PolicyKey;
import io.github.dataflowintent.engine.price.Usd;
import java.io.IOException;
import java.io.StringReader;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one policy file. Whatever it cannot take is an error, since a line that is passed over
 * binds nobody.
 */
final class PolicyReader {
  private static final Pattern CLASS_NAME =
      Pattern.compile(
          "\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*+(?<!\\.|\\.java|\\.class)");
  private static final Pattern BETWEEN_ITEMS = Pattern.compile("[,;\\s\\h]+");
  private static final List<String> KEYS =
      Stream.of(PolicyKey.values()).map(PolicyKey::toString).toList();

  private final TeamFile file;
  private final Reporter out;
  private final Map<PolicyKey, List<String>> values = new EnumMap<>(PolicyKey.class);
  private final Map<String, Set<PolicyKey>> exemptions = new HashMap<>();
  private boolean hasLines;

  PolicyReader(TeamFile file, Reporter out) {
    this.file = file;
    this.out = out;
  }

  /**
   * Hands on each line as it is loaded. A plain {@code Properties} keeps only the last value of a
   * key.
   */
  private final class Lines extends Properties {
    private static final long serialVersionUID = 1L;

    @Override
    public synchronized @Nullable Object put(Object key, Object value) {
      read(key.toString(), Values.unquoted(value.toString().replaceAll("\\h", " ").strip()));
      return null;
    }
  }

  Policy read(String text) {
    try {
      new Lines().load(new StringReader(text));
    } catch (IllegalArgumentException | IOException badEscape) {
      hasLines = true;
      report(
          "has a backslash and a u that are not followed by four hexadecimal digits",
          "Remove the backslash, or double it");
    }
    if (!hasLines) {
      TeamFiles.reportEmpty(file, out);
    }
    return new Policy(file.name(), values, exemptions);
  }

  private void read(String name, String value) {
    hasLines = true;
    PolicyKey key = PolicyKey.named(name);
    List<String> items =
        BETWEEN_ITEMS
            .splitAsStream(value)
            .filter(item -> !item.isEmpty())
            .map(Values::unquoted)
            .distinct()
            .toList();
    if (key == null && !name.startsWith(PolicyKey.EXEMPT)) {
      // The value is not shown, since this may be another file altogether.
      report(
          "has the unknown key \"" + Text.excerpt(name) + '"',
          rewriting(name, "Use " + PolicyKey.EXEMPT + "<class> or one of "));
    } else if (items.isEmpty()) {
      report("gives " + Text.excerpt(name) + " no value", "Give it one, or remove the line");
    } else if (value.contains("#")) {
      report(
          "has a # in the value of " + Text.excerpt(name), "Put the comment on a line of its own");
    } else if (key == null) {
      exempt(name.substring(PolicyKey.EXEMPT.length()), items);
    } else {
      List<String> clean =
          clean(
              key,
              Text.lower(value),
              key == PolicyKey.REQUIRED_LABELS ? items : items.stream().map(Text::lower).toList());
      List<String> earlier = clean.isEmpty() ? null : values.put(key, clean);
      if (earlier != null && !Set.copyOf(earlier).equals(Set.copyOf(clean))) {
        report("has " + key + " twice, with different values", "Keep one of them");
      }
    }
  }

  private List<String> clean(PolicyKey key, String value, List<String> items) {
    return switch (key) {
      case REGIONS ->
          known(
              Names.REGIONS,
              "region",
              valid(
                  key,
                  items,
                  Names.REGION_NAME.asMatchPredicate(),
                  "the names of regions, such as europe-west1"));
      case MACHINE_SERIES ->
          known(
              Series.names(),
              "machine series",
              valid(
                  key,
                  items,
                  item -> item.matches("[a-z]{1,2}[0-9][a-z0-9]{0,3}"),
                  "the start of each machine type's name, such as n2"));
      case REQUIRED_LABELS ->
          valid(
              key,
              items,
              Names::isLabelKey,
              "the keys of labels, in lower case, such as cost-center");
      case MAX_WORKERS ->
          valid(
              key,
              List.of(value),
              count -> count.matches("0*[1-9][0-9]{0,8}"),
              "a whole number above zero in plain digits, such as 50");
      case MAX_USD_PER_HOUR ->
          valid(
                  key,
                  List.of(value),
                  usd -> Usd.parse(usd) != null,
                  "a number above zero without a comma, such as 20 or 7.50")
              .stream()
              .map(usd -> requireNonNull(Usd.parse(usd)).toPlainString())
              .toList();
      case PRIVATE_IPS, REQUIRE_SERVICE_ACCOUNT, REQUIRE_KMS_KEY ->
          valid(key, List.of(value), List.of("true", "false")::contains, "true or false");
      // Only the rules know their own ids.
      case ERRORS, ALLOW -> items;
    };
  }

  /**
   * Returns the items if all are valid, and otherwise none: half of a list would draw false
   * findings.
   */
  private List<String> valid(
      PolicyKey key, List<String> items, Predicate<String> test, String expected) {
    List<String> wrong = items.stream().filter(test.negate()).toList();
    if (wrong.isEmpty()) {
      return items;
    }
    report("has \"" + Text.excerpt(wrong.get(0)) + "\" for " + key, "Write " + expected);
    return List.of();
  }

  private List<String> known(Collection<String> catalogue, String what, List<String> names) {
    names.forEach(name -> TeamFiles.checkKnown(name, catalogue, what, file, out));
    return names;
  }

  private void exempt(String className, List<String> names) {
    String line = Text.excerpt(PolicyKey.EXEMPT + className);
    if (!CLASS_NAME.matcher(className).matches()) {
      report(
          "has " + line + ", which does not name one class",
          "Write the pipeline class's full name, as in exempt.com.example.Backfill");
    }
    for (String name : names) {
      PolicyKey key = PolicyKey.named(name);
      if (key == null) {
        report(
            "has the unknown key \"" + Text.excerpt(name) + "\" in " + line,
            rewriting(name, "Use one of "));
      } else if (key == PolicyKey.ALLOW) {
        report(
            "has " + key + " in " + line + ", but that key asks nothing of a job",
            "Remove it there");
      } else {
        exemptions
            .computeIfAbsent(Policy.dotted(className), unused -> EnumSet.noneOf(PolicyKey.class))
            .add(key);
      }
    }
  }

  private static String rewriting(String typed, String otherwise) {
    String nearest = Text.nearest(Text.squash(typed), KEYS);
    return nearest != null ? "Write " + nearest : otherwise + Text.list(KEYS);
  }

  private void report(String what, String fix) {
    out.report(TeamFiles.BAD_POLICY, TeamFiles.originOf(file))
        .problem("%s %s.", file.name(), what)
        .fix("%s.", fix);
  }
}
