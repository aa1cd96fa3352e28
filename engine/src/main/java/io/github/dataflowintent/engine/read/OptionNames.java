package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.Feature;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Judges names that are neither Beam's nor the user's: other tools' spellings, slips and strangers.
 */
public final class OptionNames {
  private static final int SHORTEST_DISTINCTIVE_NAME = 8;

  private static final Pattern DATAFLOWS_OWN_WORDS =
      Pattern.compile(
          "(?i)worker|dataflow|windmill|flexRS|streamingEngine|autoscaling|publicIps|diskSize|gcpTemp|sdk|transformName");

  private OptionNames() {}

  /** Returns the option of Beam's that the name is some tool's spelling of. */
  public static @Nullable String beamOption(String name) {
    BeamOptions.Alias alias = BeamOptions.alias(name);
    return alias != null ? alias.option() : sameButForSpelling(name, BeamOptions.names());
  }

  /** Returns the user's option that the name is a spelling of. It comes before any of Beam's. */
  static @Nullable String userOption(String name, UserOptions own) {
    String squashed = Text.squash(name);
    return own.byName().keySet().stream()
        .filter(option -> BeamOptions.type(option) == null && Text.squash(option).equals(squashed))
        .findFirst()
        .orElse(null);
  }

  /**
   * Returns whether the name is a spelling of one of Beam's options that nobody would choose for an
   * option of their own, and of none that the user has.
   */
  static boolean isCertainlyBeams(String name, UserOptions own) {
    return isDistinctive(name) && userOption(name, own) == null;
  }

  private static boolean isDistinctive(String name) {
    BeamOptions.Alias alias = BeamOptions.alias(name);
    if (alias != null) {
      // An alias in camel case, such as machineType, is a fair name for a user's own option.
      return alias.name().equals(snakeCase(name));
    }
    String option = sameButForSpelling(name, BeamOptions.names());
    if (option == null) {
      return false;
    }
    Key key = Key.of(option);
    boolean launchOption = key.isEntry() || Keys.plainOptions().contains(key);
    boolean separated = Text.squash(name).length() < name.length();
    return (launchOption && separated)
        || key.isEntry()
        || DATAFLOWS_OWN_WORDS.matcher(option).find();
  }

  /** Returns what may be printed of a value for a name that {@link #beamOption} recognises. */
  static String shown(String name, String value, UserOptions own) {
    String option = requireNonNull(beamOption(name));
    return Redaction.of(option, requireNonNull(BeamOptions.type(option)), value, own);
  }

  private static String snakeCase(String name) {
    return Text.lower(name).replace('-', '_');
  }

  /** Returns the Java flag for a name that {@link #beamOption} recognises. */
  static String javaForm(String name, String value) {
    BeamOptions.Alias alias = BeamOptions.alias(name);
    String option = requireNonNull(beamOption(name));
    if (alias != null && alias.impliedValue() != null) {
      return "--"
          + option
          + "="
          + (value.equalsIgnoreCase("false") ? "true" : alias.impliedValue());
    }
    return "--" + option + "=" + Values.closest(requireNonNull(BeamOptions.type(option)), value);
  }

