package io.github.dataflowintent.engine.model;

import org.jspecify.annotations.Nullable;

/**
 * Where a value came from, as the user wrote it. The text is split around the value, so that a fix
 * can show another value in the same form.
 */
public record Origin(
    Channel channel, String before, String value, String after, @Nullable Location location)
    implements HasOrigin {

  /** Returns an origin that has no value to rewrite. */
  public static Origin of(Channel channel, String text) {
    return new Origin(channel, text, "", "", null);
  }

  public static Origin flag(String name, String value) {
    return new Origin(Channel.FLAG, "--" + name + "=", value, "", null);
  }

  /** Returns the origin of a call to a one-argument setter. */
  public static Origin setter(String method, Object argument) {
    String quote = argument instanceof String ? "\"" : "";
    return new Origin(
        Channel.SETTER, "." + method + "(" + quote, argument.toString(), quote + ")", null);
  }

  /** Returns what the user would write to give {@code newValue} instead. */
  public Origin with(Object newValue) {
    return new Origin(channel, before, newValue.toString(), after, location);
  }

  /** Moves the start of the value into the fixed text, as for the name in {@code name=value}. */
  public Origin within(String prefix, String innerValue) {
    return new Origin(channel, before + Text.excerpt(prefix), innerValue, after, location);
  }

  /** Returns this origin without its value, which may be a secret. */
  public Origin masked() {
    return with("<value>");
  }

  public boolean isIntent() {
    return channel.isIntent();
  }

  public boolean isInherited() {
    return location != null && location.inherited();
  }

  /** Picks the wording that fits how the user wrote this. */
  public String wording(String annotation, String method, String flag) {
    return switch (channel) {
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
