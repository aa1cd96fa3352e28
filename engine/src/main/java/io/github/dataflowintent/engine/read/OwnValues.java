package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Findings;
import io.github.dataflowintent.engine.model.Input;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.OwnOption;
import io.github.dataflowintent.engine.model.OwnOptions;
import io.github.dataflowintent.engine.model.OwnValue;
import io.github.dataflowintent.engine.model.Source;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Checks and merges the values of the user's own options, without ever showing one. */
final class OwnValues {
  private final Map<String, OwnValue> byName = new HashMap<>();
  private final OwnOptions options;
  private final Findings out;

  /** The texts of each written value, which are copied into it only at the end. */
  private final Map<String, List<String>> texts = new HashMap<>();

  OwnValues(OwnOptions options, Findings out) {
    this.options = options;
    this.out = out;
  }

  Map<String, OwnValue> byName() {
    Map<String, OwnValue> all = new HashMap<>(byName);
    texts.forEach(
        (name, written) ->
            all.put(
                name, new OwnValue.Written(written, requireNonNull(byName.get(name)).origin())));
    return all;
  }

  void putAll(Map<String, OwnValue> values) {
    byName.putAll(values);
    texts.keySet().removeAll(values.keySet());
  }

  /** Reads one value. The option is null when its type is not known yet. */
  void read(Input input, @Nullable OwnOption option) {
    String name = input.key().option();
    Origin origin = OptionNames.hidden(input.origin());
    if ((origin.source() == Source.FLAG || origin.isIntent())
        && FlagSyntax.holdsFlag(input.value(), options, true)) {
      FlagSyntax.reportJoined(InputRules.IN_VALUE, origin, name, out);
    }
    String value = option == null ? input.value() : clean(input, option, origin);
    OwnValue earlier = byName.get(name);
    Source source = origin.source();
    if (earlier == null || earlier.origin().source().precedence() < source.precedence()) {
      byName.put(name, new OwnValue.Written(List.of(), origin));
      texts.put(name, new ArrayList<>(List.of(value)));
    } else if (earlier.origin().source() == source && texts.containsKey(name)) {
      repeat(name, value, option, origin);
    }
  }

  private void repeat(String name, String value, @Nullable OwnOption option, Origin origin) {
    List<String> written = requireNonNull(texts.get(name));
    if (option == null || option.type().list()) {
      written.add(value);
    } else if (!written.contains(value)) {
      out.report(InputRules.REPEATED, origin)
          .problem("--%s is given twice with different values. This option takes one value.", name)
          .fix("Keep one of them.");
    }
  }

  /** Returns the value for Beam. A faulty one is reported, and stays as it is. */
  private String clean(Input input, OwnOption option, Origin origin) {
    String value = input.value();
    OptionType type = option.type();
    boolean text = type.value() == ValueType.TEXT;
    if (value.isEmpty() && (option.required() || !text)) {
      BeamValues.reportEmpty(InputRules.EMPTY.firmIf(!text), origin.with(""), out);
      return value;
    }
    if (input.isBare() && type.value() != ValueType.BOOLEAN && type.value() != ValueType.OTHER) {
      BeamValues.reportBare(origin, option.name(), type, out);
      return value;
    }
    if (text || type.value() == ValueType.OTHER) {
      return value;
    }
    StringJoiner clean = new StringJoiner(",");
    // Like Beam, pass over commas at the end of a list.
    for (String item : type.list() ? value.split(",", 0) : new String[] {value}) {
      String cleanItem = Values.clean(type, item.strip());
      if (cleanItem == null) {
        out.report(InputRules.MALFORMED.firmIf(Values.beamRefuses(type, item)), origin)
            .problem("The value of %s is not %s.", origin, Values.expected(type))
            .fix("Give %s %s.", option.name(), Values.expected(type));
        return value;
      }
      clean.add(cleanItem);
    }
    return clean.toString();
  }
}
