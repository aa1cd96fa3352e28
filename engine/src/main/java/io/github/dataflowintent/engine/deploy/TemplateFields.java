package io.github.dataflowintent.engine.deploy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.input.Launcher;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.model.ValueType;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.read.OptionNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Collects the fields of a template's launch, under any tool's names, into a {@link Deployment}.
 */
final class TemplateFields {
  private final LaunchFormat format;
  private final Spelling spelling;
  private final List<Given> settings = new ArrayList<>();
  private final List<Given> overrides = new ArrayList<>();
  private final List<Given> parameters = new ArrayList<>();
  private final Set<String> parameterNames = new HashSet<>();
  private final List<Unknown> unknown = new ArrayList<>();
  private final List<Launcher.Slip> slips = new ArrayList<>();
  private final Map<String, String> renames = new LinkedHashMap<>();
  private @Nullable Source renamesSource;

  /**
   * A field, under the name that the user wrote.
   *
   * @param sensitiveAs what to call its value in place of printing it; null unless it is sensitive
   */
  record Source(LaunchField field, String name, @Nullable String sensitiveAs) {
    Source(LaunchField field, String name) {
      this(field, name, null);
    }
  }

  TemplateFields(LaunchFormat format) {
    this.format = format;
    this.spelling = new Spelling(format);
  }

  /** Adds a field's one value, or one item of a list. */
  void add(Source source, String value) {
    switch (source.field()) {
      case TEMPLATE_FILE -> {
        if (!value.startsWith("gs://")) {
          refuse(
              spelling.name(source.name()) + " is not on Cloud Storage.",
              "Give a path that starts with gs://.");
        }
      }
      case LAUNCHER -> {}
      case PIPELINE_OPTIONS -> addOption(source, value.replaceFirst("^--", ""));
      case EXPERIMENTS -> settings.addAll(read(source, value, spelling.item(source.name(), value)));
      default ->
          settings.addAll(
              read(
                  source,
                  value,
                  source.field().wordsIn(format).containsValue(value)
                      ? spelling.word(source.name(), value)
                      : spelling.field(source.name(), value)));
    }
  }

  /** Adds a setting that no field gives outright. */
  void addImplied(RawSetting setting, @Nullable String sensitiveAs) {
    settings.add(new Given(setting, sensitiveAs));
  }

  /** Adds entries of a map. */
  void addEntries(Source source, Map<String, String> entries) {
    if (source.field() == LaunchField.RENAMES) {
      renames.putAll(entries);
      renamesSource =
          renamesSource == null || source.sensitiveAs() != null ? source : renamesSource;
      return;
    }
    entries.forEach(
        (key, value) -> {
          Origin origin = spelling.entry(source.name(), key, value);
          if (source.field() == LaunchField.LABELS) {
            addImplied(
                new RawSetting(new Key(Key.LABELS, key), value, origin), source.sensitiveAs());
          } else {
            addParameter(source, new RawSetting(Key.of(key), value, origin));
          }
        });
  }

  /** Adds a field whose value cannot be known, or with a key one entry of it. */
  void addUnknown(Source source, @Nullable String key, String why) {
    String name = spelling.name(source.name()) + (key == null ? "" : "." + Text.excerpt(key));
    Key sets =
        switch (source.field()) {
          case PARAMETERS, PIPELINE_OPTIONS ->
              key != null
                  ? Parameters.keyOf(key, format)
                  : source.field() == LaunchField.PARAMETERS && format.isClassic()
                      ? Unknown.ANY_PARAMETER
                      : Unknown.ANY_OPTION;
          case LABELS -> new Key(Key.LABELS, requireNonNullElse(key, ""));
          // No rule misses these.
          case PROJECT, RENAMES -> null;
          default -> source.field().key();
        };
    if (sets != null) {
      unknown.add(new Unknown(sets, name, why));
    }
  }

  void addUnknownRegion(String why) {
    unknown.add(new Unknown(Keys.REGION, "the region", why));
  }

  void refuse(String problem, String fix) {
    slips.add(new Launcher.Slip(true, problem, fix));
  }

  /**
   * Refuses a name that the format lacks, if it is plainly meant as one of its fields or of Beam's
   * options.
   *
   * @throws UnreadableException if it is not, since a later version of the tool may have it
   */
  void refuseName(String name) {
    String simple = name.substring(name.lastIndexOf('.') + 1);
    String option = OptionNames.beamOption(simple);
    String nearest = Text.nearest(name, LaunchField.allIn(format).keySet());
    LaunchField field = option == null ? null : LaunchField.setting(option);
    String known = field == null ? null : field.nameIn(format);
    String problem =
        spelling.name(Text.excerpt(name))
            + " is not a "
            + (format.isGcloud() ? "flag" : "field")
            + " of the launch of a "
            + (format.isClassic() ? "classic template" : "Flex Template");
    if (option == null && nearest == null) {
      throw new UnreadableException(problem + " that this checker knows.");
    }
    String instead = option == null ? nearest : known;
    refuse(
        problem + ".",
        "Write "
            + (instead != null ? spelling.name(instead) : "--" + option + "=<value>")
            + " instead.");
  }