  /** Reports what is wrong with an unknown name, and returns whether the flag passes through. */
  static boolean passesThrough(RawSetting input, UserOptions own, Reporter out) {
    String name = input.key().option();
    if (name.equals("help")) {
      return true;
    }
    Origin at = input.origin();
    String correct = certainSpelling(input, own);
    if (correct != null) {
      boolean beams = isCertainlyBeams(name, own) && !input.isBare();
      // Until every interface is known, one of them may yet declare this name.
      out.report(InputRules.SPELLING.firmIf(own.complete()), at)
          .problem(
              "%s is not how Beam's Java SDK spells this option.",
              beams ? at.with(shown(name, input.value(), own)) : hidden(at))
          .fix("Write %s.", inFormOf(at, correct));
      return !own.complete();
    }
    String beams =
        requireNonNullElse(
            beamOption(name),
            requireNonNullElse(Text.nearest(Text.squash(name), BeamOptions.names()), ""));
    List<String> others = new ArrayList<>(own.byName().keySet());
    Keys.BASELINE_FLAGS.forEach(flag -> others.add(flag.option()));
    String nearest = beams.isEmpty() ? Text.nearest(name, others) : beams;
    String fix =
        nearest == null
            ? "Remove it, or declare it in your options interface."
            : "Rename it to " + nearest + ", or declare it in your options interface.";
    boolean slipForBeams =
        beams.length() >= SHORTEST_DISTINCTIVE_NAME || beams.equalsIgnoreCase(name);
    if (!own.complete()) {
      if (slipForBeams) {
        out.report(InputRules.NEAR_MISS, at)
            .problem("%s is not one of Beam's options, but is close to one.", hidden(at))
            .fix("%s", fix);
      }
      return true;
    }
    if (at.channel() == Channel.SHARED_CONFIG && !slipForBeams) {
      out.report(InputRules.CONFIG_UNUSED, at)
          .problem("%s is not an option of this pipeline, so it is left out.", hidden(at))
          .fix(
              "If it is for another pipeline, name that one: dataflow.<class>.%s. Otherwise: %s",
              Text.excerpt(name), fix);
    } else {
      out.report(InputRules.UNKNOWN, at)
          .problem("%s is neither one of Beam's options nor one of yours.", hidden(at))
          .fix("%s", fix);
    }
    return false;
  }

  /** Returns the flag to write instead, when the name cannot be meant as an option of its own. */
  private static @Nullable String certainSpelling(RawSetting input, UserOptions own) {
    String name = input.key().option();
    String snakeCase = snakeCase(name);
    if (isCertainlyBeams(name, own)) {
      return javaForm(name, shown(name, input.value(), own));
    }
    String owns = userOption(name, own);
    if (owns != null) {
      return "--" + owns + "=<value>";
    }
    if (own.complete() && BeamOptions.alias(name) == null && beamOption(name) != null) {
      return "--" + beamOption(name) + "=<value>";
    }
    if (snakeCase.equals("additional_pipeline_options")) {
      return "--<name>=<value>";
    }
    Feature feature = Feature.named(snakeCase);
    String value = input.value().equals("true") ? "" : Redaction.cut(input.value());
    if (feature != null) {
      return (feature.isServiceOption() ? Key.serviceOption(snakeCase) : Key.experiment(snakeCase))
          .flag(value);
    }
    if (Hints.NAMES.contains(snakeCase) && snakeCase.contains("_")) {
      return Key.hint(snakeCase).flag(value);
    }
    // Scio and other front ends take such names before Beam sees them.
    return own.complete() && name.contains("-") ? "--" + camelCase(name) + "=<value>" : null;
  }

  private static @Nullable String sameButForSpelling(String name, Set<String> names) {
    String squashed = Text.squash(name);
    for (String candidate : names) {
      if (candidate.length() == squashed.length() && candidate.equalsIgnoreCase(squashed)) {
        return candidate;
      }
    }
    return null;
  }

  private static String camelCase(String name) {
    return Pattern.compile("-+(\\p{L}?)")
        .matcher(name)
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }

  /** Masks the value, unless the flag stood alone and has none. */
  static Origin hidden(Origin origin) {
    return origin.value().isEmpty() ? origin : origin.masked();
  }

  private static String inFormOf(Origin origin, String flag) {
    return switch (origin.channel()) {
      case SHARED_CONFIG -> ConfigKeys.PREFIX + flag.substring(2);
      case PIPELINE_CONFIG ->
          origin.before().substring(0, origin.before().indexOf('.', ConfigKeys.PREFIX.length()) + 1)
              + flag.substring(2);
      default -> flag;
    };
  }
}
