package io.github.dataflowintent.dsl.read;

import io.github.dataflowintent.dsl.finding.Findings;
import io.github.dataflowintent.dsl.model.Input;
import io.github.dataflowintent.dsl.model.OptionType;
import io.github.dataflowintent.dsl.model.Origin;
import io.github.dataflowintent.dsl.model.OwnOption;
import io.github.dataflowintent.dsl.model.OwnValue;
import io.github.dataflowintent.dsl.model.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Checks and merges the values of the user's own options, without ever showing one. */
final class OwnValues {
  private final Map<String, OwnValue> byName = new HashMap<>();
  private final Findings out;

  OwnValues(Findings out) {
    this.out = out;
  }

  Map<String, OwnValue> byName() {
    return byName;
  }

  void putAll(Map<String, OwnValue> values) {
    byName.putAll(values);
  }

  /** Reads one value. The option is null when its type is not known yet. */
  void read(Input input, @Nullable OwnOption option) {
    String name = input.key().option();
    Origin origin = OptionNames.hidden(input.origin());
    String value = option == null ? input.value() : clean(input.value(), option, origin);
    if (value == null) {
      // Its fault is reported; it must not also count as missing.
      byName.putIfAbsent(name, new OwnValue.Written(List.of(input.value()), origin));
      return;
    }
    OwnValue earlier = byName.get(name);
    List<String> texts = new ArrayList<>();
    if (earlier != null && earlier.origin().source().precedence() > origin.source().precedence()) {
      return;
    }
    if (earlier instanceof OwnValue.Written written
        && earlier.origin().source() == origin.source()) {
      if (option != null && !option.type().list()) {
        if (!written.texts().contains(value)) {
          out.report(InputRules.REPEATED, origin)
              .problem(
                  "--%s is given twice with different values. This option takes one value.", name)
              .fix("Keep one of them.");
        }
        return;
      }
      texts.addAll(written.texts());
    }
    texts.add(value);
    byName.put(name, new OwnValue.Written(texts, origin));
  }

  private @Nullable String clean(String value, OwnOption option, Origin origin) {
    OptionType type = option.type();
    if (value.isEmpty() && (option.required() || type.value() != ValueType.TEXT)) {
      InputReader.reportEmpty(origin.with(""), out);
      return null;
    }
    if (type.value() == ValueType.TEXT || type.value() == ValueType.OTHER) {
      return value;
    }
    StringJoiner clean = new StringJoiner(",");
    for (String item : type.list() ? value.split(",", -1) : new String[] {value}) {
      String cleanItem = Values.clean(type, item.strip());
      if (cleanItem == null) {
        out.report(InputRules.MALFORMED, origin)
            .problem("The value of %s is not %s.", origin, Values.expected(type))
            .fix("Give %s %s.", option.name(), Values.expected(type));
        return null;
      }
      clean.add(cleanItem);
    }
    return clean.toString();
  }
}