  /** Returns the setting that a field's value gives, if it gives one. */
  private List<Given> read(Source source, String value, Origin origin) {
    Key key = requireNonNull(source.field().key());
    Map<String, String> words = source.field().wordsIn(format);
    // Of two values with one word, the later name is the one that Beam has not deprecated.
    String beams =
        words.keySet().stream()
            .filter(candidate -> value.equals(words.get(candidate)))
            .max(Comparator.naturalOrder())
            .orElse(null);
    if (beams != null) {
      return List.of(
          new Given(
              new RawSetting(key, beams, Origin.of(Channel.FLAG, origin.toString())),
              source.sensitiveAs()));
    }
    if (words.isEmpty()
        || (source.field() == LaunchField.AUTOSCALING
            && format.isTerraform()
            && words.containsKey(value))) {
      if (!value.equals(value.strip())
          && requireNonNull(BeamOptions.type(key.option())).value() == ValueType.TEXT) {
        refuse(
            "The value of "
                + spelling.name(source.name())
                + " has a space or a line break around it, which becomes part of it.",
            "Remove that. If it comes from a file, save that with Unix line endings.");
      }
      return List.of(new Given(new RawSetting(key, value, origin), source.sensitiveAs()));
    }
    if (format.isGcloud() || !value.matches("[A-Z_]+_(UNSPECIFIED|UNKNOWN)")) {
      refuse(
          spelling.name(source.name()) + " has a value that it does not take.",
          "Write one of " + Text.list(new TreeSet<>(words.values())) + ".");
    }
    return List.of();
  }

  private void addOption(Source source, String text) {
    String[] nameAndValue = text.split("=", 2);
    Origin item = spelling.item(source.name(), "");
    String name = nameAndValue[0];
    RawSetting option =
        nameAndValue.length == 1
            ? new RawSetting(Key.of(name), "true", item.within(name, ""))
            : new RawSetting(
                Key.of(name), nameAndValue[1], item.within(name + "=", nameAndValue[1]));
    (BeamOptions.type(name) != null ? overrides : parameters)
        .add(new Given(option, source.sensitiveAs()));
  }

  private void addParameter(Source source, RawSetting parameter) {
    String name = parameter.key().option();
    LaunchField moved = Parameters.movedField(name, format);
    if (!name.equals(name.strip())) {
      slips.add(
          new Launcher.Slip(
              false,
              "A name in "
                  + spelling.name(source.name())
                  + " has a space or a line break around it, which becomes part of it.",
              "Remove that."));
    }
    if (moved == LaunchField.LAUNCHER
        || (parameter.value().isEmpty() && (moved != null || BeamOptions.type(name) != null))) {
      return;
    }
    if (moved != null) {
      overrides.addAll(
          read(
              new Source(moved, name, source.sensitiveAs()),
              parameter.value(),
              parameter.origin()));
    } else if (Parameters.isBeams(name, parameter.value())) {
      overrides.add(new Given(parameter, source.sensitiveAs()));
    } else {
      parameters.add(new Given(parameter, source.sensitiveAs()));
      parameterNames.add(name);
    }
  }

  Deployment deployment(String name, @Nullable Origin cancels) {
    if (renamesSource != null && !renames.isEmpty()) {
      addImplied(
          new RawSetting(
              Keys.NAME_MAPPING,
              Json.object(renames),
              Origin.of(Channel.FLAG, spelling.name(renamesSource.name()))),
          renamesSource.sensitiveAs());
    }
    Map<String, Given> overriding = new HashMap<>();
    overrides.stream()
        .filter(given -> !given.raw().key().isEntry())
        .forEach(given -> overriding.put(given.option(), given));
    List<Given> all = new ArrayList<>();
    List<Given> rivals = new ArrayList<>();
    for (Given field : settings) {
      Given other = overriding.get(field.option());
      if (other == null) {
        all.add(field);
      } else if (!other.raw().value().equals(field.raw().value())) {
        // Terraform's provider puts the parameter in the field's place.
        if (format != LaunchFormat.TERRAFORM_FLEX) {
          rivals.add(field);
        }
        slips.add(
            new Launcher.Slip(
                false,
                "The launch gives "
                    + field.option()
                    + " one value in "
                    + nameOf(field)
                    + ", and another as a parameter or an option.",
                "Keep one of them."));
      }
    }
    all.addAll(overrides);
    return new Deployment(
        name,
        new Launcher(format, slips, List.of(), parameterNames, cancels),
        List.of(),
        all,
        rivals,
        parameters,
        unknown);
  }

  private String nameOf(Given field) {
    LaunchField known = LaunchField.setting(field.option());
    String name = known == null ? null : known.nameIn(format);
    return name == null ? "a field" : spelling.name(name);
  }
}
