package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.catalog.GpuOffer;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.model.Accelerator;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Limits;
import io.github.dataflowintent.engine.model.Memory;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads resource hints more strictly than Beam, which takes -4GB for 4GB and 1,024MB for 24MB. */
public final class Hints {
  static final List<String> NAMES =
      List.of(
          Keys.MIN_RAM.entry(),
          Keys.CPU_COUNT.entry(),
          Keys.ACCELERATOR.entry(),
          Keys.ACTIVE_BUNDLES.entry());

  private static final String URN = "beam:resources:";
  private static final Pattern LOOSE_AMOUNT =
      Pattern.compile("-?([0-9][0-9,_.]{0,20}) *(?:([KMGTP])(I?))?B?");
  static final String EXAMPLE_ACCELERATOR = Accelerator.gpu("nvidia-l4", 1).toString();

  private Hints() {}

  /** Returns the hint as a setting under its usual name; unread if it is faulty, and reported. */
  static Setting read(String name, String value, Origin origin, Reporter out) {
    String usual = usualName(name);
    if (usual == null && name.startsWith(URN) && !value.isEmpty()) {
      return Setting.given(Key.hint(name), value, origin);
    }
    if (usual == null) {
      String nearest = nearest(name);
      out.report(InputRules.MALFORMED.firmIf(!name.startsWith(URN)), origin)
          .problem("%s does not name a resource hint. Beam knows %s.", origin, Text.list(NAMES))
          .fix(
              "Write %s.",
              nearest == null
                  ? "one of them as name=value"
                  : Key.hint(nearest).flag(closest(nearest, value)));
      return Setting.given(Key.hint(name), value, origin).unread();
    }
    Setting hint = Setting.given(Key.hint(usual), value, origin);
    if (!isWellFormed(usual, value)) {
      out.report(InputRules.MALFORMED.onDataflowOnly().firmIf(!beamTakes(usual, value)), origin)
          .problem(
              "%s is not %s. Beam would refuse it or read another value.", origin, expected(usual))
          .fix(
              "Write %s.",
              value.isEmpty()
                  ? Key.hint(usual).flag(closest(usual, value))
                  : origin.with(closest(usual, value)));
      return hint.unread();
    }
    return hint;
  }

  /** Returns whether Beam refuses one of these comma-separated hints. */
  static boolean beamRefusesAny(String hints) {
    return Stream.of(hints.split(",", 0))
        .map(hint -> hint.split("=", 2))
        .anyMatch(
            hint -> {
              String usual = usualName(hint[0]);
              return hint.length < 2
                  || (usual == null ? !hint[0].startsWith(URN) : !beamTakes(usual, hint[1]));
            });
  }

  /** Returns whether the name is a hint's, or plainly a slip for one. */
  static boolean isMeantAsHint(String name) {
    return usualName(name) != null
        || name.matches("(?i)(min[-_]?)?(ram|cpus?|memory)([-_]?(count|bytes|gb))?");
  }

  private static @Nullable String nearest(String name) {
    String squashed = Text.squash(name);
    for (String known : NAMES) {
      if (Text.squash(known).contains(squashed)
          || squashed.endsWith(Text.squash(known))
          || squashed.startsWith(Text.squash(known))) {
        return known;
      }
    }
    return Text.nearest(name, NAMES);
  }

  private static boolean beamTakes(String name, String value) {
    return switch (name) {
      case "min_ram" -> value.matches("[^,]*[0-9.] ?([KMGTP]i?)?B");
      case "accelerator" -> true;
      default -> value.matches("[-+]?[0-9]{1,10}");
    };
  }

  /** Returns the usual name for any name or URN of a hint that Beam knows. */
  public static @Nullable String usualName(String name) {
    return switch (name) {
      case "minRam", URN + "min_ram_bytes:v1" -> Keys.MIN_RAM.entry();
      case "cpuCount", URN + "cpu_count:v1" -> Keys.CPU_COUNT.entry();
      case URN + "accelerator:v1" -> Keys.ACCELERATOR.entry();
      case "maxActiveBundlesPerWorker",
          "max_active_bundle_per_worker",
          URN + "max_active_bundles_per_worker:v1" ->
          Keys.ACTIVE_BUNDLES.entry();
      default -> NAMES.contains(name) ? name : null;
    };
  }

  private static boolean isWellFormed(String name, String value) {
    return switch (name) {
      case "min_ram" ->
          Memory.gigabytes(value) > 0 && Memory.gigabytes(value) <= Limits.MOST_RAM_GB;
      case "accelerator" -> Accelerator.parse(value) != null;
      case "cpu_count" ->
          value.matches("[1-9][0-9]{0,8}") && Integer.parseInt(value) <= Limits.MOST_CPUS;
      default -> value.matches("[1-9][0-9]{0,8}");
    };
  }

  private static String expected(String name) {
    return switch (name) {
      case "min_ram" ->
          "an amount of memory that a machine can have, in plain digits with a unit such as MB, GB"
              + " or GiB";
      case "accelerator" -> "an accelerator in the form type:T;count:N;" + Accelerator.DRIVER;
      case "cpu_count" -> "a whole number from 1 to " + Limits.MOST_CPUS;
      default -> "a whole number above zero";
    };
  }

  private static String closest(String name, String value) {
    String guess =
        switch (name) {
          case "min_ram" -> closestAmount(value);
          case "accelerator" ->
              GpuOffer.types().stream()
                  .filter(value::contains)
                  .findFirst()
                  .map(type -> Accelerator.gpu(type, 1).toString())
                  .orElse("");
          default -> value.replaceFirst("^-", "");
        };
    if (isWellFormed(name, value) || isWellFormed(name, guess)) {
      return isWellFormed(name, value) ? value : guess;
    }
    return switch (name) {
      case "min_ram" -> "16GB";
      case "accelerator" -> EXAMPLE_ACCELERATOR;
      default -> "4";
    };
  }

  private static String closestAmount(String value) {
    Matcher amount = LOOSE_AMOUNT.matcher(value.toUpperCase(Locale.ROOT));
    if (!amount.matches()) {
      return "";
    }
    String number = amount.group(1).replaceAll("[,_](?=[0-9]{3})", "").replace(',', '.');
    if (amount.group(2) != null) {
      return number + amount.group(2) + Text.lower(amount.group(3)) + "B";
    }
    int digits = number.replaceFirst("\\..*", "").length();
    return number + (digits <= 3 ? "GB" : digits <= 6 ? "MB" : "B");
  }
}
