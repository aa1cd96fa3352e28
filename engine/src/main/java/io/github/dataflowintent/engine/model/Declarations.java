package io.github.dataflowintent.engine.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything declared for one pipeline or step. Look-ups pass over unusable values, which one rule
 * reports, so that no other code has to guard against them.
 */
public record Declarations(List<Declaration> all) {
  public static final Declarations NONE = new Declarations(List.of());

  public Declarations {
    all = List.copyOf(all);
  }

  public Declarations plus(Declaration declaration) {
    List<Declaration> more = new ArrayList<>(all);
    more.add(declaration);
    return new Declarations(more);
  }

  public boolean has(IntentKind intent) {
    return origin(intent) != null;
  }

  /** Returns where the intent was last declared, if it was. */
  public @Nullable Origin origin(IntentKind intent) {
    Origin last = null;
    for (Declaration declaration : all) {
      if (declaration.intent() == intent) {
        last = declaration.origin();
      }
    }
    return last;
  }

  /** Returns the attribute's last value, if it was given. */
  public <T> @Nullable AttributeValue<T> get(Attribute<T> attribute) {
    List<AttributeValue<T>> values = each(attribute);
    return values.isEmpty() ? null : values.get(values.size() - 1);
  }

  /** Returns the attribute's last value, or {@code fallback} if it was not given. */
  public <T> T valueOr(Attribute<T> attribute, T fallback) {
    AttributeValue<T> declared = get(attribute);
    return declared == null ? fallback : declared.value();
  }

  /** Returns every value of an array attribute. */
  public <T> List<AttributeValue<T>> each(Attribute<T> attribute) {
    List<AttributeValue<T>> found = new ArrayList<>();
    for (Declaration declaration : all) {
      if (declaration.intent() != attribute.intent()) {
        continue;
      }
      for (AttributeValue<?> value : declaration.values()) {
        if (value.attribute().equals(attribute.name()) && value.isUsable()) {
          found.add(
              new AttributeValue<>(
                  value.attribute(), attribute.type().cast(value.value()), value.origin()));
        }
      }
    }
    return found;
  }
}
