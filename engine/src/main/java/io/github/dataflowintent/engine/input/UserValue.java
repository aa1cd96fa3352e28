package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Origin;
import java.util.List;

/** A value for an option that the catalogue lacks. It may be a secret, so it never prints. */
public sealed interface UserValue extends HasOrigin {
  /** Returns where the values that this one replaced came from, the strongest first. */
  List<Origin> overrode();

  /** Text from flags or configuration, one item for each time that it was given. */
  record Written(List<String> texts, Origin origin, List<Origin> overrode) implements UserValue {
    public Written {
      texts = List.copyOf(texts);
    }

    @Override
    public String toString() {
      return origin.toString();
    }
  }

  /** An object from a generated setter. */
  record Typed(Object value, Origin origin, List<Origin> overrode) implements UserValue {
    @Override
    public String toString() {
      return origin.toString();
    }
  }
}
