package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits command-line arguments into names and values, and reports those that Beam would refuse.
 * Such an argument may be a piece of a secret, so only what is known not to be one is quoted.
 */
final class FlagSyntax {
  // Word processors and chat clients turn hyphens into the other dashes here.
  private static final String DASH = "[-\\u2010-\\u2015\\u2212]";
  private static final String SPACE = "[\\s\\h\\v\\p{Cf}]";

  private static final Pattern FLAG =
      Pattern.compile(
          "("
              + SPACE
              + "*+)("
              + DASH
              + "*+)((?:[\\p{L}_$]|(?<=--)\\p{N})[\\p{L}\\p{N}_$.-]{0,200}+)("
              + SPACE
              + "*+=|"
              + SPACE
              + "++|$)(.*)",
          Pattern.DOTALL);

  private static final Pattern ANOTHER_FLAG =
      Pattern.compile(
          "(?:^|" + SPACE + ")['\"\\u2018\\u201c]?(" + DASH + "{0,2}+)(\\p{L}[\\w-]{0,200}+)(=?)");

  /** An argument in the shape of a flag, rightly written or not. */
  private record Parts(String margin, String dashes, String name, String separator, String value) {
    static @Nullable Parts of(String argument) {
      Matcher flag = FLAG.matcher(argument);
      return flag.matches()
          ? new Parts(flag.group(1), flag.group(2), flag.group(3), flag.group(4), flag.group(5))
          : null;
    }

    boolean hasTwoHyphens() {
      return dashes.equals("--");
    }

    boolean isBare() {
      return !separator.endsWith("=") && value.isEmpty();
    }
  }

  private final UserOptions own;
  private final Moment moment;
  private final Reporter out;

  /** The last flag whose name can be printed, to say where an argument is. */
  private @Nullable String landmark;

  private FlagSyntax(UserOptions own, Moment moment, Reporter out) {
    this.own = own;
    this.moment = moment;
    this.out = out;
  }

  /** Returns the well-formed flags. Each argument is the value of its origin. */
  static List<RawSetting> parse(
      List<Origin> arguments, UserOptions own, Moment moment, Reporter out) {
    return new FlagSyntax(own, moment, out).parse(arguments);
  }

