package io.github.dataflowintent.engine.model;

import org.jspecify.annotations.Nullable;

/**
 * Where a value came from, as the user wrote it. The text is split around the value, so that a fix
 * can show another value in the same form.
 */
public record Origin(Source source, String before, String value, String after, @Nullable Site site)
    implements Sourced {

  /** Returns an origin that has no value to rewrite. */
  public static Origin of(Source source, String text) {
    return new Origin(source, text, "", "", null);
  }

  public static Origin flag(String name, String value) {
    return new Origin(Source.FLAG, "--" + name + "=", value, "", null);
  }

  /** Returns the origin of a call to a one-argument setter. */
  public static Origin setter(String method, Object argument) {
    String quote = argument instanceof String ? "\"" : "";
    return new Origin(
        Source.SETTER, "." + method + "(" + quote, argument.toString(), quote + ")", null);
  }

  /** Returns what the user would write to give {@code newValue} instead. */
  public Origin with(Object newValue) {
    return new Origin(source, before, newValue.toString(), after, site);
  }

  /** Moves the start of the value into the fixed text, as for the name in {@code name=value}. */
  public Origin within(String prefix, String innerValue) {
    return new Origin(source, before + Text.excerpt(prefix), innerValue, after, site);
  }

  /** Returns this origin without its value, which may be a secret. */
  public Origin masked() {
    return with("<value>");
  }

  public boolean isIntent() {
    return source.isIntent();
  }

  public boolean isInherited() {
    return site != null && site.inherited();
  }

  /** Picks the wording that fits how the user wrote this. */
  public String wording(String annotation, String method, String flag) {
    return switch (source) {
      case ANNOTATION -> annotation;
      case INTENT_METHOD, SETTER -> method;
      case SHARED_CONFIG, PIPELINE_CONFIG, FLAG, CODE -> flag;
    };
  }

  @Override
  public Origin origin() {
    return this;
  }

  @Override
  public String toString() {
    return before + Text.excerpt(value) + after;
  }
}
