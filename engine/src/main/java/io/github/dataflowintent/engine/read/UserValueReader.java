package io.github.dataflowintent.engine.read;

import static java.util.Objects.requireNonNull;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.input.UserValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks and merges the values of the user's own options, without ever showing one. */
final class UserValueReader {
  private final Map<String, UserValue> byName = new HashMap<>();
  private final UserOptions options;
  private final Reporter out;

  /** The texts of each written value, which are copied into it only at the end. */
  private final Map<String, List<String>> texts = new HashMap<>();

  UserValueReader(UserOptions options, Reporter out) {
    this.options = options;
    this.out = out;
  }

  Map<String, UserValue> byName() {
    Map<String, UserValue> all = new HashMap<>(byName);
    texts.forEach(
        (name, written) -> {
          UserValue first = requireNonNull(byName.get(name));
          all.put(name, new UserValue.Written(written, first.origin(), first.overrode()));
        });
    return all;
  }

  void putAll(Map<String, UserValue.Typed> values) {
    values.forEach(
        (name, value) ->
            byName.put(
                name, new UserValue.Typed(value.value(), value.origin(), originsSoFar(name))));
    texts.keySet().removeAll(values.keySet());
  }

  private List<Origin> originsSoFar(String name) {
    UserValue earlier = byName.get(name);
    return earlier == null
        ? List.of()
        : Stream.concat(Stream.of(earlier.origin()), earlier.overrode().stream()).toList();
  }

  /** Reads one value. The option is null when its type is not known yet. */
  void read(RawSetting input, @Nullable UserOption option) {
    String name = input.key().option();
    Origin origin = OptionNames.hidden(input.origin());
    if ((origin.channel() == Channel.FLAG || origin.isIntent())
        && FlagSyntax.holdsFlag(input.value(), options, true)) {
      FlagSyntax.reportJoined(InputRules.IN_VALUE, origin, name, out);
    }
    String value = option == null ? input.value() : clean(input, option, origin);
    UserValue earlier = byName.get(name);
    Channel channel = origin.channel();
    if (earlier == null || earlier.origin().channel().precedence() < channel.precedence()) {
      byName.put(name, new UserValue.Written(List.of(), origin, originsSoFar(name)));
      texts.put(name, new ArrayList<>(List.of(value)));
    } else if (earlier.origin().channel() == channel && texts.containsKey(name)) {
      repeat(name, value, option, origin);
    }
  }

  private void repeat(String name, String value, @Nullable UserOption option, Origin origin) {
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
  private String clean(RawSetting input, UserOption option, Origin origin) {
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