  private List<RawSetting> parse(List<Origin> arguments) {
    List<RawSetting> flags = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Origin argument = arguments.get(i);
      if (argument.value().isEmpty() || (argument.value().isBlank() && moment != Moment.SCRIPT)) {
        continue;
      }
      Parts flag = Parts.of(argument.value());
      if (flag == null || !isMeantAsFlag(flag)) {
        reportStray(argument, i);
        continue;
      }
      String name = flag.name();
      String next = i + 1 < arguments.size() ? arguments.get(i + 1).value() : "";
      if (flag.isBare() && isValueOf(name, next)) {
        reportMisspelt(argument, new Parts("", flag.dashes(), name, " ", next));
        i++;
      } else if (!flag.hasTwoHyphens() || !(flag.isBare() || flag.separator().equals("="))) {
        reportMisspelt(argument, flag);
      } else {
        checkMargin(argument, flag);
        flags.add(
            flag.isBare()
                ? new RawSetting(Key.of(name), "true", argument.within("--" + name, ""))
                : new RawSetting(
                    Key.of(name), flag.value(), argument.within("--" + name + "=", flag.value())));
      }
      landmark = name;
    }
    return flags;
  }

  /** A name that nobody knows, without its two hyphens, may be the rest of a value. */
  private boolean isMeantAsFlag(Parts flag) {
    boolean shaped = !flag.dashes().isEmpty() || flag.separator().endsWith("=");
    return shaped && (flag.hasTwoHyphens() || isKnown(flag.name(), own));
  }

  /** Returns whether the argument after a bare flag was meant as its value. */
  private boolean isValueOf(String name, String argument) {
    Parts flag = Parts.of(argument);
    boolean anotherFlag =
        flag != null
            && (flag.hasTwoHyphens()
                || (isKnown(flag.name(), own) && (!flag.dashes().isEmpty() || !flag.isBare())));
    OptionType type = BeamOptions.type(name);
    boolean needsNone =
        type != null
            && type.value() == ValueType.BOOLEAN
            && !argument.matches("(?i)true|false|yes|no|on|off|[01]");
    return !argument.isBlank() && !anotherFlag && !needsNone;
  }

  private void checkMargin(Origin argument, Parts flag) {
    if (moment == Moment.SCRIPT && flag.isBare() && !flag.separator().isEmpty()) {
      out.report(InputRules.SYNTAX.waivable(Rule.Waivable.ALWAYS), argument)
          .problem(
              "--%s has a space or a carriage return after its name, so Beam refuses it.",
              flag.name())
          .fix("Remove that. If the flags come from a file, save it with Unix line endings.");
    }
    boolean invisible = !flag.margin().isBlank();
    if (invisible || (!flag.margin().isEmpty() && moment == Moment.SCRIPT)) {
      out.report(
              invisible ? InputRules.SYNTAX : InputRules.SYNTAX.waivable(Rule.Waivable.ALWAYS),
              argument)
          .problem(
              "--%s has %s before its hyphens, so Beam refuses it.",
              flag.name(),
              flag.margin().contains("\uFEFF")
                  ? "a byte-order mark"
                  : "a space or an invisible character")
          .fix(
              "Remove that. If the flags come from a file, save it as UTF-8 without a byte-order"
                  + " mark.");
    }
  }

  private void reportStray(Origin argument, int index) {
    out.report(InputRules.SYNTAX, argument)
        .problem(
            "Argument %d, %s, is not a flag. Beam reads only --name=value.",
            index + 1, landmark == null ? "before any flag" : "after --" + landmark)
        .fix("Write it as --name=value, and quote any value that holds a space.");
  }

  private void reportMisspelt(Origin argument, Parts flag) {
    String name = flag.name();
    boolean beams = isBeams(name, own);
    if (beams && holdsFlag(flag.value(), own, false)) {
      reportJoined(InputRules.JOINED.firmIf(true), argument, name, out);
      return;
    }
    // A plain word without a dash, as in project=x, may be a piece of a query that a shell split.
    boolean plainWord = flag.dashes().isEmpty() && name.matches("[a-z]+|[A-Z]+");
    String shown = shown(name, flag.value(), beams && !plainWord);
    String correct =
        beams
            ? OptionNames.javaForm(name, flag.separator().isEmpty() ? "true" : shown)
            : "--" + name + (shown.isEmpty() ? "" : "=" + shown);
    out.report(InputRules.SYNTAX, argument)
        .problem(
            "%s is not in the form that Beam reads: two hyphens, the name, an equals sign and the"
                + " value, with no spaces.",
            argument.with(flag.dashes() + name + flag.separator() + shown))
        .fix("Write %s.", argument.with(correct));
  }

  private String shown(String name, String value, boolean beams) {
    return beams ? OptionNames.shown(name, value.strip(), own) : value.isEmpty() ? "" : "<value>";
  }

  /**
   * Returns whether a value runs on into another flag.
   *
   * @param freeText whether it may well hold words with dashes, as SQL or a command does
   */
  static boolean holdsFlag(String value, UserOptions own, boolean freeText) {
    Matcher another = ANOTHER_FLAG.matcher(value);
    while (another.find()) {
      String dashes = another.group(1);
      boolean assigns = !another.group(3).isEmpty();
      boolean shaped =
          dashes.isEmpty()
              ? assigns && another.start() > 0 && !freeText
              : assigns || !dashes.equals("-");
      if (shaped && ((!freeText && !dashes.isEmpty()) || isKnown(another.group(2), own))) {
        return true;
      }
    }
    return false;
  }

  static void reportJoined(Rule rule, Origin argument, String name, Reporter out) {
    out.report(rule, argument)
        .problem(
            "The value of --%s runs on into another flag, which Beam would not see as one.", name)
        .fix("Pass each flag as its own argument; in a shell, do not quote them together.");
  }

  private static boolean isBeams(String name, UserOptions own) {
    return BeamOptions.type(name) != null || OptionNames.isCertainlyBeams(name, own);
  }

  private static boolean isKnown(String name, UserOptions own) {
    return own.byName().containsKey(name) || OptionNames.beamOption(name) != null;
  }
}
