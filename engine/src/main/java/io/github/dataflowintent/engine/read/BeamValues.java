package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the value of one of Beam's options. A faulty value that Beam would take is kept, unread, so
 * that a waiver lets it through unchanged.
 */
final class BeamValues {
  private static final List<Key> COUNTS =
      List.of(
          Keys.NUM_WORKERS,
          Keys.MAX_WORKERS,
          Keys.THREADS,
          Keys.DISK_SIZE,
          Keys.WRITE_FREQUENCY,
          Keys.WRITE_STREAMS);

  /** The options for which the Dataflow runner does not take an empty value to mean none. */
  private static final List<Key> NEVER_EMPTY =
      List.of(
          Keys.PROJECT,
          Keys.REGION,
          Keys.JOB_NAME,
          Keys.GCP_TEMP_LOCATION,
          Keys.STAGING_LOCATION,
          Keys.FILES_TO_STAGE);

  private final UserOptions own;
  private final Moment moment;
  private final Reporter out;
  private final Entries entries;

  BeamValues(UserOptions own, Moment moment, Reporter out) {
    this.own = own;
    this.moment = moment;
    this.out = out;
    this.entries = new Entries(own, out);
  }

  /** Returns the settings that the input gives: none, one, or one for each entry. */
  List<Setting> read(RawSetting input, OptionType type) {
    Key key = input.key();
    // Spaces can be tidied away only on the way to Beam.
    boolean verbatim = moment == Moment.SCRIPT || input.origin().channel() == Channel.CODE;
    boolean beamTrims = type.value() != ValueType.TEXT && !key.equals(Keys.RUNNER);
    String raw = verbatim && !beamTrims ? input.value() : input.value().strip();
    String shown = Redaction.of(key.option(), type, raw, own);
    Origin origin = input.origin().value().isEmpty() ? input.origin() : input.origin().with(shown);
    Setting setting = Setting.given(key, shown, origin).withRaw(raw);
    if (key.equals(Keys.EXPLAIN)) {
      return readPlanTarget(setting);
    }
    if (Keys.BASELINE_FLAGS.contains(key) && !namesFile(setting)) {
      return List.of();
    }
    if (raw.isEmpty() || (type.list() && raw.replace(",", "").isBlank())) {
      return readEmpty(setting.withRaw(""), type);
    }
    if (input.isBare() && type.value() != ValueType.BOOLEAN) {
      reportBare(origin, key.option(), type, out);
      return keepIfBeamTakesIt(setting, type);
    }
    if (JsonValues.isObject(key.option(), type)) {
      return readObject(setting);
    }
    BooleanSupplier refused =
        () ->
            key.option().equals(Key.HINTS)
                ? Hints.beamRefusesAny(raw)
                : Values.beamRefuses(type, raw);
    if (runsOn(setting, raw, refused)) {
      return refused.getAsBoolean() ? List.of() : List.of(setting.unread());
    }
    return key.isEntry()
        ? entries.read(key.option(), raw, origin, verbatim)
        : readPlain(setting, type);
  }

  private List<Setting> readEmpty(Setting setting, OptionType type) {
    Key key = setting.key();
    boolean refused = type.value() != ValueType.TEXT || key.option().equals(Key.HINTS);
    Rule rule =
        NEVER_EMPTY.contains(key) ? InputRules.EMPTY.onDataflowOnly() : InputRules.LEFT_EMPTY;
    reportEmpty(refused ? InputRules.EMPTY.firmIf(true) : rule, setting.origin(), out);
    return refused || type.list() ? List.of() : List.of(setting.unread());
  }

  static void reportEmpty(Rule rule, Origin origin, Reporter out) {
    out.report(rule, origin)
        .problem("%s has an empty value, as an unset variable leaves it.", origin)
        .fix("Write %s, or remove it.", origin.with("<value>"));
  }

  static void reportBare(Origin origin, String name, OptionType type, Reporter out) {
    out.report(InputRules.EMPTY.firmIf(Values.beamRefuses(type, "true")), origin)
        .problem("%s has no value. Beam would read it as \"true\".", origin)
        .fix("Write --%s=<value>, or remove it.", name);
  }

  /** Reports text that holds another flag, and returns whether it does. */
  private boolean runsOn(Setting setting, String text, BooleanSupplier refused) {
    Channel channel = setting.origin().channel();
    boolean typed = channel != Channel.SETTER && channel != Channel.CODE;
    if (!typed || !FlagSyntax.holdsFlag(text, own, false)) {
      return false;
    }
    FlagSyntax.reportJoined(
        InputRules.JOINED.firmIf(refused.getAsBoolean()),
        setting.origin(),
        setting.key().option(),
        out);
    return true;
  }

  private static List<Setting> keepIfBeamTakesIt(Setting setting, OptionType type) {
    return Values.beamRefuses(type, setting.raw()) ? List.of() : List.of(setting.unread());
  }

