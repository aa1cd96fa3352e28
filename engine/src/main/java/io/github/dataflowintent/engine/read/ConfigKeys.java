package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks a pipeline's values out of configuration: {@code dataflow.[<class>.]<flag>}. */
public final class ConfigKeys {
  public static final String PREFIX = "dataflow.";

  /** MicroProfile's key for the active profiles, whose keys start with {@code %name.}. */
  public static final String PROFILE = "mp.config.profile";

  /** Stands for an expression that expands to nothing. */
  public static final String UNEXPANDED = "${}";

  private ConfigKeys() {}

  /** Returns the configuration with the active profiles' values in place; the last one wins. */
  private static Map<String, String> withProfile(Map<String, String> config) {
    Map<String, Map<String, String>> byProfile = new HashMap<>();
    config.forEach(
        (key, value) -> {
          int dot = key.indexOf('.');
          if (key.startsWith("%") && mayBeOurs(key)) {
            byProfile
                .computeIfAbsent(key.substring(1, dot), unused -> new HashMap<>())
                .put(key.substring(dot + 1), value);
          }
        });
    Map<String, String> active = new TreeMap<>(config);
    for (String profile : config.getOrDefault(PROFILE, "").split(",", -1)) {
      // An empty value is how a profile takes a key back.
      requireNonNullElse(byProfile.remove(profile.strip()), Map.<String, String>of())
          .forEach(
              (key, value) ->
                  active.compute(key, (unused, shared) -> value.isEmpty() ? null : value));
    }
    return active;
  }

  /** Returns whether the key has our prefix, with or without a profile before it. */
  static boolean mayBeOurs(String key) {
    return key.startsWith(PREFIX, key.startsWith("%") ? key.indexOf('.') + 1 : 0);
  }

  /**
   * Returns the values for the pipeline class of this simple name, and those for every pipeline.
   */
  static List<RawSetting> select(
      Map<String, String> config, @Nullable String pipeline, UserOptions own, Reporter out) {
    List<RawSetting> inputs = new ArrayList<>();
    withProfile(config)
        .forEach(
            (key, value) -> {
              Origin shared =
                  new Origin(Channel.SHARED_CONFIG, Text.excerpt(key) + "=", value, "", null);
              if (!key.startsWith(PREFIX)) {
                if (BeamOptions.type(key) != null) {
                  out.report(InputRules.CONFIG_UNUSED, shared)
                      .problem(
                          "The configuration key %s is left out, because it does not start with"
                              + " \"%s\".",
                          key, PREFIX)
                      .fix("Rename it to %s%s if it is meant for the pipeline.", PREFIX, key);
                }
                return;
              }
              String rest = key.substring(PREFIX.length());
              int dot = rest.indexOf('.');
              if (pipeline != null && dot >= 0 && rest.substring(0, dot).equals(pipeline)) {
                inputs.add(
                    new RawSetting(
                        Key.of(rest.substring(dot + 1)),
                        value,
                        new Origin(Channel.PIPELINE_CONFIG, shared.before(), value, "", null)));
              } else if (dot < 0 || spellsAnOption(rest, own)) {
                inputs.add(new RawSetting(Key.of(rest), value, shared));
              } else if (Key.of(rest.substring(0, dot)).isEntry()) {
                out.report(InputRules.SPELLING.firmIf(true), shared)
                    .problem(
                        "%s is left out: %s is one key, whose value holds every entry.",
                        shared.masked(), rest.substring(0, dot))
                    .fix(
                        "Write %s%s=<value>, with the value as the flag takes it.",
                        PREFIX, rest.substring(0, dot));
              } else if (pipeline != null && rest.substring(0, dot).equalsIgnoreCase(pipeline)) {
                out.report(InputRules.SPELLING.firmIf(true), shared)
                    .problem("%s does not name the class %s exactly.", shared.masked(), pipeline)
                    .fix(
                        "Write %s%s.<flag>, with the flag as Beam's Java SDK spells it.",
                        PREFIX, pipeline);
              }
            });
    return inputs.stream().flatMap(input -> expanded(input, out)).toList();
  }

  /** DATAFLOW_MAX_NUM_WORKERS arrives as dataflow.max.num.workers, and names no class. */
  private static boolean spellsAnOption(String dotted, UserOptions own) {
    return OptionNames.beamOption(dotted) != null
        || (dotted.equals(Text.lower(dotted)) && OptionNames.userOption(dotted, own) != null);
  }

  private static Stream<RawSetting> expanded(RawSetting input, Reporter out) {
    if (!input.value().equals(UNEXPANDED)) {
      return Stream.of(input);
    }
    Origin empty = input.origin().with("");
    if (BeamOptions.type(input.key().option()) == null) {
      return Stream.of(new RawSetting(input.key(), "", empty));
    }
    BeamValues.reportEmpty(InputRules.EMPTY, empty, out);
    return Stream.empty();
  }
}
