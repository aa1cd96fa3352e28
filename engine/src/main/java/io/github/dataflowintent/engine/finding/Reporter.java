package io.github.dataflowintent.engine.finding;

import com.google.errorprone.annotations.CheckReturnValue;
import com.google.errorprone.annotations.FormatMethod;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects what the rules find: {@code report(rule, at).problem(...).fix(...)}. */
public final class Reporter {
  /** Past this many, a rule's findings on flags are dropped. Nobody would read them. */
  private static final int MOST_FOR_A_RULE = 50;

  /** An origin such as "the hint min_ram=4GB" is worded for the middle of a sentence. */
  private static final Pattern LOWER_CASE_ARTICLE =
      Pattern.compile("(?<=^|\\. )(?:t(?=he )|a(?= ))");

  private final List<Violation> violations = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();

  /** Starts a finding, which at compile time sits on {@code at}. */
  @CheckReturnValue
  public Draft report(Rule rule, HasOrigin at) {
    Location location = at.origin().location();
    // Variants count apart, so that what can be waived never crowds out what cannot.
    int count =
        location == null
            ? counts.merge(rule.id() + rule.waivable() + rule.dataflowOnly(), 1, Integer::sum)
            : 1;
    return new Draft(
        rule, at, location == null ? List.of() : List.of(location.owner()), null, count);
  }

  /** Starts a finding about a step of the graph. */
  @CheckReturnValue
  public Draft report(Rule rule, Step step) {
    return report(rule, step, step);
  }

  /** Starts a finding about what {@code cause} asks of a step. */
  @CheckReturnValue
  public Draft report(Rule rule, Step step, HasOrigin cause) {
    return new Draft(
        rule,
        cause.origin(),
        step.marksAround().stream().map(mark -> mark.owner().name()).toList(),
        step.name(),
        1);
  }

  /** Takes over what was found at an earlier stage. */
  public void addAll(List<Violation> found) {
    violations.addAll(found);
  }

  public List<Violation> violations() {
    return List.copyOf(violations);
  }

  private static boolean isIntent(@Nullable Object value) {
    return value instanceof HasOrigin sourced && sourced.origin().isIntent();
  }

  private static String capitalized(String message) {
    return LOWER_CASE_ARTICLE
        .matcher(message)
        .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT));
  }

  /** A finding that still needs its words. */
  public final class Draft {
    private final Rule rule;
    private final HasOrigin at;
    private final List<String> classes;
    private final @Nullable String step;
    private final int count;
    private String message = "";
    private boolean aboutIntent;

    private Draft(Rule rule, HasOrigin at, List<String> classes, @Nullable String step, int count) {
      this.step = step;
      this.rule = rule;
      this.at = at;
      this.classes = classes;
      this.count = count;
    }

    /** Points at a step, whose own waivers then have no say. */
    @CheckReturnValue
    public Draft about(Step first) {
      return new Draft(rule, at, classes, first.name(), count);
    }

    /** Says what is wrong, with the values, and why. */
    @CheckReturnValue
    @FormatMethod
    public Draft problem(String format, @Nullable Object... values) {
      aboutIntent = isIntent(at) || Arrays.stream(values).anyMatch(Reporter::isIntent);
      if (count <= MOST_FOR_A_RULE) {
        message =
            capitalized(String.format(Locale.ROOT, format, values))
                + (count < MOST_FOR_A_RULE ? "" : " Any more findings of this rule are left out.");
      }
      return this;
    }

    /** Says what to write instead, and records the finding. */
    @FormatMethod
    public void fix(String format, @Nullable Object... values) {
      if (count <= MOST_FOR_A_RULE) {
        violations.add(
            new Violation(
                rule,
                rule.finding(message, String.format(Locale.ROOT, format, values)).about(step),
                at,
                classes,
                aboutIntent));
      }
    }

    /** Does the same for a fix that takes a search, which is spared if the finding is left out. */
    public void fix(Supplier<String> fix) {
      if (count <= MOST_FOR_A_RULE) {
        fix("%s", fix.get());
      }
    }
  }
}