  private List<Setting> readObject(Setting setting) {
    String option = setting.key().option();
    Origin origin = setting.origin();
    String object = JsonValues.leadingObject(option, setting.raw());
    if (object.isEmpty()) {
      OptionType map = OptionType.of(ValueType.TEXT_MAP);
      reportMalformed(InputRules.MALFORMED.firmIf(!setting.raw().equals("null")), setting, map);
      return List.of();
    }
    String rest = setting.raw().substring(object.length());
    if (!rest.isEmpty() && !runsOn(setting, " " + rest, () -> false)) {
      out.report(InputRules.MALFORMED, origin)
          .problem(
              "The value of --%s goes on after its closing brace, and Beam drops the rest.", option)
          .fix("Give one JSON object, and pass each flag as its own argument.");
    }
    String level = JsonValues.unknownLevel(option, object);
    if (level != null) {
      out.report(InputRules.MALFORMED.firmIf(true), origin)
          .problem(
              "%s names the log level %s, which Beam does not have.", origin, Text.excerpt(level))
          .fix("Use one of %s.", Text.list(JsonValues.LOG_LEVELS));
      return List.of();
    }
    return option.equals(Key.LABELS)
        ? entries.readLabels(object, origin)
        : List.of(setting.withRaw(object));
  }

  private List<Setting> readPlain(Setting setting, OptionType type) {
    Origin origin = setting.origin();
    String raw = setting.raw();
    boolean text = type.value() == ValueType.TEXT || type.value() == ValueType.OTHER;
    Rule malformed = InputRules.MALFORMED.onDataflowOnly().firmIf(Values.beamRefuses(type, raw));
    if (type.value() != ValueType.OTHER && !Values.unquoted(raw).equals(raw)) {
      out.report(malformed, origin)
          .problem("%s has quotes around its value, which would become part of it.", origin)
          .fix(
              "Write %s.",
              origin.with(Values.closest(type, setting.value().equals(raw) ? raw : "")));
      return keepIfBeamTakesIt(setting, type);
    }
    String clean = Values.clean(type, setting.value());
    if (clean == null) {
      reportMalformed(malformed, setting, type);
      return keepIfBeamTakesIt(setting, type);
    }
    Setting read = text ? setting : Setting.given(setting.key(), clean, origin);
    return List.of(isInRange(read) ? read : read.unread());
  }

  private void reportMalformed(Rule rule, Setting setting, OptionType type) {
    out.report(rule, setting)
        .problem("%s is not %s.", setting, Values.expected(type))
        .fix(
            "Write %s.",
            setting
                .origin()
                .with(
                    JsonValues.withLevelsCorrected(
                        setting.key().option(), Values.closest(type, setting.value()))));
  }

  private boolean isInRange(Setting setting) {
    Key key = setting.key();
    // To Beam zero means unset, and scripts pass it; nobody calls a setter to say so.
    boolean setter = setting.origin().channel() == Channel.SETTER;
    int least = setter || key.equals(Keys.WRITE_FREQUENCY) ? 1 : 0;
    if (!COUNTS.contains(key) || setting.intValue() >= least) {
      return true;
    }
    out.report(InputRules.OUT_OF_RANGE.onDataflowOnly().firmIf(setter), setting)
        .problem("%s is not a number above zero.", setting)
        .fix("Write %s, or remove it.", setting.origin().with(key.equals(Keys.DISK_SIZE) ? 30 : 1));
    return false;
  }

  /** No waiver may turn a faulty {@code --explain} into a launch. */
  private List<Setting> readPlanTarget(Setting setting) {
    if (Text.lower(setting.raw()).matches("true|false|[^\\x00=]+\\.(html?|json)")) {
      return List.of(setting);
    }
    out.report(InputRules.MALFORMED.firmIf(true), setting)
        .problem("%s names neither an HTML nor a JSON file.", setting)
        .fix("Write %s, or give no value to print the plan.", setting.origin().with("plan.html"));
    return List.of();
  }

  /** A check that is skipped would pass, so this is an error on any runner. */
  private boolean namesFile(Setting setting) {
    String fault = faultInPath(setting.raw());
    if (fault != null) {
      out.report(InputRules.MALFORMED, setting)
          .problem("%s %s.", setting, fault)
          .fix(
              "Write --%s=<file>, with a plain path or one such as gs://<bucket>/<file>.",
              setting.key());
    }
    return fault == null;
  }

  private static @Nullable String faultInPath(String path) {
    if (!Values.unquoted(path).equals(path)) {
      return "has quotes around its value, which would become part of it";
    }
    if (path.startsWith("~") || path.startsWith("file:")) {
      return "would be read as a folder named "
          + (path.startsWith("~") ? "~, which a shell does not expand there" : "file:");
    }
    return path.matches("(?is)|true|false|.*[/\\\\]|\\w+://[^/]*") ? "names no file" : null;
  }
}
